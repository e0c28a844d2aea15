// The card that plays the student's program.
import type { MadeReplay } from "../../engine/bridge";
import { button, h, icon } from "../../lib/dom";
import { explain, InputError, retryAll } from "../../lib/failure";
import { type Message, tell } from "../../lib/messages";
import { Query, type Result } from "../../lib/query";
import { need } from "../../lib/scripts";
import type { BlockFall } from "../../player/element";
import { ReplayInput } from "./replay-input";
import type { ReplayModel } from "./replay-model";
import { isRetyped, OWN } from "./replay-state";
import { outdatedBy, type State } from "./state";

const [CROSS, DOWNLOAD] = ["M6 6l12 12M18 6 6 18", "M12 4v11M7 10.5l5 5 5-5M5 20h14"];

export class ReplayCard {
  readonly node: HTMLElement;
  readonly #input: ReplayInput;
  readonly #save = h(
    "button",
    { type: "button", class: "save", onclick: () => this.model.save() },
    icon(DOWNLOAD),
    h("span", { say: "check.replay.save" }),
  );
  readonly #saved = h("p", { role: "status" });
  readonly #outdated = h("p", { class: "outdated", role: "status" });
  readonly #stage = h("div", { class: "stage" });
  readonly #bar = h("progress", { label: "check.replay.working" });
  readonly #status = h("p", { role: "status" });
  readonly #stop = button("check.replay.stop", () => this.model.stopReplay());
  readonly #retry = button("player.retry", () => this.#tryAgain());
  readonly #waiting = h("div", { class: "status" }, this.#bar, this.#status, this.#stop, this.#retry);
  /** Each replay gets an element of its own, since one that fails to load would go on showing the last. */
  readonly #board = new Query<MadeReplay, BlockFall>(
    (replay, { signal }) => this.#load(replay, signal),
    (loaded) => {
      this.#loaded = loaded;
      this.render(this.state());
      if (loaded?.status === "done") this.#arrive(loaded.value);
    },
  );
  #loaded?: Result<MadeReplay, BlockFall>;
  /** What had the focus when the student last asked to be taken to the replay. */
  #from?: Element | null;

  constructor(
    private readonly model: ReplayModel,
    private readonly state: () => State,
    close: () => void,
  ) {
    this.#input = new ReplayInput(model, () => {
      this.#from = document.activeElement;
      model.open(OWN);
      if (this.#loaded?.status === "done") this.#arrive(this.#loaded.value);
    });
    this.#stage.append(this.#waiting);
    this.node = h(
      "section",
      { class: "card replay", label: "check.replay", tabindex: -1, hidden: true },
      h(
        "div",
        { class: "top" },
        h("h2", { say: "check.replay" }),
        this.#input.list,
        this.#save,
        button("check.replay.close", close, CROSS),
      ),
      this.#saved,
      this.#input.own,
      this.#outdated,
      this.#stage,
    );
  }

  /** Opens it on an input and goes there. The board takes the focus when it comes. */
  goTo(id?: string): void {
    need("replay").catch(() => {}); // the element asks again, and reports it
    this.model.open(id);
    this.node.focus({ preventScroll: true });
    this.node.scrollIntoView({ block: "start" });
    this.#from = this.node;
    if (this.#loaded?.status === "done") this.#arrive(this.#loaded.value);
  }

  render(state: State): void {
    const { choice, replay, saving } = state;
    const focused = this.node.contains(document.activeElement) ? document.activeElement : null;
    this.node.hidden = !choice;
    this.#board.ask(choice && replay?.status === "done" ? replay.value : undefined);
    if (!choice) return;
    this.#input.render(state);
    const old = outdatedBy(state);
    const why = old ?? (isRetyped(state) && this.#loaded ? "check.replay.retyped" : null);
    tell(this.#outdated, why);
    this.node.classList.toggle("old", Boolean(why));
    this.#renderStatus(state, Boolean(old));

    // `disabled` would drop the focus.
    this.#save.ariaDisabled = String(Boolean(why) || replay?.status !== "done" || saving?.status === "pending");
    this.#saved.className = saving?.status === "failed" ? "problem" : "unseen";
    const saved = saving?.status === "done" ? "check.replay.saved" : null;
    tell(this.#saved, saving?.status === "failed" ? explain(saving.error) : saved);
    if (focused && (!focused.isConnected || focused.closest("[hidden]"))) this.node.focus({ preventScroll: true });
  }

  #renderStatus(state: State, old: boolean): void {
    const result = this.#loaded ?? state.replay;
    const pending = result?.status === "pending";
    const error = result?.status === "failed" ? result.error : undefined;
    const mistyped = error instanceof InputError && state.choice === OWN;
    let status: Message | string = "check.replay.stopped";
    if (pending) {
      const { stage = "check.replay.working", done = 0, total = 0 } = result.progress ?? {};
      status = { key: stage, args: { done, total } };
    } else if (error) status = mistyped ? "check.replay.mend" : explain(error);
    this.#waiting.hidden = result?.status === "done";
    tell(this.#status, this.#waiting.hidden ? null : status);
    this.#status.className = error && !mistyped ? "problem" : "hint";
    this.#bar.hidden = !pending;
    this.#stop.hidden = state.replay?.status !== "pending";
    this.#retry.hidden = pending || mistyped || old;
  }

  async #load({ input, format, steps, opens }: MadeReplay, signal: AbortSignal): Promise<BlockFall> {
    const board = h("block-fall");
    this.#stage.prepend(board);
    signal.addEventListener("abort", () => {
      this.#stage.style.minHeight = `${this.#stage.offsetHeight}px`; // or the page would jump while the next is made
      board.remove();
    });
    await board.load(input, { format, steps, step: opens, signal });
    this.#stage.style.minHeight = "";
    return board;
  }

  #arrive(board: BlockFall): void {
    const from = this.#from;
    this.#from = undefined;
    // The second click of a double click may have landed on nothing.
    if (!from || (document.activeElement !== from && document.activeElement !== document.body)) return;
    board.surface.focus();
    if (document.activeElement !== board) board.focus({ preventScroll: true }); // it has no board to show
    if (from !== this.node) board.scrollIntoView({ block: "nearest" });
  }

  #tryAgain(): void {
    this.#from = this.node;
    retryAll();
    this.model.open(this.state().choice);
  }
}
