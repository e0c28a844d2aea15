// The cells that the learner has marked on the board.
import { type Cell, h, type Message, type Pen, say, tell, type View } from "../core";
import { addCursor } from "../player/cursor";
import type { Question } from "./exercise";
import { paintCells } from "./sketch";

export class Picker {
  readonly surface: HTMLElement;
  readonly #cells = new Map<string, Cell>();
  readonly #text = h("div", { class: "unseen" });
  /** Whether the drag under way marks or unmarks. */
  #marking = true;

  constructor(
    private readonly view: View,
    private readonly question: Question,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    const { canvas } = view;
    const { sky, height } = question.layout;
    const overlay = (pen: Pen) => paintCells(pen, question.kind, this.cells);
    canvas.overlays.add(overlay);
    signal.addEventListener("abort", () => {
      canvas.overlays.delete(overlay);
      this.#text.remove();
    });
    this.surface = addCursor(view, {
      label: "predict.cursor",
      pick: (cell, first) => this.#pick(cell, first),
      describe: (cell) => this.#describe(cell),
      rows: () => [-sky, height],
      start: question.cursor,
      signal,
    });
    this.surface.after(this.#text);
  }

  get cells(): Cell[] {
    return [...this.#cells.values()];
  }

  clear(): void {
    this.#cells.clear();
    this.#show();
  }

  #pick(cell: Cell, first: boolean): void {
    if (first) this.#marking = !this.#cells.has(String(cell));
    if (this.#marking) this.#cells.set(String(cell), cell);
    else this.#cells.delete(String(cell));
    this.#show();
  }

  #show(): void {
    const { origin } = this.question.layout;
    const cells = this.cells.map(([r, c]) => `(${r + origin}, ${c + origin})`).join(", ");
    tell(this.#text, cells ? { key: "predict.marked", args: { cells } } : null);
    this.view.canvas.refresh();
    this.changed();
  }

  #describe(cell: Cell): Message | string {
    const { frame, layout } = this.question;
    const [row, column] = cell;
    let content = (frame.board[row]?.[column] ?? ".") === "." ? "empty" : "filled";
    if (row === layout.height) content = "sentinel";
    if (frame.piece.some((own) => String(own) === String(cell))) content = "block";
    const key = `predict.cell-${content}`;
    if (!this.#cells.has(String(cell))) return key;
    return { key: "predict.cell-marked", args: { content: say(key, this.view.language) } };
  }
}
