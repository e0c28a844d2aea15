// A strip of buttons: the whole step, then each of its single looks and paints.
import type { Part } from "../../engine/bridge";
import { h } from "../../lib/dom";
import { KINDS, swatch } from "./marks";

export class PartStrip {
  readonly node: HTMLElement;
  readonly #whole: HTMLElement;
  readonly #strip = h("div", { class: "strip" });
  #buttons: HTMLElement[] = [];
  #parts?: Part[];

  /** `choose` is given a part's index, or nothing for the whole step. */
  constructor(
    private readonly origin: number,
    private readonly choose: (part?: number) => void,
  ) {
    this.#whole = h("button", { type: "button", say: "replay-view.whole", onclick: () => choose() });
    this.#strip.append(this.#whole);
    this.node = h("div", { class: "parts", role: "toolbar", label: "replay-view.parts" }, this.#strip);
  }

  show(parts: Part[], chosen: number | undefined): void {
    const focused = this.node.matches(":focus-within");
    if (parts !== this.#parts) {
      if (focused) this.#whole.focus({ preventScroll: true });
      for (const button of this.#buttons) button.remove();
      this.#buttons = parts.map((part, index) => this.#button(part, index));
      for (const button of this.#buttons) this.#strip.append(button);
      this.#parts = parts;
    }
    const current = this.#buttons[chosen ?? -1] ?? this.#whole;
    for (const button of [this.#whole, ...this.#buttons]) {
      button.setAttribute("aria-pressed", String(button === current));
      button.tabIndex = button === current ? 0 : -1;
    }
    if (focused) current.focus({ preventScroll: true });
    this.#reveal(current);
  }

  /** With its neighbours, so that a finger can go on to either. */
  #reveal(button: HTMLElement): void {
    const strip = this.#strip;
    const [from, width] = [button.offsetLeft - this.#whole.offsetWidth, button.offsetWidth];
    const room = strip.clientWidth - this.#whole.offsetWidth;
    if (button === this.#whole) strip.scrollLeft = 0;
    else if (from - width < strip.scrollLeft || from + 2 * width > strip.scrollLeft + room) {
      strip.scrollLeft = from + (width - room) / 2;
    }
  }

  #button(part: Part, index: number): HTMLElement {
    const kind = KINDS.find((kind) => kind !== "painted" && part[kind].length);
    const [row, column] = (kind && kind !== "painted" && part[kind][0]) || [];
    const attributes = { type: "button", onclick: () => this.choose(index) };
    if (!kind || row === undefined || column === undefined) return h("button", attributes, `${index + 1}`);
    const cells = `(${row + this.origin}, ${column + this.origin})`;
    const label = { key: `replay-view.text-${kind}`, args: { cells } };
    return h("button", { ...attributes, label }, swatch(kind), cells);
  }
}
