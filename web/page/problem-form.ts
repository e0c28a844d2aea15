// The list of problems, the chosen one's settings, and the sentence that says its rules. Watch and Check both have one.
import { button, h } from "../lib/dom";
import { type Format, isVariant, type Problem, readFormat, type Setting, writeFormat } from "../lib/formats";
import { type Message, tell } from "../lib/messages";
import data from "./problem-form.data.py";

/** The rules that some switches give, and the switches that make no difference to them. */
interface Variant {
  sentence: Message;
  idle: string[];
}

/** By problem, then by its switches' values in order, such as "10". */
type Variants = Record<string, Record<string, Variant>>;

type Typed = Record<string, number | string>;

function variantOf({ name, settings }: Problem, values: Typed): Variant | undefined {
  const switches = settings.filter(({ range }) => !range).map(({ name }) => Number(values[name] === 1));
  return (data as Variants)[name]?.[switches.join("")];
}

export class ProblemForm {
  readonly node: HTMLElement;
  /** Stands in the list for a name that is not in it. */
  readonly #unknown = h("option", { disabled: true });
  readonly #fields = h("span");
  readonly #reset: HTMLElement;
  readonly #settings: HTMLFieldSetElement;
  readonly #sentence = h("p", { class: "hint rules", "aria-live": "polite" });
  #inputs = new Map<Setting, HTMLInputElement>();
  #format?: Format;
  #drawn?: string;

  /**
   * `list` may hold options of its own. `choose` is given such an option, or a format, which may have a bad setting.
   * `more` goes beside the list and beside Reset.
   */
  constructor(
    private readonly list: HTMLSelectElement,
    private readonly names: string[],
    private readonly choose: (format: string, how: "list" | "settings") => void,
    more: { list?: HTMLElement; button?: HTMLElement } = {},
  ) {
    list.append(...names.map((value) => h("option", { value, say: `format.${value}` })));
    list.onchange = () => choose(list.value, "list");
    this.#reset = button("settings.reset", () => {
      list.focus(); // this button is about to go
      choose(this.#format?.problem.name ?? "", "settings");
    });
    this.#settings = h(
      "fieldset",
      { label: "settings.title" },
      this.#fields,
      h("span", { class: "row" }, this.#reset, more.button),
    );
    this.node = h("div", { class: "problem-form" }, list, more.list, this.#settings, this.#sentence);
  }

  /** With no `chosen` format, the settings are those of the `detected` one. `old` says that it no longer holds. */
  render(chosen: string | undefined, detected?: string, old = false): void {
    const text = chosen ?? detected;
    const read = readFormat(text);
    const format = read && this.names.includes(read.problem.name) ? read : undefined;
    const listed = chosen === undefined ? "" : (format?.problem.name ?? chosen);
    if (chosen === undefined || format) this.#unknown.remove();
    else if (!this.#unknown.parentNode || this.#unknown.value !== chosen) {
      this.list.append(Object.assign(this.#unknown, { value: chosen, text: chosen }));
    }
    if (this.list.value !== listed) this.list.value = listed;
    this.node.classList.toggle("old", old);
    this.#settings.disabled = old;
    this.#settings.hidden = !format;
    // Drawing again would take back a number that is half typed.
    if (text !== this.#drawn) this.#draw(format, isVariant(text));
    this.#drawn = text;
  }

  #draw(format: Format | undefined, changed: boolean): void {
    if (format?.problem !== this.#format?.problem) this.#build(format?.problem.settings ?? []);
    this.#format = format;
    this.#reset.hidden = !changed;
    const variant = format && variantOf(format.problem, format.values);
    const sentence = format?.spec && variant?.sentence;
    tell(this.#sentence, sentence ? { key: sentence.key, args: { ...sentence.args, ...format.values } } : null);
    for (const [{ name, range, usual }, input] of this.#inputs) {
      const value = format?.values[name] ?? usual;
      if (range) {
        if (input.valueAsNumber !== value && !Number.isNaN(value)) input.valueAsNumber = value;
        else if (Number.isNaN(value) && input.validity.valid) input.value = "";
        input.ariaInvalid = String(!input.validity.valid);
      } else input.checked = value === 1;
      (input.parentElement as HTMLElement).hidden = Boolean(variant?.idle.includes(name));
    }
  }

  #build(settings: Setting[]): void {
    this.#inputs = new Map();
    const labels = settings.map((setting) => {
      const { name, range } = setting;
      const kind = range ? { type: "number", min: range[0], max: range[1], required: true } : { type: "checkbox" };
      const input = h("input", { name, ...kind, onchange: () => this.#apply() });
      // A good number counts at once. A bad one may be half of a good one, so it counts when the field is left.
      if (range) input.oninput = () => input.validity.valid && this.#apply();
      this.#inputs.set(setting, input);
      const words = h("span", { say: `settings.${name}` });
      return h("label", {}, ...(range ? [words, input] : [input, words]));
    });
    this.#fields.replaceChildren(...labels);
  }

  #apply(): void {
    if (!this.#format) return;
    const { problem } = this.#format;
    const values: Typed = {};
    for (const [{ name, range }, input] of this.#inputs) {
      values[name] = !range ? Number(input.checked) : input.validity.valid ? input.valueAsNumber : input.value;
    }
    for (const name of variantOf(problem, values)?.idle ?? []) delete values[name];
    const format = writeFormat(problem, values);
    if (format !== this.#drawn) this.choose(format, "settings");
  }
}
