// A set on paper, with the answer key on a page of its own. It is in the document only while the page is printed.
import { engine, explain, h, type Message, tell } from "../../core";
import { blockList } from "../../predict/blocks";
import type { Question, Sketch, Solved } from "../../predict/exercise";
import { paintStill } from "../../predict/sketch";

interface Sheet {
  set: string;
  questions: (Question & { key: Solved })[];
}

/** In CSS pixels; drawn at three times that, which is about a printer's 300 dots an inch. */
const QUESTION_SIZE: [number, number] = [212, 264];
const KEY_SIZE: [number, number] = [164, 190];
const DENSITY = 3;

export class Worksheet {
  readonly node = h("div", { class: "worksheet" });
  readonly problem = h("p", { class: "problem", role: "alert" });
  #seed?: string;
  #sheet?: Sheet;

  constructor() {
    addEventListener("beforeprint", () => this.#lay());
    addEventListener("afterprint", () => matchMedia("print").matches || this.node.replaceChildren());
    matchMedia("print").addEventListener("change", ({ matches }) =>
      matches ? this.#lay() : this.node.replaceChildren(),
    );
  }

  /** Ahead of time, because the browser's own Print command cannot wait for Python. */
  async load(seed: string): Promise<void> {
    if (seed === this.#seed && this.#sheet) return;
    this.#seed = seed;
    this.#sheet = undefined;
    const sheet = await engine.call<Sheet>("practise.worksheet", { seed });
    if (seed !== this.#seed) return;
    this.#sheet = sheet;
    if (matchMedia("print").matches) this.#lay();
  }

  async print(seed: string): Promise<void> {
    tell(this.problem, null);
    try {
      await this.load(seed);
      if (this.node.isConnected) print();
    } catch (error) {
      tell(this.problem, explain(error));
    }
  }

  #lay(): void {
    if (!this.#sheet || !this.node.isConnected) return;
    const { set, questions } = this.#sheet;
    const painters: (() => void)[] = [];
    const figure = (question: Question, sketch: Sketch, size: [number, number]) => {
      const canvas = h("canvas", { "aria-hidden": "true" });
      painters.push(() => paintStill(canvas, question.kind, sketch, size, DENSITY));
      return canvas;
    };
    const asked = questions.map((question, index) =>
      item(
        index,
        question.prompt,
        question.blocks.length > 0 && blockList(question),
        figure(question, { ...question, marks: false, cells: [], wrong: [] }, QUESTION_SIZE),
        choices(question),
      ),
    );
    const answered = questions.map((question, index) =>
      item(index, question.key.solution, figure(question, question.key.sketch, KEY_SIZE)),
    );
    const heading = (key: string) => h("h2", { say: { key, args: { set } } });
    this.node.replaceChildren(
      h(
        "section",
        { class: "questions" },
        h("div", { class: "top" }, heading("worksheet.title"), h("span", { class: "name", say: "worksheet.name" })),
        h("p", { say: "worksheet.rule" }),
        h("ol", { class: "items" }, ...asked),
      ),
      h("section", { class: "key" }, heading("worksheet.key"), h("ol", { class: "items" }, ...answered)),
    );
    for (const paint of painters) paint();
  }
}

function item(index: number, words: Message, ...rest: (HTMLElement | false)[]): HTMLElement {
  return h("li", {}, h("p", {}, h("strong", {}, `${index + 1}. `), h("span", { say: words })), ...rest);
}

function choices(question: Question): HTMLElement | false {
  const boxes = question.choices?.map((choice) =>
    typeof choice === "number"
      ? h("span", {}, String(choice))
      : h("span", { say: choice ? "predict.yes" : "predict.no" }),
  );
  return boxes !== undefined && h("p", { class: "choices" }, ...boxes);
}
