// For a program that cannot run here: the student runs it on an input and pastes what it printed.
import { button, h } from "../../lib/dom";
import { explain, retryAll } from "../../lib/failure";
import { tell } from "../../lib/messages";
import { inputOf, outputOf } from "./draft";
import { listing } from "./listing";
import type { Model } from "./model";
import { cliCommand, FORMATS } from "./problems";
import { handInputsOf, type State } from "./state";

export class ByHand {
  readonly #input = h("div");
  readonly #output = h("textarea", { label: "check.pasted", rows: 8, spellcheck: "false", wrap: "off" });
  readonly #summary = h("summary", { say: "check.by-hand" });
  readonly #count = h("span", { class: "hint", role: "status" });
  readonly #command = h("pre", { class: "detail" });
  readonly node: HTMLDetailsElement;

  constructor(private readonly model: Model) {
    const compare = button("check.compare", () => model.compare());
    compare.className = "primary";
    const next = button("check.next-input", () => model.nextInput());
    this.#output.oninput = () => model.pasteOutput(this.#output.value);
    const output = h("div", { class: "listing" }, h("strong", { class: "row", say: "check.pasted" }), this.#output);
    this.node = h(
      "details",
      { class: "card by-hand", ontoggle: () => model.set({ pasting: this.node.open }) },
      this.#summary,
      h(
        "div",
        { class: "body" },
        h("p", { say: "check.by-hand-how" }),
        h("div", { class: "listings" }, this.#input, output),
        h("div", { class: "row" }, compare, next, this.#count),
        h("p", { class: "hint", say: "check.use-cli" }),
        this.#command,
      ),
    );
  }

  /** Opens it and goes there. */
  goTo(): void {
    this.model.set({ pasting: true });
    this.#summary.focus({ preventScroll: true });
    this.node.scrollIntoView({ block: "start" });
  }

  render(state: State, before?: State): void {
    const { draft, handInputs } = state;
    this.node.hidden = Boolean(state.doubtful);
    const [input, output] = [inputOf(draft), outputOf(draft)];
    if (draft.pasting !== before?.draft.pasting) this.node.open = draft.pasting;
    if (this.#output.value !== output) this.#output.value = output;
    const { format } = draft;
    const unchanged = before && format === before.draft.format && handInputs === before.handInputs;
    if (unchanged && input === inputOf(before.draft)) return;
    const inputs = handInputsOf(state) ?? [];
    const number = inputs.indexOf(input) + 1;
    const failure = handInputs?.status === "failed" && [
      h("p", { class: "problem", role: "alert", say: explain(handInputs.error) }),
      button("player.retry", retryAll),
    ];
    const waiting = h("p", { class: "hint", say: "player.loading" });
    this.#input.replaceChildren(...(input ? [listing("check.input", input)] : failure || [waiting]));
    this.#output.disabled = !input;
    tell(this.#count, number ? { key: "check.input-of", args: { number, count: inputs.length } } : null);
    this.#command.textContent = cliCommand(format, format === FORMATS[0] ? "Main.java" : "-- ./a.out");
  }
}
