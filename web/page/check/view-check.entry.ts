// The Check view. model.ts holds its state; the four cards draw it.
import words from "../../../pyengine/blockfall/locales/en/check.json";
import replayWords from "../../../pyengine/blockfall/locales/en/check-replay.json";
import hints from "../../../pyengine/blockfall/locales/en/hints.json";
import mistakes from "../../../pyengine/blockfall/locales/en/mistakes.json";
import source from "../../../pyengine/blockfall/locales/en/source.json";
import { sheet } from "../../lib/dom";
import { addWords } from "../../lib/messages";
import { Query } from "../../lib/query";
import { provide } from "../../lib/scripts";
import { storage, tabStorage } from "../../lib/storage";
import { acceptDrops } from "../file-opener";
import type { MakeView } from "../views";
import { ByHand } from "./by-hand";
import css from "./check.css";
import { Form } from "./form";
import { LANGUAGES } from "./languages";
import { Model } from "./model";
import { FORMATS } from "./problems";
import { readProgram } from "./read-program";
import replayCss from "./replay.css";
import { ReplayCard } from "./replay-card";
import { ResultCard } from "./result";
import { answer, findWarning, handInputs, makeInputs, spellFormat } from "./run-check";
import { findHints, makeReplay, namedInputs } from "./run-replay";
import { saveReplay } from "./save-replay";
import { formatOf, isRunning, type State } from "./state";

addWords({ ...words, ...replayWords, ...hints, ...mistakes, ...source });

/** A change of more characters than this is a paste. */
const TYPED = 20;
/** In milliseconds, without typing. */
const PAUSE = 2000;

const CHECKING = { answer, findWarning, handInputs, spellFormat, readProgram };
const REPLAYING = { findHints, makeReplay, namedInputs, saveReplay };

const make: MakeView = (root, page) => {
  const model = new Model({ ...CHECKING, ...REPLAYING }, storage, tabStorage, render);
  const form = new Form(model);
  const byHand = new ByHand(model);
  const card = new ResultCard({
    watch: (request) => page.watch(request),
    goToLine: (line) => form.editor.goTo(line),
    replay: (input) => replay.goTo(input),
    pasteOutput: () => byHand.goTo(),
    tryAnotherInput() {
      model.nextInput();
      byHand.goTo();
    },
  });
  const replay = new ReplayCard(
    model.replay,
    () => model.state,
    () => {
      model.replay.close();
      card.node.querySelector<HTMLElement>(".primary:enabled")?.focus();
    },
  );
  const inputs = new Query(makeInputs, () => {}); // a check meets the same failure, and reports it
  let pause = 0;

  function render(state: State, before: State): void {
    const grows = state.hints !== before.hints || state.warning !== before.warning;
    const restore = grows && state.result === before.result ? keepPlace() : undefined;
    form.render(state, before);
    byHand.render(state, before);
    card.render(state, before);
    restore?.();
    replay.render(state);
    if (state.result !== before.result && state.result?.status === "done") reveal();
    warm(state, before);
    if (state.visible) writeAddress(formatOf(state));
  }

  function writeAddress(format: string): void {
    const { address } = page;
    if (format !== FORMATS[0] || address.get("format")) address.set({ format });
  }

  /** What comes late makes the result longer. A card beneath it that is in use must not move. */
  function keepPlace(): () => void {
    const inUse = [replay.node, byHand.node].find((node) => {
      const { top, bottom } = node.getBoundingClientRect();
      return bottom > 0 && top < (node.contains(document.activeElement) ? innerHeight : innerHeight / 2);
    });
    const top = () => inUse?.getBoundingClientRect().top ?? 0;
    const before = top();
    return () => top() !== before && scrollBy(0, top() - before);
  }

  /** On a narrow screen the result is beneath the editor. */
  function reveal(): void {
    const { top } = card.node.getBoundingClientRect();
    const typing = form.editor.node.contains(document.activeElement);
    if (!typing && (top < 0 || top > innerHeight / 2)) card.node.scrollIntoView({ block: "start" });
  }

  /** Gets the inputs and the runner ready while the student is still pasting. */
  function warm(state: State, before: State): void {
    const isIdle = (each: State) => each.visible && !isRunning(each) && each.result?.status !== "failed";
    const { program, language, format } = state.draft;
    inputs.ask(isIdle(state) ? format : undefined);
    const now = !isIdle(before) || language !== before.draft.language;
    if (isIdle(state) && !now && program === before.draft.program) return;
    clearTimeout(pause);
    if (!isIdle(state)) return;
    const start = () => LANGUAGES[language].shared?.runner.warm?.(program);
    if (now || Math.abs(program.length - before.draft.program.length) > TYPED) start();
    else pause = window.setTimeout(start, PAUSE);
  }

  function retranslate(): void {
    form.editor.retranslate();
    form.render(model.state);
  }

  document.adoptedStyleSheets.push(sheet(css), sheet(replayCss));
  root.append(form.node, card.node, replay.node, byHand.node);
  acceptDrops(root, (files) => model.openFiles(files));
  byHand.render(model.state);
  return {
    show() {
      const asked = page.address.get("format")?.trim();
      if (asked) model.chooseFormat(asked);
      retranslate();
      model.setVisible(true);
    },
    hide: () => model.setVisible(false),
    retranslate,
  };
};

provide("view-check", make);
