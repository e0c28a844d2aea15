// The figure as readers will get it. Stepping it chooses where it starts.
import { type BlockFall, h } from "../../core";
import type { Options } from "./figure";

const LOOK = ["theme", "lang", "detail", "outline"];

export class Preview {
  readonly #holder = h("div");
  readonly #caption = h("figcaption");
  readonly #hint = h("p", { class: "hint", say: "share.preview-hint" });
  readonly node = h(
    "div",
    { class: "preview" },
    h("figure", { label: "share.preview" }, this.#holder, this.#caption),
    this.#hint,
  );
  place: { case: number; step: number };
  #element?: BlockFall;
  #kind = "";

  constructor(
    private readonly board: BlockFall,
    private readonly moved: () => void,
  ) {
    this.place = { case: board.reel?.case ?? 1, step: board.step };
  }

  /** `input` is what the figure holds in a mode other than `watch`, which Python decides. */
  show(options: Options, input = ""): void {
    const watching = options.mode === "watch";
    const kind = `${options.mode} ${options.seed}`;
    if (kind !== this.#kind) this.#replace(options, watching, watching ? this.board.input : input);
    this.#kind = kind;
    for (const name of LOOK) {
      if (options[name]) this.#element?.setAttribute(name, String(options[name]));
      else this.#element?.removeAttribute(name);
    }
    this.#caption.textContent = String(options.caption ?? "");
    this.#hint.hidden = !watching;
  }

  #replace({ mode, seed, format }: Options, watching: boolean, input: string): void {
    const own = input ? { format, case: this.place.case, step: watching ? this.place.step : 0 } : {};
    const element = h("block-fall", { mode, seed, ...own }, `\n${input}`);
    element.addEventListener("blockfall-step", (event) => {
      event.stopPropagation(); // it is not the page's board
      const { case: number, step } = (event as CustomEvent<Preview["place"]>).detail;
      if (!watching || (number === this.place.case && step === this.place.step)) return;
      this.place = { case: number, step };
      this.moved();
    });
    this.#holder.replaceChildren(element);
    this.#element = element;
  }
}
