// The words and buttons around the board: the question, the verdict, and the score.
import { button, h, icon, type Message, tell, translate, type View } from "../core";
import { blockList } from "./blocks";
import type { Answer, Question, Verdict } from "./exercise";
import { type Results, tally } from "./progress";

const TICK = "m5 12.5 5 5 9-11";
const CROSS = "m6.5 6.5 11 11m0-11-11 11";

export interface Actions {
  /** Without a choice, the answer is the marked cells. */
  answer(choice?: Answer): void;
  clear(): void;
  next(): void;
  /** Forgets the wrong answers, or all of them, and goes to the first question that is then open. */
  again(all: boolean): void;
}

export class Form {
  readonly #number = h("span");
  readonly #pips = h("span", { class: "pips", role: "img" });
  readonly #blocks = h("div");
  /** It stays in the document, so that what is put in it is announced. */
  readonly #words = h("div", { class: "words", "aria-live": "polite" });
  readonly #hint = h("p", { class: "hint", role: "status" });
  readonly #buttons = h("div", { class: "answers" });
  readonly #node = h("div", { class: "form" }, this.#blocks, this.#words, this.#hint, this.#buttons);
  #how: string | null = null;

  constructor(
    private readonly view: View,
    private readonly actions: Actions,
    signal: AbortSignal,
  ) {
    view.header.append(h("div", { class: "standing" }, this.#number, this.#pips));
    // One button gives way to the next, which a double click or a held key must not press too.
    this.#buttons.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
    this.#buttons.addEventListener(
      "keydown",
      (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
    );
    view.sentence.parentElement?.prepend(this.#node);
    signal.addEventListener("abort", () => this.#node.remove());
  }

  showResults(results: Results, current?: number): void {
    const counts = tally(results);
    const number = { key: "predict.number", args: { number: (current ?? 0) + 1, total: counts.total } };
    tell(this.#number, current === undefined ? null : number);
    tell(this.#pips, { key: "predict.results", args: counts }, "aria-label");
    this.#pips.replaceChildren(
      ...results.map((result, index) => {
        const classes = `${result === null ? "open" : result ? "right" : "wrong"}${index === current ? " current" : ""}`;
        return h("span", { class: classes }, result !== null && icon(result ? TICK : CROSS));
      }),
    );
  }

  ask(question: Question, skippable: boolean): void {
    const { answer, clear, next } = this.actions;
    const choices = question.choices?.map((choice) =>
      typeof choice === "number"
        ? h("button", { type: "button", class: "square choice", onclick: () => answer(choice) }, String(choice))
        : classed(
            "choice",
            button(choice ? "predict.yes" : "predict.no", () => answer(choice)),
          ),
    );
    const own = choices ?? [
      classed(
        "primary",
        button("predict.submit", () => answer()),
      ),
      button("predict.clear", clear),
    ];
    const skip = skippable ? [classed("quiet", button("predict.skip", next))] : [];
    this.#fill([h("p", { class: "prompt", say: question.prompt })], [...own, ...skip], question);
    this.#how = question.kind === "stop" ? null : question.choices ? "predict.how-notes" : "predict.how";
    this.calm();
  }

  judge(question: Question, { correct, fault, solution, mistake }: Verdict, last: boolean): void {
    const heading = h(
      "strong",
      {},
      icon(correct ? TICK : CROSS),
      h("span", { say: `predict.${correct ? "right" : "wrong"}` }),
    );
    const said = (message: Message | string) => h("span", { say: message });
    const words = [h("p", { class: "verdict" }, heading, " ", fault && said(fault), " ", said(solution))];
    if (mistake) {
      const title = h("strong", {}, said("predict.known"), said(mistake.title));
      words.push(h("p", { class: "mistake" }, title, " ", said(mistake.why)));
    }
    const next = classed("primary", button(last ? "predict.finish" : "predict.next", this.actions.next));
    this.#fill(words, [next], question.kind === "count" ? question : undefined);
  }

  score(results: Results): void {
    const { right, total } = tally(results);
    const args = { right, total, count: total - right };
    const retry = h("button", {
      type: "button",
      say: { key: "predict.retry", args },
      onclick: () => this.actions.again(false),
    });
    const restart = button("predict.restart", () => this.actions.again(true));
    const words = [
      h("p", { class: "score", say: { key: "predict.score", args } }),
      h("p", { say: { key: args.count ? "predict.some-left" : "predict.all-right", args } }),
    ];
    this.#fill(words, args.count ? [classed("primary", retry), restart] : [restart]);
  }

  hint(message: Message | string | null, urgent = false): void {
    tell(this.#hint, message);
    this.#hint.classList.toggle("urgent", urgent);
  }

  /** Takes back an urgent hint. */
  calm(): void {
    this.hint(this.#how);
  }

  focus(): void {
    const first = this.#buttons.querySelector("button");
    first?.focus({ preventScroll: true });
    if (first?.matches(":focus-visible")) first.scrollIntoView({ block: "nearest" });
  }

  #fill(words: HTMLElement[], buttons: HTMLElement[], question?: Question): void {
    this.hint(null);
    this.#blocks.replaceChildren(...(question?.blocks.length ? [blockList(question)] : []));
    this.#words.replaceChildren(...words);
    this.#buttons.replaceChildren(...buttons);
    translate(this.view.root); // they were made outside it, in the page's language
  }
}

function classed(name: string, node: HTMLElement): HTMLElement {
  node.classList.add(name);
  return node;
}
