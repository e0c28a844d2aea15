// mode="predict". Python sets and marks the questions. While one is open the player holds nothing, so that no key,
// table or sentence of its can give the answer away.
import mistakes from "../../pyengine/blockfall/locales/en/mistakes.json";
import words from "../../pyengine/blockfall/locales/en/practise.json";
import { addWords, explain, type LoadOptions, type Mode, type ModeParts, provide, sheet } from "../core";
import blocksCss from "./blocks.css";
import { compare } from "./comparison";
import type { Answer, Question, Verdict } from "./exercise";
import { Form } from "./form";
import { Paper } from "./paper";
import { Picker } from "./picker";
import css from "./predict.css";
import { Progress, type Results, tally } from "./progress";

addWords({ ...mistakes, ...words });
const styles = sheet(css + blocksCss);
const progress = new Progress();
/** How long a verdict stands before the drop plays. */
const PAUSE = { right: 700, wrong: 2200 };

class Predict implements Mode {
  readonly #form: Form;
  #paper?: Paper;
  #results: Results = [];
  #index = 0;
  #picker?: Picker;
  /** Aborts when the question, verdict or score that is shown gives way. */
  #phase = new AbortController();
  #marking?: AbortSignal;
  #timer = 0;
  #loads = 0;

  constructor(private readonly parts: ModeParts) {
    const { view, signal, element } = parts;
    const actions = {
      answer: (choice?: Answer) => this.#answer(choice),
      clear: () => this.#picker?.clear(),
      next: () => this.#show(this.#nextOpen(this.#index + 1), true),
      again: (all: boolean) => this.#again(all),
    };
    this.#form = new Form(view, actions, signal);
    view.shadow.adoptedStyleSheets.push(styles);
    this.#begin("wait");
    // The element passes a change of case to the player, which would leave the questions behind.
    const recased = new MutationObserver(() => this.#followCase());
    recased.observe(element, { attributeFilter: ["case"] });
    signal.addEventListener("abort", () => {
      recased.disconnect();
      this.#begin("");
      this.release();
      view.shadow.adoptedStyleSheets = view.shadow.adoptedStyleSheets.filter((each) => each !== styles);
    });
  }

  get state(): Mode["state"] {
    const question = this.#paper?.questions[this.#index];
    return question && { ...question, input: this.#paper?.text ?? "" };
  }

  async load(text: string, options: LoadOptions): Promise<void> {
    const load = ++this.#loads;
    const paper = new Paper(text, options, this.parts.element.getAttribute("seed") ?? "");
    if (!this.parts.view.frame) this.#begin("wait");
    await paper.open();
    if (load !== this.#loads || this.parts.signal.aborted) return paper.release();
    this.release();
    this.#paper = paper;
    const kept = paper.set === null ? [] : progress.of(paper.set);
    this.#results = paper.questions.map((_, index) => kept[index] ?? null);
    this.#index = 0;
    this.#show(this.#nextOpen(0), false);
  }

  release(): void {
    this.#paper?.release();
  }

  pause(): boolean {
    clearTimeout(this.#timer);
    return false;
  }

  /** Whoever moves the player first has taken it over. */
  render(): void {
    clearTimeout(this.#timer);
    const { canvas } = this.parts.view;
    if (!canvas.marks) this.#showMarks(true);
  }

  #followCase(): void {
    const { element } = this.parts;
    const paper = this.#paper;
    if (!paper || paper.set !== null) return;
    const number = Number(element.getAttribute("case")) || 1;
    element
      .load(paper.text, { ...paper.options, case: number })
      .catch((error) => this.#form.hint(explain(error), true));
  }

  #nextOpen(from: number): number | undefined {
    const index = this.#results.indexOf(null, from);
    return index < 0 ? undefined : index;
  }

  /** A question, or without one the score. */
  #show(index: number | undefined, focus: boolean): void {
    const { view, player } = this.parts;
    this.#index = index ?? this.#index;
    const question = this.#paper?.questions[this.#index];
    if (!question) return;
    const signal = this.#begin(index === undefined ? "score" : "ask");
    player.clear();
    view.show(question.frame, question.layout, 0, null);
    this.#form.showResults(this.#results, index);
    if (index === undefined) this.#form.score(this.#results);
    else {
      // Questions about one input build on each other, so none is skipped.
      this.#form.ask(question, this.#paper?.set !== null);
      if (question.kind !== "stop") this.#picker = new Picker(view, question, () => this.#form.calm(), signal);
    }
    if (!focus) return;
    if (this.#picker && !question.choices) this.#picker.surface.focus({ preventScroll: true });
    else this.#form.focus();
    this.#bringIntoView();
  }

  async #answer(choice?: Answer): Promise<void> {
    const [paper, index, { signal }] = [this.#paper, this.#index, this.#phase];
    const question = paper?.questions[index];
    const given = choice ?? this.#picker?.cells ?? [];
    if (!paper || !question || this.#marking === signal) return;
    if (Array.isArray(given) && !given.length) return this.#form.hint("predict.mark-first", true);
    this.#marking = signal;
    try {
      const verdict = await paper.mark(index, given);
      if (!signal.aborted) await this.#judge(paper, question, verdict);
    } catch (error) {
      this.#form.hint(explain(error), true);
    } finally {
      this.#marking = undefined;
    }
  }

  async #judge(paper: Paper, question: Question, verdict: Verdict): Promise<void> {
    const { view, element, player, watch } = this.parts;
    const { sketch, drop, correct } = verdict;
    const focused = element.matches(":focus-within");
    const signal = this.#begin(drop ? "drop" : "verdict");
    const showSketch = () => {
      this.#showMarks(sketch.marks);
      view.show(sketch.frame, sketch.layout, 0, null);
    };
    showSketch();
    compare(view, question, verdict, signal);
    this.#record(this.#results.with(this.#index, correct));
    this.#form.showResults(this.#results, this.#index);
    this.#form.judge(question, verdict, this.#nextOpen(this.#index + 1) === undefined);
    if (focused) this.#form.focus();
    this.#report(paper, question, verdict);
    if (!drop || signal.aborted) return;

    const { text = paper.text, steps } = drop;
    const { format, case: number } = steps ?? paper.options;
    await watch(text, { format, case: number, steps, step: question.step });
    if (signal.aborted) return;
    showSketch();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.#timer = window.setTimeout(() => player.play(), correct ? PAUSE.right : PAUSE.wrong);
  }

  #report(paper: Paper, { kind }: Question, { correct, given, answer, mistake }: Verdict): void {
    const { right, answered, total } = tally(this.#results);
    const place = { seed: paper.set, question: this.#index + 1, questions: total, kind };
    const detail = { ...place, correct, given, expected: answer, mistake: mistake?.name ?? null, right, answered };
    this.parts.element.dispatchEvent(new CustomEvent("blockfall-result", { bubbles: true, composed: true, detail }));
  }

  #again(all: boolean): void {
    this.#record(this.#results.map((result) => (result && !all) || null));
    this.#show(this.#nextOpen(0), true);
  }

  #record(results: Results): void {
    this.#results = results;
    if (this.#paper?.set != null) progress.keep(this.#paper.set, results);
  }

  #showMarks(marks: boolean): void {
    const { view } = this.parts;
    view.canvas.marks = marks;
    view.canvas.refresh();
    view.describe();
  }

  /** A long verdict may have had the reader scroll past the top of the board. */
  #bringIntoView(): void {
    const { element } = this.parts;
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView({ block: "start" });
  }

  /** Ends the phase that is shown. The empty name is for leaving the mode. */
  #begin(name: "wait" | "ask" | "verdict" | "drop" | "score" | ""): AbortSignal {
    const { view } = this.parts;
    clearTimeout(this.#timer);
    this.#phase.abort();
    this.#phase = new AbortController();
    this.#picker = undefined;
    view.root.dataset.predict = name;
    view.root.dataset.controls = name && name !== "drop" ? "off" : "";
    view.sentence.ariaBusy = "false";
    this.#showMarks(!name);
    return this.#phase.signal;
  }
}

/** The Practise view reads the progress from here: where storage is blocked, this is its only copy. */
const predict = Object.assign((parts: ModeParts) => new Predict(parts), { progress });
export type PredictScript = typeof predict;
provide("predict", predict);
