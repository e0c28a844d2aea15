// The input's text box, with line numbers and a marked line.
import { h, tell } from "../../core";

/** A textarea with megabytes in it freezes the tab, so a longer text is shown an excerpt at a time. */
const MOST_SHOWN = 60_000;
const EXCERPT = 6000;
/** Browsers insert many lines far more slowly than they replace the whole value. */
const LONG_INSERTION = 1000;
const WHOLE_INPUT = 60;

export class TextBox {
  readonly node: HTMLElement;
  readonly area = h("textarea", {
    id: "input",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    "aria-describedby": "input-remarks",
  });
  isExample = false;
  readonly #numbers = h("pre", { class: "numbers", "aria-hidden": "true" });
  readonly #mark = h("div", { class: "mark", hidden: true });
  readonly #note = h("p", { class: "hint", hidden: true });
  /** The text around the excerpt, and the number of the excerpt's first line. */
  #before = "";
  #after = "";
  #first = 1;
  #marked?: number;

  constructor(changed: (text: string, typed: boolean) => void) {
    const { area } = this;
    tell(area, "watch.input-hint", "placeholder");
    this.node = h("div", {}, h("div", { class: "text-box" }, this.#mark, this.#numbers, area), this.#note);
    const replacesAll = () => area.selectionStart === 0 && area.selectionEnd === area.value.length;
    /** Takes a long insertion before the textarea has to lay it out. */
    const insert = (event: Event, text?: string | null) => {
      if (replacesAll()) [this.#before, this.#after, this.#first] = ["", "", 1];
      if (!text || text.length <= LONG_INSERTION) return;
      event.preventDefault();
      const [start, end] = [area.value.slice(0, area.selectionStart), area.value.slice(area.selectionEnd)];
      this.text = this.#before + start + text + end + this.#after;
      area.selectionStart = area.selectionEnd = start.length + text.length;
      changed(this.text, false);
    };
    area.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      // Nobody means to splice a whole input into the middle of an example.
      if (this.isExample && area.selectionStart === area.selectionEnd && text.length > WHOLE_INPUT) area.select();
      insert(event, text);
    });
    let wholesale = false;
    area.addEventListener("beforeinput", (event) => {
      wholesale = replacesAll() || event.inputType === "insertFromPaste";
      insert(event, event.data);
    });
    area.addEventListener("input", () => {
      const { text } = this;
      if (area.value.length > MOST_SHOWN) this.#show(text, 1);
      this.#redraw();
      changed(text, !wholesale);
    });
    area.addEventListener("scroll", () => this.#redraw());
    new ResizeObserver(() => this.#redraw()).observe(area);
  }

  get text(): string {
    return this.#before + this.area.value + this.#after;
  }

  set text(text: string) {
    if (text !== this.text) this.#show(unixLines(text), 1);
  }

  /** Marks a line, from 1, or none. It is brought into view unless the user is typing. */
  mark(line?: number, reveal = false): void {
    this.#marked = line;
    this.area.ariaInvalid = String(line !== undefined);
    if (line && reveal) {
      if (this.#before || this.#after) this.#show(this.text, Math.max(1, line - 30));
      this.area.scrollTop = (line - this.#first + 0.5) * this.#lineHeight - this.area.clientHeight / 2;
    }
    this.#redraw();
  }

  /** Puts the caret in the marked line. */
  goTo(line: number, column: number): void {
    this.mark(line, true);
    const at = startOfLine(this.area.value, line - this.#first + 1) + column - 1;
    this.area.setSelectionRange(at, at);
    this.area.focus();
  }

  get #lineHeight(): number {
    return Number.parseFloat(getComputedStyle(this.area).lineHeight) || 19;
  }

  #show(text: string, first: number): void {
    const long = text.length > MOST_SHOWN;
    const start = long ? startOfLine(text, first) : 0;
    const lineEnd = text.lastIndexOf("\n", start + EXCERPT);
    const end = long ? (lineEnd > start ? lineEnd : start + EXCERPT) : text.length;
    [this.#before, this.#after, this.#first] = [text.slice(0, start), text.slice(end), long ? first : 1];
    const { scrollTop } = this.area;
    this.area.value = text.slice(start, end);
    this.area.scrollTop = scrollTop;
    this.#redraw();
  }

  #redraw(): void {
    const { scrollTop, clientHeight, value } = this.area;
    const height = this.#lineHeight;
    const last = this.#first + value.split("\n").length - 1;
    const skipped = Math.floor(scrollTop / height);
    const top = this.#first + skipped;
    const count = Math.min(last - top + 1, Math.ceil(clientHeight / height) + 1);
    this.#numbers.textContent = Array.from({ length: count }, (_, index) => top + index).join("\n");
    this.#numbers.style.translate = `0 ${skipped * height - scrollTop}px`;
    this.#numbers.style.width = `${Math.max(2, String(last).length) + 2}ch`;
    this.#mark.hidden = !this.#marked;
    this.#mark.dataset.line = String(this.#marked ?? "");
    this.#mark.style.translate = `0 ${((this.#marked ?? 0) - this.#first) * height - scrollTop}px`;
    this.#note.hidden = !this.#before && !this.#after;
    tell(this.#note, { key: "watch.excerpt", args: { first: this.#first, last } });
  }
}

/** As a textarea gives them. */
export function unixLines(text: string): string {
  return text.replace(/\r\r?\n|\r/g, "\n");
}

function startOfLine(text: string, line: number): number {
  let at = 0;
  for (let passed = 1; passed < line; passed++) at = text.indexOf("\n", at) + 1 || at;
  return at;
}
