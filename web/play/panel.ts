// The game's score, buttons and curtain.
import { button, h, miniature, tell, translate, type View } from "../core";
import type { Report } from "./session";

type Actions = Record<"toggle" | "restart" | "replay" | "back", () => void>;

export class Panel {
  /** Over the board while the game is not running. */
  readonly curtain: HTMLElement;
  readonly #figures = { score: h("b"), rows: h("b"), level: h("b") };
  readonly #next = h("b", { role: "img" });
  readonly #title = h("p", { role: "status" });
  readonly #go: HTMLElement;
  readonly #replay: HTMLElement;
  readonly #pause: HTMLElement;
  readonly #scores: HTMLElement;
  readonly #controls: HTMLElement;
  readonly #back: HTMLElement;
  #over = false;

  constructor(
    private readonly view: View,
    pad: HTMLElement,
    actions: Actions,
  ) {
    const figure = ([name, value]: [string, HTMLElement]) => h("span", {}, h("small", { say: `play.${name}` }), value);
    this.#scores = h("div", { class: "scores" }, ...Object.entries({ ...this.#figures, next: this.#next }).map(figure));
    this.#go = button("play.start", () => (this.#over ? actions.restart() : actions.toggle()));
    this.#go.className = "primary";
    this.#replay = button("play.replay", actions.replay);
    this.curtain = h("div", { class: "curtain", hidden: true }, h("div", {}, this.#title, this.#go, this.#replay));
    this.#pause = button("play.pause", () => this.curtain.hidden && actions.toggle());
    const marks: HTMLInputElement = h("input", { type: "checkbox", checked: true });
    marks.onchange = () => {
      view.canvas.marks = marks.checked;
      view.canvas.refresh();
      view.describe();
    };
    const switched = h("label", {}, marks, h("span", { say: "play.marks" }));
    // After a click, Space must drop the block rather than flip the switch again.
    switched.onclick = (event) => event.detail && setTimeout(() => view.stage.focus({ preventScroll: true }));
    const options = h("div", { class: "options" }, this.#pause, button("play.restart", actions.restart), switched);
    this.#controls = h("div", {}, pad, options);
    this.#back = h("div", { class: "options", hidden: true }, button("play.back", actions.back));
    view.header.append(this.#scores);
    view.stage.append(this.curtain);
    view.panel.append(this.#controls, this.#back);
    translate(view.root);
  }

  render(phase: "waiting" | "running" | "paused" | "over", report: Report): void {
    this.#showGame(true);
    for (const name of ["score", "rows", "level"] as const) this.#figures[name].textContent = String(report[name]);
    const next = this.view.frame?.upcoming[0];
    this.#next.replaceChildren(...(next ? [miniature(next)] : []));
    const name = next?.join("").replaceAll(".", "")[0]?.toUpperCase() ?? "–";
    tell(this.#next, { key: "play.next-block", args: { name } }, "aria-label");
    this.#over = phase === "over";
    this.curtain.hidden = phase === "running";
    this.#replay.hidden = phase === "waiting";
    tell(this.#title, phase === "paused" || phase === "over" ? `play.${phase}` : null);
    tell(this.#go, { waiting: "play.start", over: "play.again", paused: "play.resume", running: "play.resume" }[phase]);
    this.#pause.ariaDisabled = String(phase !== "running");
  }

  showReplay(): void {
    this.#showGame(false);
  }

  #showGame(shown: boolean): void {
    this.#scores.hidden = this.#controls.hidden = !shown;
    this.#back.hidden = shown;
  }
}
