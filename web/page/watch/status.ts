// What is said beneath the text box: errors, warnings, a long run's progress, and how Python is doing.
import { engine } from "../../engine/client";
import { button, h } from "../../lib/dom";
import { explain, InputError, retryAll } from "../../lib/failure";
import { offeredBy } from "../../lib/formats";
import { type Message, say, tell } from "../../lib/messages";
import { isNamed, readKept } from "./link";
import type { Model } from "./model";
import { displayed, inputError, LONG, outcome, type State } from "./state";

export class Status {
  readonly #problem = h("p", { class: "problem" });
  readonly #toLine = h("button", { type: "button" });
  readonly #offer = h("button", { type: "button", class: "primary" });
  readonly #again: HTMLElement;
  readonly #remark: HTMLElement;
  readonly #warnings = h("div", { role: "status" });
  readonly #work = h("span", { class: "hint" });
  readonly #workBar = h("progress", { label: "player.loading-bar" });
  readonly #working: HTMLElement;
  readonly #python = h("span", { class: "hint" });
  readonly #pythonBar = h("progress", { label: "player.loading-python" });
  readonly #pythonFailure = h("p", { class: "problem", role: "alert" });
  readonly #retry = button("player.retry", retryAll);
  readonly node: HTMLElement;

  constructor(model: Model, goTo: (line: number, column: number) => void) {
    this.#toLine.onclick = () => {
      const error = inputError(model.state);
      if (error) goTo(error.line, error.column);
    };
    this.#offer.onclick = () => {
      const format = offeredBy(inputError(model.state)?.remark);
      if (format) model.chooseFormat(format);
    };
    this.#again = button("player.retry", () => {
      model.resume();
      retryAll();
    });
    this.#remark = h("div", { class: "remark", role: "alert" }, this.#problem, this.#offer, this.#toLine, this.#again);
    const cancel = button("watch.cancel", () => model.cancel());
    this.#working = h("div", { class: "row" }, this.#workBar, this.#work, cancel);
    this.node = h(
      "div",
      { class: "status" },
      h("div", { id: "input-remarks" }, this.#remark, this.#warnings),
      this.#working,
      h("div", { class: "row python" }, this.#pythonBar, this.#python, this.#pythonFailure, this.#retry),
    );
  }

  render(state: State): void {
    const { message = null, line, retry } = problemOf(state) ?? {};
    tell(this.#problem, message);
    this.#remark.classList.toggle("said", message !== null);
    this.#toLine.hidden = !line;
    tell(this.#toLine, line ? { key: "watch.show-line", args: { line } } : null);
    this.#again.hidden = !retry;
    const format = offeredBy(typeof message === "object" ? (message ?? undefined) : undefined);
    this.#offer.hidden = !format;
    tell(this.#offer, format ? { key: "watch.use-format", args: { format } } : null);

    const warnings = warningsOf(state).map((warning) => say({ key: "watch.warning", args: { text: say(warning) } }));
    if (warnings.join("") !== this.#warnings.textContent) {
      this.#warnings.replaceChildren(...warnings.map((text) => h("p", { class: "warning" }, text)));
    }
    this.#renderProgress(state);
    this.#renderPython(state);
  }

  #renderProgress({ loading, solving, python }: State): void {
    const [progress] = [loading, solving].flatMap((work) => (work?.status === "pending" && work.progress) || []);
    this.#working.hidden = !progress || python !== "ready";
    if (!progress) return;
    const fraction = progress.done / Math.max(1, progress.total);
    if (progress.total) this.#workBar.value = fraction;
    else this.#workBar.removeAttribute("value");
    tell(this.#work, { key: `progress.${progress.stage}`, args: { percent: Math.floor(100 * fraction) } });
  }

  #renderPython({ python }: State): void {
    const { fraction } = engine;
    const failed = python === "failed";
    this.node.dataset.python = python;
    this.#retry.hidden = this.#pythonFailure.hidden = !failed;
    this.#python.hidden = failed;
    this.#pythonBar.hidden = failed || python === "ready";
    this.#pythonBar.value = fraction;
    tell(this.#pythonFailure, failed ? explain(engine.failure) : null);
    const key = python === "ready" ? "ready" : fraction < 1 ? "loading" : "starting";
    tell(this.#python, { key: `watch.python-${key}`, args: { percent: Math.floor(100 * fraction) } });
  }
}

const ABOUT_FORMAT = ["unknown-format", "no-settings", "unknown-setting", "bad-setting", "setting-twice"];

/** Such an error is said beside the list of problems. */
export const isAboutFormat = ({ remark }: InputError) => ABOUT_FORMAT.some((name) => remark.key === `input.${name}`);

/** The line of the text that is at fault, if any is. */
export const lineOf = (error?: InputError) =>
  error && error.remark.key !== "input.empty" && !isAboutFormat(error) ? error.line : undefined;

/** That of the user's latest action comes first. Python's failure to start has a line of its own. */
function problemOf(state: State): { message: Message | string; line?: number; retry?: boolean } | undefined {
  const { incoming, sharing, editor, edited, solving } = state;
  const loading = outcome(state);
  if (incoming?.status === "failed" && incoming.error !== engine.failure) {
    const [{ file }, message] = [incoming.question, explain(incoming.error)];
    return { message: file ? { key: "watch.not-opened", args: { file, text: say(message) } } : message };
  }
  const error = inputError(state);
  if (error) return isAboutFormat(error) ? undefined : { message: error.remark, line: lineOf(error) };
  if (loading?.status === "cancelled") return { message: "watch.cancelled", retry: true };
  for (const result of [sharing, editor, edited, loading, solving]) {
    if (result?.status !== "failed" || result.error === engine.failure) continue;
    return { message: explain(result.error), retry: !(result.error instanceof InputError) };
  }
  return undefined;
}

function warningsOf(state: State): (Message | string)[] {
  const { entry, unsaved } = state;
  const { missing, text } = entry;
  const warnings: (Message | string)[] = [...(displayed(state)?.steps?.warnings ?? [])];
  if (missing) warnings.push({ key: text ? "watch.one-case" : "watch.gone", args: readKept(missing) });
  else if (unsaved && text.length > LONG && !entry.saved) {
    warnings.push(isNamed(entry) ? "watch.not-kept" : "watch.only-in-address");
  }
  return warnings;
}
