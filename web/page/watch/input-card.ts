// The input: its buttons, its text box, and what is said about it.
import { engine } from "../../engine/client";
import { h } from "../../lib/dom";
import { exampleOf } from "./examples";
import { fileButtons } from "./files";
import type { Model } from "./model";
import { changeBy, inputError, type State } from "./state";
import { lineOf, Status } from "./status";
import { TextBox } from "./text-box";

export class InputCard {
  readonly node: HTMLElement;
  readonly #box: TextBox;
  readonly #status: Status;

  constructor(root: HTMLElement, model: Model) {
    this.#box = new TextBox({
      changed(text, { typed, gesture, pasted }) {
        const intoExample = exampleOf(model.state.entry.text) && pasted !== text;
        model.type(text, changeBy(typed ? "typing" : "other", gesture));
        if (!intoExample || !pasted || pasted.trim().split(/\s+/).length < FEWEST_WORDS) return;
        // Its shape did not give it away, but Python may yet find it to be a whole input.
        const get = async () => ((await engine.call("watch.is_input", { text: pasted })) ? pasted : undefined);
        model.receive({ get, gesture });
      },
      // Nobody means to splice a whole input into the middle of an example.
      replacesAll: (pasted) => exampleOf(model.state.entry.text) !== undefined && looksWhole(pasted),
      travel: (direction) => model.travel(direction),
    });
    this.#status = new Status(model, (line, column) => this.#box.goTo(line, column));
    const title = h("h2", {}, h("label", { for: "input", say: "watch.input" }));
    const head = h("div", { class: "row" }, title, ...fileButtons(root, model));
    this.node = h("section", { class: "card" }, head, this.#box.node, this.#status.node);
  }

  render(state: State, before: State): void {
    const { text } = state.entry;
    this.#box.show(text);
    const error = inputError(state);
    if (error !== inputError(before)) {
      this.#box.mark(lineOf(error), state.change.by !== "typing");
    }
    this.#status.render(state);
  }
}

const FEWEST_WORDS = 4;

/** It is long, or has several lines and starts as no row or block does: with a lone number or with a word. */
function looksWhole(pasted: string): boolean {
  return pasted.length > 60 || /^\s*([1-9]\d*|[^\d\s.].*)\s*\n\s*\S.*\s*\n\s*\S/.test(pasted);
}
