// The Watch view. The text in the box is the one truth: every way of changing the input goes through `change`.
import { button, engine, h, InputError, need, sheet, tell } from "../../core";
import type { Page, PageView } from "../views";
import type { Editor, MakeEditor } from "./editor/editor.entry";
import { EXAMPLES, stepsOf } from "./examples";
import { fileButtons } from "./files";
import { History } from "./history";
import { legend } from "./legend";
import { Link, LONG } from "./link";
import { Output } from "./output";
import { Status } from "./status";
import { TextBox, unixLines } from "./text-box";
import css from "./watch.css";

export const WATCH_PARAMS = ["input", "kept", "src", "format", "case", "step", "outline", "detail"];

const FORMATS = ["ccf", "nthu", "kickstart", "game"];
const TYPING_PAUSE = 1000;

export interface Change {
  /** Changes with the same gesture are undone together. */
  gesture?: unknown;
  case?: number;
  step?: number;
  /** The user is typing, so the box must not scroll. */
  typed?: boolean;
}

class Watch implements PageView {
  readonly #board = h("block-fall");
  readonly #history = new History();
  readonly #box = new TextBox((text, typed) => this.#typed(text, typed));
  readonly #status = new Status(
    (line, column) => this.#box.goTo(line, column),
    () => this.#load({}),
  );
  readonly #output = new Output(this.#board, this.#status);
  readonly #link: Link;
  readonly #examples: HTMLSelectElement;
  readonly #format: HTMLSelectElement;
  readonly #note = h("p", { class: "hint note" });
  readonly #undo = button("watch.undo", () => this.#travel(-1), "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3");
  readonly #redo = button("watch.redo", () => this.#travel(1), "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3");
  readonly #edit = button("watch.edit", () => this.#toggleEditor().catch((error) => this.#status.fail(error)));
  readonly #detail = button("watch.detail", () => this.#showDetail(!this.#board.hasAttribute("detail")));
  readonly #editorArea = h("section", { class: "card editor", label: "watch.edit", hidden: true });
  #editor?: Editor;
  #loading?: { stop: AbortController; slow: boolean };
  #typing = { until: 0, timer: 0 };
  /** The link's identity as this view last left it. */
  #identity?: string;

  constructor(
    private readonly root: HTMLElement,
    private readonly page: Page,
  ) {
    const board = this.#board;
    this.#link = new Link(page.address, board, EXAMPLES[0]?.input ?? "");
    this.#examples = h(
      "select",
      {
        label: "watch.examples",
        onchange: () => this.#replace(EXAMPLES[this.#examples.selectedIndex - 1]?.input ?? ""),
      },
      h("option", { value: "", say: "watch.choose-example", disabled: true }),
      ...EXAMPLES.map(({ name }) => h("option", { value: name, say: `example.${name}` })),
    );
    this.#format = h(
      "select",
      { label: "watch.format", onchange: () => this.#load({}) },
      h("option", { value: "", say: "watch.detect" }),
      ...FORMATS.map((value) => h("option", { value, say: `format.${value}` })),
    );
    this.#edit.ariaPressed = "false";
    const share = button("watch.share", () => this.#share().catch((error) => this.#status.fail(error)));
    const random = button("watch.random", () => this.#random());
    const tools = h(
      "div",
      { class: "tools" },
      h("div", { class: "row" }, this.#edit, this.#detail, share, h("span", { class: "row" }, this.#undo, this.#redo)),
      this.#editorArea,
      h("div", { class: "row examples" }, this.#examples, random),
      this.#note,
    );
    const head = h(
      "div",
      { class: "row" },
      h("h2", {}, h("label", { for: "input", say: "watch.input" })),
      ...fileButtons(root, (text) => this.#replace(text)),
    );
    const input = h("section", { class: "card" }, head, this.#box.node, this.#status.node, this.#format);
    const texts = h("div", { class: "texts" }, input, this.#output.node);
    document.adoptedStyleSheets.push(sheet(css));
    root.append(h("div", { class: "figure" }, board, legend()), h("div", { class: "side" }, tools, texts));

    board.addEventListener("blockfall-step", () => this.#moved());
    addEventListener("keydown", (event) => this.#key(event));
  }

  show(): void {
    const { address } = this.page;
    const board = this.#board;
    for (const name of ["outline", "mode", "seed"]) {
      const value = address.get(name);
      if (value) board.setAttribute(name, value);
      else board.removeAttribute(name);
    }
    this.#showDetail(address.get("detail") === "full");
    if (this.#link.identity === this.#identity && board.frame) {
      const { case: number = 1, step = 0 } = this.#link.place;
      if (number !== board.reel?.case || step !== board.step) this.#load({ case: number, step });
      return;
    }
    this.#format.value = FORMATS.find((name) => name === address.get("format")) ?? "";
    board.expect(async () => {
      try {
        this.#history.record(unixLines(await this.#link.read()));
        await this.#load(this.#link.place);
        board.autoplay(address.get("autoplay") ?? null);
      } finally {
        // After the first picture, so that the download does not compete with it.
        if (engine.phase === "idle") engine.start();
      }
    });
  }

  retranslate(): void {
    this.#warn();
  }

  #change(text: string, change: Change = {}): Promise<void> {
    this.#history.record(unixLines(text), change.gesture);
    this.#board.removeAttribute("outline");
    this.page.address.set({ outline: undefined });
    return this.#load(change);
  }

  /** A whole new input, whose format is to be detected. */
  async #replace(text: string | Promise<string>): Promise<void> {
    try {
      const arrived = await text;
      this.#format.value = "";
      await this.#change(arrived);
      if (this.#board.input === this.#history.text) this.#revealBoard();
    } catch (error) {
      this.#status.fail(error);
    }
  }

  #typed(text: string, typed: boolean): void {
    const now = performance.now();
    clearTimeout(this.#typing.timer);
    if (!typed || now > this.#typing.until) this.#typing = { until: 0, timer: 0 };
    this.#typing.until = typed ? now + TYPING_PAUSE : 0;
    const change = { gesture: this.#typing, typed, case: typed ? this.#board.reel?.case : 1 };
    if (!typed || text.length <= LONG) return void this.#change(text, change);
    this.#typing.timer = window.setTimeout(() => this.#change(this.#box.text, change), 400);
  }

  #travel(direction: -1 | 1): void {
    if (!this.#history.move(direction)) return;
    this.#format.value = ""; // it was chosen for another text
    this.#load({ case: this.#board.reel?.case });
  }

  #random(): void {
    const format = this.#board.reel?.format ?? "ccf";
    this.#replace(engine.call<string>("edit.random", { format, seed: Math.floor(Math.random() * 1e9) }));
  }

  /** Shows the history's present text everywhere. */
  async #load(change: Change): Promise<void> {
    const { text } = this.#history;
    const board = this.#board;
    const example = EXAMPLES.find(({ input }) => input.trim() === text.trim());
    const format = this.#format.value || undefined;
    this.#box.text = text;
    this.#box.isExample = example !== undefined;
    this.#examples.value = example?.name ?? "";
    tell(this.#note, example ? `example.${example.name}.note` : null);
    this.#undo.ariaDisabled = String(!this.#history.can(-1));
    this.#redo.ariaDisabled = String(!this.#history.can(1));
    this.page.address.set({ format });
    this.#link.writeText(text).then(() => {
      this.#noteIdentity();
      this.#warn();
    });

    if (this.#loading?.slow) this.#loading.stop.abort();
    const loading = { stop: new AbortController(), slow: false };
    this.#loading = loading;
    const cancel = () => loading.stop.abort();
    if (text.length > LONG) this.#status.progress(undefined, cancel);
    try {
      const steps = example ? await stepsOf(example) : this.page.address.get("steps");
      if (this.#loading !== loading) return;
      await board.load(text, {
        ...change,
        format,
        steps,
        signal: loading.stop.signal,
        onProgress: (progress) => {
          loading.slow = true;
          if (this.#loading === loading) this.#status.progress(progress, cancel);
        },
      });
      if (this.#loading === loading) this.#loaded(change);
    } catch (error) {
      if (this.#loading !== loading) return;
      if (error instanceof InputError && error.remark.key === "input.no-such-case")
        return this.#load({ typed: change.typed });
      this.#loaded(change, error);
    } finally {
      loading.slow = false;
    }
  }

  #loaded(change: Change, error?: unknown): void {
    const { reel } = this.#board;
    this.#status.fail(error, reel !== undefined);
    this.#warn();
    const marked = error instanceof InputError && error.remark.key !== "input.empty";
    this.#box.mark(marked ? error.line : undefined, !change.typed);
    this.#output.node.classList.toggle("stale", error !== undefined);
    const [detect] = this.#format.options;
    if (detect) tell(detect, reel && !error ? `format.${reel.format}.detected` : "watch.detect");
    this.#editor?.refresh();
    this.#moved();
  }

  #warn(): void {
    const { reel, input } = this.#board;
    const own = (input === this.#history.text && reel?.warnings) || [];
    this.#status.warn(this.#link.unkept ? [...own, { key: "watch.not-kept" }] : own);
  }

  #moved(): void {
    this.#output.render();
    if (this.root.isConnected) this.#link.writePlace().then(() => this.#noteIdentity());
  }

  /** On a phone the tools are beneath the board, and may have pushed it off the screen. */
  #revealBoard(always = false): void {
    const above = this.#board.getBoundingClientRect().bottom < this.#edit.getBoundingClientRect().top;
    if (above && (always || this.#board.getBoundingClientRect().top < 0)) this.#board.scrollIntoView();
  }

  #noteIdentity(): void {
    this.#identity = this.#link.identity;
  }

  #showDetail(full: boolean): void {
    if (full) this.#board.setAttribute("detail", "full");
    else this.#board.removeAttribute("detail");
    this.#detail.ariaPressed = String(full);
    this.root.classList.toggle("detailed", full);
    this.page.address.set({ detail: full ? "full" : undefined });
  }

  async #toggleEditor(): Promise<void> {
    const make = await need<MakeEditor>("editor");
    const editing = !this.#editor;
    this.#editor?.close();
    this.#editorArea.hidden = !editing;
    this.#edit.ariaPressed = String(editing);
    this.root.classList.toggle("editing", editing);
    const host = {
      board: this.#board,
      text: () => this.#history.text,
      change: (text: string, change: Change) => this.#change(text, change),
      fail: (error: unknown) => this.#status.fail(error),
    };
    this.#editor = editing ? make(this.#editorArea, host) : undefined;
    if (editing) this.#revealBoard(true);
  }

  async #share(): Promise<void> {
    const [open] = await Promise.all([need<(board: HTMLElement, page: Page) => void>("share"), this.#board.ready]);
    open(this.#board, this.page);
  }

  /** Ours in the text box too: its own undo is lost whenever the picture changes the text. */
  #key(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const elsewhere = !this.root.isConnected || (event.target as Element).closest?.("dialog");
    if (elsewhere || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    this.#travel(key === "y" || event.shiftKey ? 1 : -1);
  }
}

export const makeWatch = (root: HTMLElement, page: Page): PageView => new Watch(root, page);
