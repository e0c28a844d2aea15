// The element's shadow tree. It shows whatever frame it is given.
import { h, sheet } from "../dom";
import { type Language, language, type Message, tell } from "../words";
import { BoardCanvas } from "./canvas";
import { Notice } from "./notice";
import type { Frame, Layout } from "./reel";
import css from "./styles.css";
import { describeBoard, describeMarks, marksOf } from "./text-board";

let styles: CSSStyleSheet | undefined;

export class View {
  readonly canvas = new BoardCanvas();
  readonly notice = new Notice();
  readonly sentence = h("p", { class: "sentence", "aria-live": "polite", "aria-atomic": "true" });
  /** For a mode's own controls: above the board, and beneath the sentence. */
  readonly header = h("div", { class: "header" });
  readonly panel = h("div", { class: "panel" });
  /** The board's area, which takes the focus. */
  readonly stage: HTMLElement;
  /** Its `data-controls="off"` hides the step buttons and the sequence bar. */
  readonly root: HTMLElement;
  frame?: Frame;
  layout?: Layout;
  readonly #boardText = h("div");
  readonly #marksText = h("div");
  #described = "";

  constructor(
    readonly shadow: ShadowRoot,
    parts: Record<"sequence" | "controls" | "detail", HTMLElement>,
  ) {
    const text = h("div", { class: "unseen" }, this.#marksText, this.#boardText);
    const stage = { class: "stage", tabindex: 0, role: "group", label: "player.board" };
    this.stage = h("div", stage, this.canvas.node, text, this.notice.node);
    // The stage comes first, so that it gets the focus given to the element.
    const scene = h("div", { class: "scene" }, this.stage, parts.sequence, this.header);
    const below = h("div", { class: "below", part: "controls" }, parts.controls, this.sentence, this.panel);
    this.root = h("div", { class: "root" }, h("div", { class: "main" }, scene, below), parts.detail);
    styles ??= sheet(css);
    shadow.adoptedStyleSheets = [styles];
    shadow.append(h("div", { class: "frame" }, this.root));
  }

  get language(): Language {
    return language(this.root);
  }

  /** `sentence` stands in for the frame's own. */
  show(frame?: Frame, layout?: Layout, glide = 0, sentence: Message | string | null = frame?.message ?? null): void {
    Object.assign(this, { frame, layout });
    if (frame) this.notice.hide();
    this.canvas.show(frame, layout, glide);
    tell(this.sentence, sentence);
    this.describe();
  }

  describe(): void {
    const { frame, layout, language, canvas } = this;
    const described = `${language}${frame?.board}`;
    if (described !== this.#described) {
      this.#boardText.textContent = frame && layout ? describeBoard(frame.board, layout, language) : "";
    }
    this.#described = described;
    this.#marksText.textContent =
      frame && layout
        ? describeMarks({ ...marksOf(frame, canvas.marks), outline: canvas.outline }, layout, language)
        : "";
  }

  /** After the language's words have come. */
  redescribe(): void {
    this.#described = "";
    this.describe();
  }
}
