// What stands over the board while there is nothing to draw: progress, or a failure with a retry.
import { button, h } from "../dom";
import { engine } from "../engine/client";
import { explain, InputError } from "../failure";
import { tell } from "../words";

export class Notice {
  readonly #text = h("p", { role: "status" });
  readonly #bar = h("progress", { label: "player.loading-bar" });
  readonly #retry = button("player.retry", () => this.#again?.());
  /** So that paper never shows an empty box. */
  readonly #input = h("pre", { class: "input" });
  readonly node = h("div", { class: "notice", hidden: true }, this.#text, this.#bar, this.#retry, this.#input);
  #again?: () => void;
  #waiting = false;

  wait(input = ""): void {
    this.#input.textContent = input.slice(0, 2000).trim();
    this.#set(true);
    this.progress();
  }

  progress(): void {
    if (!this.#waiting) return;
    const downloading = engine.phase === "loading" && engine.fraction < 1;
    tell(this.#text, engine.phase === "loading" ? "player.loading-python" : "player.loading");
    if (downloading) this.#bar.value = engine.fraction;
    else this.#bar.removeAttribute("value");
  }

  fail(error: unknown, again?: () => void): void {
    this.#again = error instanceof InputError ? undefined : again;
    tell(this.#text, explain(error));
    this.#set(false);
  }

  hide(): void {
    this.#waiting = false;
    this.node.hidden = true;
  }

  #set(waiting: boolean): void {
    this.#waiting = waiting;
    this.node.hidden = false;
    this.node.classList.toggle("waiting", waiting);
    this.#bar.hidden = !waiting;
    this.#retry.hidden = waiting || !this.#again;
  }
}
