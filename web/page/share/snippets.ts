// The texts to copy.
import { h, say, tell } from "../../core";
import { hashOf } from "../address";
import { copyButton } from "../clipboard";
import type { Parts } from "./figure";
import type { Published } from "./published";

/** Characters of an address. Safari stops at about 80,000, so steps are carried only well within that. */
const WITH_STEPS = 60_000;
/** Past this, Firefox refuses it too. */
const LONGEST = 1_000_000;
const KINDS = ["link", "iframe", "script", "markdown", "myst"] as const;
type Texts = Record<(typeof KINDS)[number], string | undefined>;

function address(file: string, { input, attributes }: Parts, carrying: boolean): string | undefined {
  const { steps, ...plain } = attributes;
  const bare = file + hashOf({ input, ...plain });
  if (carrying && steps && bare.length + steps.length < WITH_STEPS) return file + hashOf({ input, ...plain, steps });
  return bare.length <= LONGEST ? bare : undefined;
}

const escaped = (text: string) => text.replace(/[&<>"]/g, (mark) => `&${ENTITIES[mark]};`);
const ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot" };

function iframe(src: string, caption: string, { attributes }: Parts): string {
  const title = escaped(caption || say("share.frame-title"));
  const size = `width="100%" height="600" style="max-width:${attributes.detail ? 1040 : 720}px;border:0"`;
  const frame = `<iframe src="${escaped(src)}" title="${title}" ${size}></iframe>`;
  return caption ? `<figure>${frame}<figcaption>${escaped(caption)}</figcaption></figure>` : frame;
}

function texts(parts: Parts, folder: string, caption: string): Texts {
  const embed = address(`${folder}embed.html`, parts, true);
  return {
    // The page's own board only watches.
    link: parts.attributes.mode ? embed : address(`${folder}index.html`, parts, false),
    iframe: embed && iframe(embed, caption, parts),
    script: `<script src="${escaped(folder)}blockfall.js"></script>\n${parts.element}\n`,
    markdown: parts.markdown,
    myst: parts.myst,
  };
}

export class Snippets {
  readonly #rows = KINDS.map((kind) => {
    const id = `share-${kind}`;
    const box = h("textarea", { id, rows: 1, readonly: true, wrap: "off", "aria-describedby": `${id}-hint` });
    box.onfocus = () => box.setSelectionRange(0, box.value.length, "backward");
    const copy = copyButton(() => box.value);
    copy.setAttribute("aria-describedby", `${id}-name`);
    const hint = h("p", { class: "hint", id: `${id}-hint` });
    const name = h("label", { for: id, id: `${id}-name`, say: `share.${kind}` });
    return { kind, box, copy, hint, node: h("div", { class: "part snippet" }, name, hint, box, copy) };
  });
  readonly nodes = this.#rows.map((row) => row.node);

  constructor(private readonly published: Published) {}

  /** Until the next `show`, what is in the boxes is out of date. */
  wait(): void {
    for (const { copy } of this.#rows) copy.disabled = true;
  }

  show(parts?: Parts, caption = ""): void {
    const made = parts && texts(parts, this.published.folder, caption);
    for (const { kind, box, copy, hint } of this.#rows) {
      const dead = !this.published.reachable && kind !== "markdown" && kind !== "myst";
      box.value = made?.[kind] ?? "";
      copy.disabled = !box.value;
      tell(hint, made && !box.value ? "share.too-long" : dead ? "share.only-here" : `share.${kind}-hint`);
    }
  }
}
