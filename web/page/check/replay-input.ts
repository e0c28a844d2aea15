// Choosing the input of a replay, or typing one.
import { button, h } from "../../lib/dom";
import { explain, InputError } from "../../lib/failure";
import { tell } from "../../lib/messages";
import { same } from "../../lib/store";
import { ownInputOf } from "./draft";
import type { ReplayModel } from "./replay-model";
import { inputChoices, OWN } from "./replay-state";
import { type State, standing } from "./state";

export class ReplayInput {
  readonly list = h("select", { name: "check.replay.input", label: "check.replay.input" });
  readonly #text = h("textarea", {
    label: "check.replay.input.own",
    "aria-describedby": "replay-error",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
  });
  readonly #error = h("p", { class: "problem", id: "replay-error", role: "alert" });
  readonly #goTo = h("button", { type: "button" });
  readonly #run: HTMLButtonElement;
  /** The box for one's own input. */
  readonly own: HTMLElement;
  #listed?: unknown;

  constructor(model: ReplayModel, submit: () => void) {
    this.#run = Object.assign(button("check.replay.this-input", submit), { className: "primary" });
    this.list.onchange = () => model.open(this.list.value);
    this.#text.oninput = () => model.setOwnInput(this.#text.value);
    this.#text.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) submit();
    };
    const actions = h("div", { class: "row" }, this.#run, this.#goTo);
    const beside = h("div", { class: "body" }, h("p", { class: "hint", say: "check.replay.own-hint" }), actions);
    beside.append(this.#error);
    this.own = h("div", { class: "own listing" }, this.#text, beside);
  }

  render(state: State): void {
    const { choice = "", replay, draft } = state;
    const choices = inputChoices(state).map(({ id, name }) => ({ id, name }));
    // Filling it again would close it under the pointer.
    if (!same(choices, this.#listed)) {
      this.list.replaceChildren(...choices.map(({ id, name }) => h("option", { value: id, say: name })));
    }
    this.#listed = choices;
    if (this.list.value !== choice) this.list.value = choice;
    this.list.disabled = this.#run.disabled = standing(state) !== "current";

    const text = ownInputOf(draft);
    this.own.hidden = choice !== OWN;
    if (this.#text.value !== text) this.#text.value = text;
    const failed = replay?.status === "failed" && replay.question.text === text && replay.error;
    const error = failed instanceof InputError ? failed : undefined;
    tell(this.#error, error ? explain(error) : null);
    this.#text.ariaInvalid = String(Boolean(error));
    this.#goTo.hidden = !error || !text.trim();
    if (!error) return;
    tell(this.#goTo, { key: "watch.show-line", args: { line: error.line } });
    this.#goTo.onclick = () => this.#select(error.line);
  }

  #select(line: number): void {
    const box = this.#text;
    const lines = box.value.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    box.focus();
    box.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
    box.scrollTop = (line - 0.5) * Number.parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
  }
}
