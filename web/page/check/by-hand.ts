// For a program that cannot run here: the student runs it on an input and pastes what it printed.
import { button, engine, explain, h, tell } from "../../core";
import { listing } from "./listing";
import type { Report } from "./report";

export function cliCommand(format: string, file: string): string {
  return `blockfall check ${format === "ccf" ? "" : `--format ${format} `}${file}`;
}

export class ByHand {
  readonly #input = h("div");
  readonly #output = h("textarea", { label: "check.pasted", rows: 8, spellcheck: "false", wrap: "off" });
  readonly #summary = h("summary", { say: "check.by-hand" });
  readonly #count = h("span", { class: "hint", role: "status" });
  readonly #command = h("pre", { class: "detail" });
  readonly node: HTMLDetailsElement;
  /** What has been pasted, by input. */
  readonly #outputs = new Map<string, string>();
  #index = 0;
  #shown?: { format: string; text: string };

  constructor(
    private readonly format: () => string,
    compare: (report: Promise<Report>) => void,
  ) {
    const send = button("check.compare", () => {
      if (this.#shown) compare(engine.call("check.compare", { ...this.#shown, output: this.#output.value }));
    });
    send.className = "primary";
    const next = button("check.next-input", () => this.next());
    this.#output.oninput = () => this.#outputs.set(this.#shown?.text ?? "", this.#output.value);
    const output = h("div", { class: "listing" }, h("strong", { class: "row", say: "check.pasted" }), this.#output);
    this.node = h(
      "details",
      { class: "card by-hand", ontoggle: () => this.refresh() },
      this.#summary,
      h(
        "div",
        { class: "body" },
        h("p", { say: "check.by-hand-how" }),
        h("div", { class: "listings" }, this.#input, output),
        h("div", { class: "row" }, send, next, this.#count),
        h("p", { class: "hint", say: "check.use-cli" }),
        this.#command,
      ),
    );
  }

  /** Opens it and goes there. */
  offer(): void {
    this.node.open = true;
    this.#summary.focus({ preventScroll: true });
    this.node.scrollIntoView({ block: "start" });
  }

  next(): void {
    this.#index++;
    this.refresh();
  }

  async refresh(): Promise<void> {
    if (!this.node.open) return;
    const format = this.format();
    if (!this.#shown) this.#input.replaceChildren(h("p", { class: "hint", say: "player.loading-python" }));
    try {
      const inputs = await engine.call<string[]>("check.by_hand", { format });
      if (format !== this.#shown?.format || this.#index >= inputs.length) this.#index = 0;
      const text = inputs[this.#index] ?? "";
      if (this.#shown) this.#output.value = this.#outputs.get(text) ?? "";
      this.#outputs.set(text, this.#output.value);
      this.#shown = { format, text };
      this.#input.replaceChildren(listing("check.input", text));
      tell(this.#count, { key: "check.input-of", args: { number: this.#index + 1, count: inputs.length } });
      this.#command.textContent = cliCommand(format, format === "ccf" ? "Main.java" : "-- ./a.out");
    } catch (error) {
      const retry = button("player.retry", () => this.refresh());
      this.#input.replaceChildren(h("p", { class: "problem", role: "alert", say: explain(error) }), retry);
    }
  }
}
