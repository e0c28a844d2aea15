// Editing by hand. Clicks go to Python with the text, and the new text comes back.
import words from "../../../../pyengine/blockfall/locales/en/edit.json";
import { engine } from "../../../engine/client";
import { button, h, sheet } from "../../../lib/dom";
import { explain, InputError, retryAll } from "../../../lib/failure";
import { editorOf } from "../../../lib/formats";
import { Latest } from "../../../lib/latest";
import { addWords, tell } from "../../../lib/messages";
import { provide } from "../../../lib/scripts";
import { displayed, type HandEdit, inputError, type State } from "../state";
import { boardTools } from "./board";
import css from "./editor.css";
import type { MakeEditor, MakeTools } from "./host";
import { sequenceTools } from "./sequence";

addWords(words);
document.adoptedStyleSheets.push(sheet(css));

/** They stay while the board catches up with an edit, however slow Python is. */
function toolsFor(state: State, open?: MakeTools): MakeTools | undefined {
  const { draft, steps } = (state.change.by === "hand" ? state.shown : displayed(state)) ?? {};
  const hasPython = state.python === "ready" || state.edits.length > 0;
  if (draft) return boardTools;
  const kind = hasPython && editorOf(steps?.format);
  // Board tools come with their draft, which says which of them to show. Once there, they wait for the next.
  return kind === "sequence" ? sequenceTools : kind === "board" && open === boardTools ? open : undefined;
}

function whyNoTools(state: State): string {
  const { steps } = displayed(state) ?? {};
  if (inputError(state)) return "edit.unreadable";
  if (steps && !editorOf(steps.format)) return "edit.record-hint";
  return state.python === "ready" ? "player.loading" : "player.loading-python";
}

const make: MakeEditor = (area, host) => {
  const lifetime = new Latest();
  const notice = h("p", { class: "hint" });
  const retry = button("player.retry", retryAll);
  const noTools = h("div", { class: "row" }, notice, retry);
  let open: { make: MakeTools; tools: ReturnType<MakeTools> } | undefined;
  area.replaceChildren(noTools);

  /** Why the last edit changed nothing. It is said beneath the tools, while the text stays the same. */
  const refusal = h("p", { class: "refusal", role: "status" });
  let refused: string | undefined;
  function submit({ apply, gesture }: HandEdit): void {
    tell(refusal, null);
    host.model.edit({
      gesture,
      apply: (text, asking) =>
        apply(text, asking).catch((error) => {
          if (!(error instanceof InputError)) throw error;
          tell(refusal, error.remark);
          refused = text;
          return text;
        }),
    });
  }

  function render(state: State): void {
    const wanted = toolsFor(state, open?.make);
    if (wanted !== open?.make) {
      const signal = lifetime.next();
      // Tools that cannot be used keep their room, so that the text box stays put while it is being mended.
      open?.tools.node.classList.add("idle");
      open = wanted && { make: wanted, tools: wanted({ ...host, submit }, signal) };
      if (open) area.replaceChildren(open.tools.node, refusal);
      else area.append(noTools);
      // Opened by keyboard: the board, where the painting is done, is many tabs away.
      if (open && document.querySelector("button[aria-pressed]:focus-visible")) host.board.surface.focus();
    }
    if (state.entry.text !== refused) tell(refusal, null);
    retry.hidden = state.python !== "failed";
    tell(notice, retry.hidden ? whyNoTools(state) : explain(engine.failure));
    open?.tools.render?.(state);
  }
  return { render, close: () => lifetime.cancel() };
};

provide("editor", make);
