// The judge's output.
import { type BlockFall, button, h, tell } from "../../core";
import { copyButton } from "../clipboard";
import { LONG } from "./link";
import type { Status } from "./status";

/** Characters. Copying still gives all of it. */
const MOST_SHOWN = 30_000;

export class Output {
  readonly #title = h("h2", { id: "output-title", say: "watch.output" });
  readonly #text = h("pre", { class: "output", tabindex: 0, role: "group", "aria-labelledby": "output-title" });
  readonly #all = button("watch.all-cases", () => this.#solveAll());
  readonly node: HTMLElement;
  #whole?: { source: unknown; text?: string };
  #shown = "";

  constructor(
    private readonly board: BlockFall,
    private readonly status: Status,
  ) {
    const head = h(
      "div",
      { class: "row" },
      this.#title,
      this.#all,
      copyButton(() => this.#shown),
    );
    this.node = h("section", { class: "card" }, head, this.#text);
    this.render();
  }

  render(): void {
    const { reel, source } = this.board;
    const many = reel !== undefined && reel.cases > 1;
    // Solving thousands of cases would hold up the steps, so for a long input it waits to be asked.
    if (many && source && this.#whole?.source !== source && source.text.length <= LONG) this.#solveAll();
    const whole = this.#whole?.source === source ? this.#whole?.text : undefined;
    const partial = many && whole === undefined;
    this.#all.hidden = !partial;
    tell(this.#title, partial ? { key: "watch.output-case", args: { case: reel.case } } : "watch.output");
    const text = whole ?? this.board.output;
    if (text === this.#shown) return;
    this.#shown = text;
    this.#text.textContent =
      text.length > MOST_SHOWN ? `${text.slice(0, text.lastIndexOf("\n", MOST_SHOWN))}\n…` : text;
  }

  async #solveAll(): Promise<void> {
    const { source } = this.board;
    if (!source) return;
    const whole: { source: unknown; text?: string } = { source };
    this.#whole = whole;
    const stop = new AbortController();
    let slow = false;
    try {
      whole.text = await source.ask<string>(
        "watch.output",
        {},
        {
          signal: stop.signal,
          onProgress: (progress) => {
            slow = true;
            this.status.progress(progress, () => stop.abort());
          },
        },
      );
      if (slow) this.status.fail();
    } catch (error) {
      if (source === this.board.source) this.status.fail(stop.signal.aborted ? undefined : error);
    }
    this.render();
  }
}
