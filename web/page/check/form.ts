// The card where a program is given: the editor, its language and problem, and the buttons. All of it is kept.
import { button, decodeFile, explain, Failure, h, type Message, tell } from "../../core";
import { openButton } from "../file-opener";
import { recall, remember } from "../storage";
import { cliCommand } from "./by-hand";
import { Editor } from "./editor";
import example from "./example.py?text";
import { guess, LANGUAGES, type ProgrammingLanguage } from "./languages";

const FORMATS = ["ccf", "nthu"];
const MOST_MEGABYTES = 1;
/** In milliseconds, without typing. */
const PAUSE = 2000;

interface Listeners {
  check(): void;
  stop(): void;
  /** Another problem has been chosen. */
  format(): void;
  edited(): void;
}

export class Form {
  readonly editor = new Editor(recall("check.program") ?? "", (pasted) => this.#edited(pasted));
  readonly node: HTMLElement;
  readonly #languages = choice(
    "check.language",
    LANGUAGES.map(({ id, name }) => [id, name]),
  );
  readonly #formats = choice(
    "check.format",
    FORMATS.map((format) => [format, { key: `format.${format}` }]),
  );
  readonly #thorough = h("input", { type: "checkbox", role: "switch" });
  readonly #panel = h("div", { class: "panel" });
  readonly #problem = h("p", { class: "problem", role: "alert" });
  readonly #example = button("check.example", () => this.#tryExample());
  readonly #check: HTMLElement;
  readonly #stop: HTMLElement;
  #pause = 0;

  constructor(private readonly listeners: Listeners) {
    this.#check = Object.assign(button("check.check", listeners.check), { className: "primary" });
    this.#stop = Object.assign(button("check.stop", listeners.stop), { hidden: true });
    this.#languages.addEventListener("change", () => this.#use(this.language));
    this.#formats.addEventListener("change", listeners.format);
    this.#formats.addEventListener("change", () => this.#showPanel());
    this.#thorough.checked = recall("check.thorough") === "true";
    this.#thorough.onchange = () => remember("check.thorough", String(this.#thorough.checked));
    const open = openButton((file) => this.open(file));
    const words = [h("span", { say: "check.thorough" }), " ", h("span", { class: "hint", say: "check.thorough-hint" })];
    const thorough = h("label", { class: "row" }, this.#thorough, h("span", {}, ...words));
    this.node = h(
      "div",
      { class: "card form" },
      h("div", { class: "row" }, h("h2", { say: "check.program" }), this.#example, ...open),
      h("div", { class: "row choices" }, this.#formats, this.#languages),
      this.editor.node,
      h("p", { class: "hint keys", id: "check-keys", say: "check.keys" }),
      this.#panel,
      this.#problem,
      h("div", { class: "row actions" }, this.#check, this.#stop, thorough),
    );
    this.#example.hidden = Boolean(this.editor.text.trim());
    this.#use(this.language);
  }

  get language(): ProgrammingLanguage {
    return LANGUAGES.find(({ id }) => id === this.#languages.value) ?? LANGUAGES[0];
  }

  get format(): string {
    return this.#formats.value;
  }

  get thorough(): boolean {
    return this.#thorough.checked;
  }

  set running(running: boolean) {
    if (!running && document.activeElement === this.#stop) this.#check.focus({ preventScroll: true });
    this.#stop.hidden = !running;
  }

  /** Lets the runner get ready for the program as it stands. */
  warm(): void {
    clearTimeout(this.#pause);
    this.language.runner?.warm?.(this.editor.text);
  }

  complain(message: Message | string | null): void {
    tell(this.#problem, message);
  }

  async open(file?: File): Promise<void> {
    if (!file) return;
    try {
      if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Failure("check.file-too-large", { limit: MOST_MEGABYTES });
      const text = await decodeFile(file);
      if (text.includes("\0")) throw new Failure("check.file-not-text");
      this.editor.text = text;
      this.#use(guess(this.language, text, file.name));
    } catch (error) {
      this.complain(error instanceof DOMException ? "watch.unreadable-file" : explain(error));
    }
  }

  #edited(pasted: boolean): void {
    const { text } = this.editor;
    remember("check.program", text);
    this.listeners.edited();
    this.complain(null);
    this.#example.hidden = Boolean(text.trim());
    const language = pasted ? guess(this.language, text) : this.language;
    clearTimeout(this.#pause);
    if (language !== this.language) this.#use(language);
    else if (pasted) this.warm();
    else this.#pause = window.setTimeout(() => this.warm(), PAUSE);
  }

  #use(language: ProgrammingLanguage): void {
    choose(this.#languages, language.id);
    this.editor.highlight(language.highlighting());
    this.#showPanel();
    this.warm();
  }

  #showPanel(): void {
    this.#panel.replaceChildren(this.language.panel?.((file) => cliCommand(this.format, file)) ?? "");
  }

  #tryExample(): void {
    choose(this.#formats, "ccf");
    this.listeners.format();
    this.editor.text = example;
    this.#check.focus();
  }
}

/** A list whose choice is kept under `key`, which is also the key of its label. */
function choice(key: string, options: [value: string, name: string | Message][]): HTMLSelectElement {
  const list = h("select", { name: key, label: key });
  for (const [value, name] of options) {
    const selected = value === recall(key);
    list.append(
      typeof name === "string" ? h("option", { value, selected }, name) : h("option", { value, selected, say: name }),
    );
  }
  list.addEventListener("change", () => choose(list, list.value));
  return list;
}

function choose(list: HTMLSelectElement, value: string): void {
  list.value = value;
  remember(list.name, value);
}
