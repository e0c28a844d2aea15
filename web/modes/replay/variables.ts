// The program's variables, with those that have just changed marked.
import type { Traced } from "../../engine/bridge";
import { h } from "../../lib/dom";

type Variable = Traced["variables"][number];

/** In characters: a name and a value that are longer get a row to themselves. */
const NARROW = 11;

export class Variables {
  readonly node: HTMLElement;
  readonly #list = h("ul");
  /** Each one's longest value, in the order in which they first appear, so that they keep their places. */
  readonly #longest = new Map<string, string>();

  /** `moments` are the variables of every step and part. The fullest of them sets the height. */
  constructor(moments: Variable[][]) {
    let fullest: Variable[] = [];
    for (const [name, value] of moments.flat()) {
      if (value.length >= (this.#longest.get(name) ?? "").length) this.#longest.set(name, value);
    }
    const size = (variables: Variable[]) => variables.reduce((sum, [name]) => sum + (this.#isWide(name) ? 3 : 1), 0);
    for (const variables of moments) if (size(variables) > size(fullest)) fullest = variables;
    const blanks = this.#ordered(fullest).map(([name]) =>
      h("li", { class: this.#isWide(name) && "wide", "data-text": `${name} = ${this.#longest.get(name)}` }),
    );
    const room = h("ul", { "aria-hidden": "true" }, ...blanks);
    const attributes = { class: "listing variables", tabindex: 0, role: "group", label: "replay-view.variables" };
    this.node = h("div", { ...attributes, hidden: !fullest.length }, h("div", {}, room, this.#list));
  }

  show(variables: Variable[]): void {
    this.#list.replaceChildren(
      ...this.#ordered(variables).map(([name, value, changed]) =>
        h(
          "li",
          { class: this.#isWide(name) && "wide", "data-changed": changed },
          h("span", { translate: "no" }, `${name} = ${value}`),
          changed && h("span", { class: "unseen", say: "replay-view.changed" }),
        ),
      ),
    );
  }

  #isWide(name: string): boolean {
    return `${name}${this.#longest.get(name)}`.length > NARROW;
  }

  /** The wide ones come last, so that the rows before them are full. */
  #ordered(variables: Variable[]): Variable[] {
    const names = [...this.#longest.keys()];
    const rank = ([name]: Variable) => names.indexOf(name) + (this.#isWide(name) ? names.length : 0);
    return [...variables].sort((one, other) => rank(one) - rank(other));
  }
}
