// For detail="full": the table of low[j] and cnt[j], and the algorithm with this step's lines lit.
import { h } from "../dom";
import { need } from "../scripts";
import { tell } from "../words";
import type { Frame, Reel } from "./reel";

/** By format, then by programming language: each line, with the part of the algorithm that it belongs to. */
export type Solutions = Record<string, Record<string, [text: string, part: string][]>>;

export class Detail {
  readonly node: HTMLElement;
  readonly #rows = h("tbody");
  readonly #tabs = h("div", { class: "tabs", role: "group", label: "detail.listing" });
  readonly #listing = h("div", { class: "listing", tabindex: 0, role: "group", label: "detail.algorithm" });
  #solutions?: Solutions;
  #chosen = "";
  #built = "";
  #shown?: [Frame, Reel];

  constructor() {
    const heads = ["j", "cnt[j]", "low[j]"].map((name) => h("th", { scope: "col" }, h("code", {}, name)));
    heads.push(...["detail.looks-at", "detail.finds"].map((say) => h("th", { scope: "col", say })));
    const table = h("table", { label: "detail.table" }, h("thead", {}, h("tr", {}, ...heads)), this.#rows);
    this.node = h("div", { class: "detail" }, table, this.#tabs, this.#listing);
  }

  render(frame: Frame, reel: Reel): void {
    this.#shown = [frame, reel];
    if (!this.#solutions) {
      this.#solutions = {};
      // A course may leave the programs out; then there is just the pseudocode.
      need<Solutions>("solutions").then(
        (solutions) => {
          this.#solutions = solutions;
          this.#again();
        },
        () => {},
      );
    }
    this.#renderTable(frame);
    const programs = this.#solutions[reel.format] ?? {};
    const built = [reel.format, this.#chosen, ...Object.keys(programs)].join();
    if (built !== this.#built) this.#build(reel, programs);
    this.#built = built;
    let first: HTMLElement | undefined;
    for (const line of this.#listing.children as Iterable<HTMLElement>) {
      const lit = frame.lit.includes(line.dataset.part ?? "");
      line.classList.toggle("lit", lit);
      line.ariaCurrent = lit ? "step" : null;
      if (lit) first ??= line;
    }
    // Not scrollIntoView, which would move the host page too.
    if (first && this.#chosen) this.#listing.scrollTop = first.offsetTop - 60;
  }

  #again(): void {
    if (this.#shown) this.render(...this.#shown);
  }

  #renderTable(frame: Frame): void {
    const rows = frame.table.map(([j, low, cnt, column, value]) => {
      const finds = low === null ? "detail.skipped" : value ? "detail.filled" : "detail.empty";
      const cells = [j, cnt, low ?? "–", low === null ? "–" : `G[${low}][${column}]`];
      return h(
        "tr",
        { class: value ? "hit" : "" },
        ...cells.map((cell) => h("td", {}, `${cell}`)),
        h("td", { say: finds }),
      );
    });
    // Always four lines, so that the listing beneath holds still.
    while (rows.length < 4) rows.push(h("tr", { "aria-hidden": "true" }, h("td", { colspan: 5 }, "\xa0")));
    this.#rows.replaceChildren(...rows);
  }

  #build(reel: Reel, programs: Solutions[string]): void {
    const program = programs[this.#chosen];
    const names = ["", ...Object.keys(programs)];
    if (this.#tabs.children.length !== names.length) {
      const choose = (name: string) => () => {
        this.#chosen = name;
        this.#again();
      };
      const tabs = names.map((name) => h("button", { type: "button", value: name, onclick: choose(name) }, name));
      if (tabs[0]) tell(tabs[0], "detail.pseudocode");
      this.#tabs.replaceChildren(...tabs);
    }
    for (const tab of this.#tabs.children as Iterable<HTMLButtonElement>) {
      tab.setAttribute("aria-pressed", String(tab.value === (program ? this.#chosen : "")));
    }
    this.#listing.classList.toggle("program", Boolean(program));
    this.#listing.replaceChildren(
      ...(program?.map(([text, part]) => h("div", { "data-part": part }, text || "\n")) ??
        reel.listing.map((part) => h("div", { "data-part": part, say: `listing.${part}` }))),
    );
  }
}
