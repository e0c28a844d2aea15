// All that can be done in the Check view, with no DOM.
import type { CheckReport } from "../../engine/bridge";
import type { Message } from "../../lib/messages";
import { type Asking, Query } from "../../lib/query";
import type { Storage } from "../../lib/storage";
import { Store, same } from "../../lib/store";
import {
  type Draft,
  edited,
  inputOf,
  isPythonAsC,
  withFile,
  withInput,
  withNextInput,
  withOutput,
  withOwnInput,
} from "./draft";
import example from "./example.py?text";
import type { LanguageId } from "./guess";
import { CHECKED, checkable, EXAMPLE_FORMAT } from "./problems";
import { ReplayModel, type ReplayServices } from "./replay-model";
import { SavedDrafts } from "./saved-drafts";
import {
  type Answer,
  handInputsOf,
  namesOf,
  type Opened,
  outputQuestion,
  type ProgramQuestion,
  programQuestion,
  type Question,
  type State,
  standing,
} from "./state";

/** The work that takes time. */
export interface Services extends ReplayServices {
  answer(question: Question, asking: Asking): Promise<Answer>;
  findWarning(question: ProgramQuestion, asking: Asking): Promise<CheckReport | null>;
  /** Rejects unless the format can be checked. */
  spellFormat(format: string, asking: Asking): Promise<string>;
  handInputs(format: string, asking: Asking): Promise<string[]>;
  readProgram(files: File[]): Promise<Opened>;
}

export class Model {
  readonly replay: ReplayModel;
  readonly #drafts: SavedDrafts;
  readonly #store: Store<State>;
  readonly #result: Query<Question, Answer>;
  readonly #warning: Query<ProgramQuestion, CheckReport | null>;
  readonly #opening: Query<File[], Opened>;
  readonly #doubtful: Query<string, string>;
  readonly #handInputs: Query<string, string[]>;

