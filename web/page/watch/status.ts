// What is said beneath the text box: errors, warnings, a long run's progress, and how Python is doing.
import {
  button,
  engine,
  explain,
  h,
  InputError,
  type Message,
  type Progress,
  type Remark,
  say,
  tell,
} from "../../core";

export class Status {
  readonly #problem = h("div", { class: "remark", role: "alert" });
  readonly #warnings = h("div", { role: "status" });
  readonly #work = h("span", { class: "hint" });
  readonly #workBar = h("progress", { label: "player.loading-bar" });
  readonly #working: HTMLElement;
  readonly #python = h("span", { class: "hint" });
  readonly #pythonBar = h("progress", { label: "player.loading-python" });
  readonly #pythonFailure = h("p", { class: "problem", role: "alert" });
  readonly #retry: HTMLElement;
  readonly node: HTMLElement;
  #cancel?: () => void;

  constructor(
    private readonly goTo: (line: number, column: number) => void,
    private readonly retry: () => void,
  ) {
    const cancel = button("watch.cancel", () => this.#cancel?.());
    this.#working = h("div", { class: "row", hidden: true }, this.#workBar, this.#work, cancel);
    this.#retry = button("player.retry", () => {
      engine.start();
      retry();
    });
    this.node = h(
      "div",
      { class: "status" },
      h("div", { id: "input-remarks" }, this.#problem, this.#warnings),
      this.#working,
      h("div", { class: "row python" }, this.#pythonBar, this.#python, this.#pythonFailure, this.#retry),
    );
    engine.addEventListener("change", () => this.#renderPython());
    this.#renderPython();
  }

  /** Shows a failure, or with none clears it. `stale` says that the board shows an earlier input. */
  fail(error?: unknown, stale = false): void {
    this.#working.hidden = true;
    this.#problem.replaceChildren();
    if (error === undefined || (engine.phase === "failed" && error === engine.failure)) return;
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    const text = h("p", { class: "problem", say: cancelled ? "watch.cancelled" : explain(error) });
    this.#problem.append(h("div", {}, text, stale && h("p", { class: "hint", say: "watch.stale" })));
    if (cancelled) this.#problem.append(button("player.retry", this.retry));
    if (!(error instanceof InputError) || error.remark.key === "input.empty") return;
    const { line, column } = error;
    const onclick = () => this.goTo(line, column);
    this.#problem.append(h("button", { type: "button", say: { key: "watch.show-line", args: { line } }, onclick }));
  }

  warn(warnings: (Remark | Message)[]): void {
    const texts = warnings.map((warning) => say({ key: "watch.warning", args: { text: say(warning) } }));
    if (texts.join("") === this.#warnings.textContent) return;
    this.#warnings.replaceChildren(...texts.map((text) => h("p", { class: "warning" }, text)));
  }

  progress(progress: Progress | undefined, cancel: () => void): void {
    this.#cancel = cancel;
    this.#working.hidden = false;
    const fraction = progress ? progress.done / Math.max(1, progress.total) : 0;
    if (progress) this.#workBar.value = fraction;
    else this.#workBar.removeAttribute("value");
    tell(this.#work, { key: `progress.${progress?.stage ?? "read"}`, args: { percent: Math.floor(100 * fraction) } });
  }

  #renderPython(): void {
    const { phase, fraction } = engine;
    const failed = phase === "failed";
    this.node.dataset.python = phase;
    this.#retry.hidden = this.#pythonFailure.hidden = !failed;
    this.#python.hidden = failed;
    this.#pythonBar.hidden = failed || phase === "ready";
    this.#pythonBar.value = fraction;
    tell(this.#pythonFailure, failed ? explain(engine.failure) : null);
    const key = phase === "ready" ? "ready" : fraction < 1 ? "loading" : "starting";
    tell(this.#python, { key: `watch.python-${key}`, args: { percent: Math.floor(100 * fraction) } });
  }
}
