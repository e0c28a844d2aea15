// Where readers will find the site: here, unless this page is on the teacher's own computer.
import { h, tell } from "../../core";
import { recall, remember } from "../storage";
import { field } from "./choices";

const LOOPBACK = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost\.?)$/;

export const isLocal = !/^https?:$/.test(location.protocol) || LOOPBACK.test(location.hostname);

/** The site's folder, from an address as people paste it: with or without its scheme, its page or its last slash. */
function folderOf(typed: string): string | undefined {
  try {
    const url = new URL(/^[a-z][a-z\d+.-]*:(?!\d)/i.test(typed) ? typed : `https://${typed}`);
    if (!/^https?:$/.test(url.protocol) || /\s/.test(url.hostname.replaceAll("%20", " "))) return undefined;
    return url.origin + url.pathname.replace(/[^/]*\.(html?|js)$/i, "").replace(/\/?$/, "/");
  } catch {
    return undefined;
  }
}

export class Published {
  readonly #box = h("input", {
    type: "url",
    placeholder: "https://example.org/blockfall/",
    spellcheck: "false",
    "aria-describedby": "share-address-hint",
  });
  readonly #problem = h("p", { class: "problem", role: "status" });
  readonly node = h(
    "div",
    { class: "part published" },
    field("share.address", this.#box),
    h("p", { class: "hint", id: "share-address-hint", say: "share.address-hint" }),
    this.#problem,
  );

  constructor(changed: () => void) {
    this.#box.value = (isLocal && recall("published")) || "";
    this.#box.oninput = () => {
      const bad = this.#box.value.trim() !== "" && !this.#given;
      tell(this.#problem, bad ? "share.address-bad" : null);
      this.#box.ariaInvalid = String(bad);
      remember("published", this.#given ?? "");
      changed();
    };
  }

  get folder(): string {
    return this.#given ?? new URL(".", location.href).href;
  }

  get reachable(): boolean {
    return !isLocal || this.#given !== undefined;
  }

  get #given(): string | undefined {
    return folderOf(this.#box.value.trim());
  }
}
