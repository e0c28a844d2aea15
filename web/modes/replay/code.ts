// The program's lines, with those of the moment lit.
import { h } from "../../lib/dom";
import { isPrinting } from "../../player/host";

/** Of a longer program, paper gets only the lines that are lit, and those around the chief one. */
const PRINTED = 44;
/** A line's height in pixels. */
const LEADING = 20;

/** A long line wraps beneath its first word, so its indentation is a box of its own. */
function lineOf(text: string, index: number): HTMLElement {
  const words = text.trimStart();
  const indent = h("span", { class: "indent" }, text.slice(0, text.length - words.length));
  return h("li", { "data-line": index + 1 }, indent, h("span", { class: "words" }, words));
}

export class Code {
  readonly node: HTMLElement;
  readonly #lines: HTMLElement[];
  #lit: HTMLElement[] = [];
  #chief?: HTMLElement;

  /** It keeps the chief line in sight as its size changes, until `signal` aborts. */
  constructor(lines: string[], signal: AbortSignal) {
    this.#lines = lines.map(lineOf);
    const list = h("ol", { translate: "no" });
    for (const line of this.#lines) list.append(line);
    list.style.setProperty("--digits", `${String(lines.length).length}ch`);
    this.node = h("div", { class: "listing code", tabindex: 0, role: "group", label: "replay-view.code" }, list);
    const resized = new ResizeObserver(() => this.#reveal());
    resized.observe(this.node);
    signal.addEventListener("abort", () => resized.disconnect());
  }

  show(numbers: number[], chief: number | null): void {
    for (const line of this.#lit) for (const name of ["aria-current", "class"]) line.removeAttribute(name);
    this.#lit = [...numbers, chief ?? 0].flatMap((number) => this.#lines[number - 1] ?? []);
    for (const line of this.#lit) line.setAttribute("aria-current", "step");
    this.#lines[(chief ?? 0) - 1]?.classList.add("chief");
    this.#chief = this.#lines[(chief ?? numbers[0] ?? 0) - 1];
    this.#reveal();
  }

  /** The lines that it marks are hidden only on paper. */
  trimForPrint(): void {
    if (!isPrinting() || this.#lines.length <= PRINTED) return;
    const at = this.#chief ? this.#lines.indexOf(this.#chief) : 0;
    for (const [index, line] of this.#lines.entries()) {
      line.toggleAttribute("data-far", Math.abs(index - at) > PRINTED / 4 && !line.hasAttribute("aria-current"));
    }
  }

  /** Not scrollIntoView, which would move the host page too. */
  #reveal(): void {
    const { node } = this;
    if (!this.#chief) return;
    const { offsetTop: top, offsetHeight: height } = this.#chief;
    const spare = Math.min(LEADING, (node.clientHeight - height) / 2);
    if (top - spare < node.scrollTop || top + height + spare > node.scrollTop + node.clientHeight) {
      node.scrollTop = top - Math.max(0, (node.clientHeight - height) / 2);
    }
  }
}
