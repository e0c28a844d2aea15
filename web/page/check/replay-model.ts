// The part of the Check view's model that follows a verdict: the hints, and the replay.
import type { FoundHints, MadeReplay, NamedInput } from "../../engine/bridge";
import { InputError } from "../../lib/failure";
import { type Asking, Query } from "../../lib/query";
import { type Store, same } from "../../lib/store";
import { ownInputOf } from "./draft";
import { checkedProgram, hintsQuestion, inputChoices, isRetyped, OWN, type ReplayedInput } from "./replay-state";
import { type HintsQuestion, type ReplayQuestion, type State, standing } from "./state";

export interface ReplayServices {
  findHints(question: HintsQuestion, asking: Asking): Promise<FoundHints>;
  makeReplay(question: ReplayQuestion, asking: Asking): Promise<MadeReplay>;
  namedInputs(format: string, asking: Asking): Promise<NamedInput[]>;
  saveReplay(replay: MadeReplay, asking: Asking): Promise<unknown>;
}

export class ReplayModel {
  readonly #hints: Query<HintsQuestion, FoundHints>;
  readonly #replay: Query<ReplayQuestion, MadeReplay>;
  readonly #named: Query<string, NamedInput[]>;
  readonly #saving: Query<MadeReplay, unknown>;

  /** `setOwnInput` keeps the student's own input in the draft. */
  constructor(
    services: ReplayServices,
    private readonly store: Store<State>,
    readonly setOwnInput: (text: string) => void,
  ) {
    this.#hints = new Query(services.findHints, (hints) => store.set({ hints }));
    this.#replay = new Query(services.makeReplay, (replay) => store.set({ replay }));
    this.#named = new Query(services.namedInputs, (named) => store.set({ named }));
    this.#saving = new Query(services.saveReplay, (saving) => store.set({ saving }));
  }

  /** With no `id`, on the failing input or else the sample. */
  open(id?: string): void {
    const { state } = this.store;
    // An input of one's own starts as a copy of the one on the screen.
    const shown = state.choice !== OWN && state.replay?.status === "done" ? state.replay.value.input : "";
    if (id === OWN && shown && !ownInputOf(state.draft).trim()) this.setOwnInput(shown);
    const input = inputChoices(this.store.state).find((each) => !id || each.id === id);
    if (input) this.#ask(input.id, input);
  }

  close(): void {
    this.store.set({ choice: undefined });
  }

  save(): void {
    const { state } = this.store;
    const { replay, saving } = state;
    if (replay?.status !== "done" || standing(state) !== "current" || isRetyped(state)) return;
    if (!saving) this.#saving.ask(replay.value);
    else if (saving.status !== "pending") this.#saving.again();
  }

  stopHints(): void {
    this.#hints.cancel();
  }

  stopReplay(): void {
    this.#replay.cancel();
  }

  /** After each change. What is finished stays beside an old result; nothing runs, or is retried, for one. */
  follow(): void {
    const { state } = this.store;
    const { hints, choice, replay, saving } = state;
    const old = standing(state) !== "current";
    const unfinished = hints?.status !== "done" && hints?.status !== "cancelled";
    this.#hints.ask(old && unfinished ? undefined : hintsQuestion(state));

    const checked = checkedProgram(state);
    if (choice && !checked) this.close();
    const mayRetry = replay?.status === "failed" && !(replay.error instanceof InputError);
    if (!choice || (old && mayRetry)) this.#replay.ask(undefined);
    else if (old) this.#replay.cancel();
    if (checked) this.#named.ask(checked.format);
    if (old || replay?.status !== "done" || replay.value !== saving?.question) this.#saving.ask(undefined);
  }

  #ask(choice: string, { text, checked }: ReplayedInput): void {
    const { state } = this.store;
    const program = checkedProgram(state);
    if (!program || standing(state) !== "current") return;
    const question = { ...program, text, checked };
    this.store.set({ choice });
    if (!same(question, state.replay?.question)) this.#replay.ask(question);
    else if (state.replay?.status === "failed" || state.replay?.status === "cancelled") this.#replay.again();
  }
}