  constructor(services: Services, shared: Storage, tab: Storage, draw: (state: State, before: State) => void) {
    const drafts = new SavedDrafts(shared, tab);
    this.#drafts = drafts;
    drafts.restore();
    this.#store = new Store<State>({ draft: drafts.draft, others: drafts.others, visible: false }, (state, before) => {
      draw(state, before);
      this.#dropOutdatedWork();
      this.replay.follow();
      this.#findHandInputs();
    });
    this.replay = new ReplayModel(services, this.#store, (text) =>
      this.#change(withOwnInput(this.state.draft, text), { replaced: undefined }),
    );
    this.#result = new Query(services.answer, (result) => {
      this.#store.set({ result });
      if (result?.status === "done" && result.value.next === "paste") this.set({ pasting: true });
    });
    this.#warning = new Query(services.findWarning, (warning) => this.#store.set({ warning }));
    this.#opening = new Query(services.readProgram, (opening) => {
      if (opening?.status !== "done") return this.#store.set({ opening });
      const [name, { text, language }] = [namesOf(opening.question), opening.value];
      this.#replace(withFile(this.state.draft, text, name, language), { key: "check.opened-file", args: { name } });
    });
    this.#doubtful = new Query(services.spellFormat, (doubtful) => {
      if (doubtful?.status === "done") this.chooseFormat(doubtful.value);
      else this.#store.set({ doubtful, refusal: undefined });
    });
    this.#handInputs = new Query(services.handInputs, (handInputs) => this.#store.set({ handInputs }));
    shared.addEventListener("change", () => {
      drafts.restore();
      const { others } = drafts;
      if (!same(others, this.state.others)) this.#store.set({ others });
    });
  }

  get state(): Readonly<State> {
    return this.#store.state;
  }

  setVisible(visible: boolean): void {
    this.#store.set({ visible });
  }

  edit(program: string): void {
    const { draft, replaced } = this.state;
    if (program === draft.program) return;
    this.#opening.ask(undefined); // or the file would replace this typing
    // The editor's own undo brings back the language and the problem too.
    if (program === replaced?.draft.program) this.undo();
    else this.#change(edited(draft, program), { replaced: undefined });
  }

  set(settings: Partial<Pick<Draft, "format" | "thorough" | "pasting">>): void {
    const draft = { ...this.state.draft, ...settings };
    if (!same(draft, this.state.draft)) this.#change(draft);
  }

  /** From the form or an address. The draft takes only a good one. */
  chooseFormat(text: string): void {
    const format = checkable(text);
    if (format) this.set({ format });
    this.#doubtful.ask(format ? undefined : text);
  }

  choose(language: LanguageId): void {
    this.#change({ ...this.state.draft, language, chosen: true });
  }

  pasteOutput(output: string): void {
    this.#change(withOutput(this.state.draft, output), { replaced: undefined });
  }

  nextInput(): void {
    const { draft } = this.state;
    const inputs = handInputsOf(this.state);
    this.#change({ ...(inputs ? withNextInput(draft, inputs) : draft), pasting: true });
  }

  openFiles(files: File[]): void {
    if (files.length) this.#opening.ask(files);
  }

  openExample(): void {
    const draft = withFile({ ...this.state.draft, format: EXAMPLE_FORMAT, chosen: false }, example, "example.py");
    this.#replace(draft, { key: "check.opened-example" });
  }

  openDraft(draft: Draft): void {
    this.#doubtful.ask(undefined);
    this.#replace(draft, { key: "check.opened-draft" });
  }

  /** Of the last file, example or draft that was opened. */
  undo(): void {
    const { replaced } = this.state;
    if (replaced) this.#change(replaced.draft, { replaced: undefined }, true);
  }

  deleteOtherDrafts(): void {
    this.#drafts.deleteOthers();
  }

  check(): void {
    const { draft } = this.state;
    const empty = draft.language !== "other" && !draft.program.trim();
    if (empty || isPythonAsC(draft)) this.#store.set({ refusal: { key: empty ? "check.empty" : "check.python-as-c" } });
    else this.#ask(programQuestion(draft));
  }

  compare(): void {
    if (inputOf(this.state.draft)) this.#ask(outputQuestion(this.state.draft));
  }

  stop(): void {
    this.replay.stopHints();
    this.replay.stopReplay();
    this.#stopCheck();
  }

  #stopCheck(): void {
    this.#result.cancel();
    this.#warning.cancel();
  }

  #ask(question: Question): void {
    const { result, opening, doubtful } = this.state;
    if (doubtful) {
      this.#store.set({ refusal: { key: "check.mend-format" } });
      return;
    }
    if (opening?.status === "failed") this.#opening.ask(undefined);
    if (!same(question, result?.question)) this.#result.ask(question);
    else if (result?.status !== "pending") this.#result.again();
  }

  #replace(draft: Draft, notice: Message): void {
    this.#opening.ask(undefined);
    this.#change(draft, { replaced: { draft: this.state.draft, notice } }, true);
  }

  #change(draft: Draft, more: Partial<State> = {}, keepLast = false): void {
    this.#store.set({ draft, refusal: undefined, ...more });
    this.#drafts.save(draft, keepLast);
  }

  #findHandInputs(): void {
    const { draft } = this.state;
    this.#handInputs.ask(draft.pasting && !CHECKED[draft.format] ? draft.format : undefined);
    const [first] = handInputsOf(this.state) ?? [];
    if (first && !inputOf(this.state.draft)) this.#change(withInput(this.state.draft, first));
  }

  /** Nothing runs, or is retried, for what has left the screen. */
  #dropOutdatedWork(): void {
    const stands = standing(this.state);
    if (stands === "foreign" || (stands === "old" && this.state.result?.status === "failed")) {
      this.#result.ask(undefined);
    } else if (stands === "old") this.#stopCheck();
    const { result } = this.state;
    const twoPasses = result?.status === "done" && result.value.next === "warnings";
    this.#warning.ask(twoPasses && "program" in result.question ? result.question : undefined);
  }
}
