// The input: its problem, its buttons, its text box, and what is said about it.
import { engine } from "../../engine/client";
import { h } from "../../lib/dom";
import { offeredBy, PROBLEMS, readFormat } from "../../lib/formats";
import { say, tell } from "../../lib/messages";
import { ProblemForm } from "../problem-form";
import { exampleOf, SAMPLE_FORMAT } from "./examples";
import { fileButtons } from "./files";
import type { Model } from "./model";
import { changeBy, current, displayed, inputError, type State } from "./state";
import { isAboutFormat, lineOf, Status } from "./status";
import { TextBox } from "./text-box";

export class InputCard {
  readonly node: HTMLElement;
  readonly problem: HTMLElement;
  readonly #box: TextBox;
  readonly #status: Status;
  readonly #detect = h("option", { value: "" });
  readonly #form: ProblemForm;
  readonly #badFormat = h("p", { class: "problem", role: "alert" });
  /** While nothing is detected the form keeps to this, dimmed, so that the text box beneath it holds still. */
  #lastDetected = SAMPLE_FORMAT;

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
    this.#form = new ProblemForm(
      h("select", { label: "watch.format" }, this.#detect),
      PROBLEMS.map(({ name }) => name),
      (format, how) => (how === "list" ? model.chooseFormat(format || undefined) : model.changeSettings(format)),
    );
    this.#form.node.append(this.#badFormat);
    this.problem = h("section", { class: "card" }, this.#form.node);
    const title = h("h2", {}, h("label", { for: "input", say: "watch.input" }));
    const head = h("div", { class: "row" }, title, ...fileButtons(root, model));
    this.node = h("section", { class: "card" }, head, this.#box.node, this.#status.node);
  }

  render(state: State, before: State): void {
    const { text, format } = state.entry;
    this.#box.show(text);
    const error = inputError(state);
    if (error !== inputError(before)) {
      this.#box.mark(lineOf(error), state.change.by !== "typing");
    }
    this.#status.render(state);
    const found = displayed(state)?.steps?.format;
    const detected = format ? undefined : readFormat(found ?? offeredBy(error?.remark))?.problem.name;
    this.#lastDetected = detected ?? this.#lastDetected;
    const name = detected && say(`format.${detected}`);
    tell(this.#detect, name ? { key: "watch.detected", args: { name } } : "watch.detect");
    // Python may understand a spelling that the form does not.
    const chosen = format && ((current(state) && found) ?? format);
    this.#form.render(chosen, this.#lastDetected, !format && !detected);
    tell(this.#badFormat, error && isAboutFormat(error) ? error.remark : null);
  }
}

const FEWEST_WORDS = 4;

/** It is long, or has several lines and starts as no row or block does: with a lone number or with a word. */
function looksWhole(pasted: string): boolean {
  return pasted.length > 60 || /^\s*([1-9]\d*|[^\d\s.].*)\s*\n\s*\S.*\s*\n\s*\S/.test(pasted);
}
