// The input's problem, chosen or detected, with its settings.
import { h } from "../../lib/dom";
import { offeredBy, PROBLEMS, readFormat } from "../../lib/formats";
import { say, tell } from "../../lib/messages";
import { ProblemForm } from "../problem-form";
import { SAMPLE_FORMAT } from "./examples";
import type { Model } from "./model";
import { current, displayed, inputError, type State } from "./state";
import { isAboutFormat } from "./status";

export class ProblemCard {
  readonly node: HTMLElement;
  readonly #detect = h("option", { value: "" });
  readonly #form: ProblemForm;
  readonly #badFormat = h("p", { class: "problem", role: "alert" });
  /** While nothing is detected the form keeps to this, dimmed, so that the text box beneath it holds still. */
  #lastDetected = SAMPLE_FORMAT;

  constructor(model: Model) {
    this.#form = new ProblemForm(
      h("select", { label: "watch.format" }, this.#detect),
      PROBLEMS.map(({ name }) => name),
      (format, how) => (how === "list" ? model.chooseFormat(format || undefined) : model.changeSettings(format)),
    );
    this.#form.node.append(this.#badFormat);
    this.node = h("section", { class: "card" }, this.#form.node);
  }

  render(state: State): void {
    const { format } = state.entry;
    const error = inputError(state);
    const found = displayed(state)?.steps?.format;
    const detected = format ? undefined : readFormat(found ?? offeredBy(error?.remark))?.problem.name;
    this.#lastDetected = detected ?? this.#lastDetected;
    const name = detected && say(`format.${detected}`);
    tell(this.#detect, name ? { key: "watch.detected", args: { name } } : "watch.detect");
    // Python may understand a spelling that the form does not.
    const chosen = format && ((current(state) && found) ?? format);
    const isDetecting = detected || state.options.mode === "watch"; // a question or a game does not tell its problem
    this.#form.render(chosen, isDetecting ? this.#lastDetected : undefined, !format && !detected);
    tell(this.#badFormat, error && isAboutFormat(error) ? error.remark : null);
  }
}
