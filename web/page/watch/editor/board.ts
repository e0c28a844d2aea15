// Tools for a board with one block: paint the board and any pattern; pick, turn and slide the block.
import { engine } from "../../../engine/client";
import { button, h } from "../../../lib/dom";
import { tell } from "../../../lib/messages";
import type { Asking } from "../../../lib/query";
import { same } from "../../../lib/store";
import { addCursor } from "../../../player/cursor";
import type { Cell } from "../../../player/frames";
import { LEFT, RIGHT, TURN } from "../../../player/move-icons";
import type { Painter } from "../../../player/painter";
import type { Shown, State } from "../state";
import type { MakeTools } from "./host";
import { palette } from "./palette";

const BIN = "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13";
const UP = "M12 19V5M6 11l6-6 6 6";
const DOWN = "M12 5v14M6 13l6 6 6-6";

type Apply = (input: { text: string; format: string }, asking: Asking) => Promise<string>;

export const boardTools: MakeTools = ({ model, board, submit }, signal) => {
  const { surface } = board;
  function edit(apply: Apply, gesture: symbol = Symbol()): void {
    const { draft, steps } = model.state.shown ?? {};
    const format = (draft ?? steps)?.format ?? "";
    submit({ apply: (text, asking) => apply({ text, format }, asking), gesture });
  }
  const slide = (rows: number, columns: number) =>
    edit((input, asking) => engine.call("edit.slide", { ...input, rows, columns }, asking));
  const drag = (to: Cell, gesture: symbol) =>
    edit((input, asking) => engine.call("edit.drag", { ...input, to }, asking), gesture);
  const paint = (cell: Cell, gesture: symbol, like?: Cell) =>
    edit((input, asking) => engine.call("edit.paint", { ...input, cell, like }, asking), gesture);

  const has = (cells: Cell[] = [], cell: Cell) => cells.some((each) => same(each, cell));
  const isFilled = (cell: Cell) => board.frame?.board[cell[0]]?.[cell[1]] !== "." && !has(board.frame?.placed, cell);
  /** A filled cell under the block counts as filled, so that it can be emptied. */
  const isBlock = (cell: Cell) => has(board.frame?.piece, cell) && !isFilled(cell);
  /** A drag moves the block if it began on it, and paints if not. `held` is where the block's first cell was. */
  let stroke: { gesture: symbol; first: Cell; held?: Cell } = { gesture: Symbol(), first: [0, 0] };
  const { height = 15, width = 10 } = surface.layout ?? {};
  const cursor = addCursor(surface, {
    label: "edit.box-cursor",
    start: [Math.floor((height * 2) / 3), Math.floor((width - 1) / 2)],
    touchDrags: true,
    signal,
    describe: (cell) => `edit.cell-${isBlock(cell) ? "block" : isFilled(cell) ? "filled" : "empty"}`,
    hover(cell) {
      cursor.style.cursor = cell && isBlock(cell) ? "grab" : "";
    },
    pick(cell, first) {
      if (first) stroke = { gesture: Symbol(), first: cell, held: isBlock(cell) ? board.frame?.piece[0] : undefined };
      const { gesture, held, first: from } = stroke;
      if (!held) paint(cell, gesture, first ? undefined : from);
      else if (!first) drag([held[0] + cell[0] - from[0], held[1] + cell[1] - from[1]], gesture);
    },
  });
  const landing = (painter: Painter) =>
    board.frame?.piece.length && painter.outline(model.state.shown?.draft?.landing ?? [], painter.colours.faint, true);
  surface.overlay(landing, signal);

  const cells = Array.from({ length: 16 }, (_, index) => {
    const cell: Cell = [Math.floor(index / 4), index % 4];
    const label = { key: "edit.pattern-cell", args: { row: cell[0] + 1, column: cell[1] + 1 } };
    const onclick = () => edit((input, asking) => engine.call("edit.paint_pattern", { ...input, cell }, asking));
    return h("button", { type: "button", label, onclick });
  });
  const pattern = h("div", { class: "pattern", role: "group", label: "edit.pattern" }, ...cells);
  const upAndDown = [button("edit.up", () => slide(-1, 0), UP), button("edit.down", () => slide(1, 0), DOWN)];
  const hint = h("p", { class: "hint" });
  const node = h(
    "div",
    { class: "board-tools" },
    pattern,
    palette((shape) => edit((input, asking) => engine.call("edit.pick", { ...input, shape }, asking))),
    h(
      "div",
      { class: "moves" },
      button("edit.left", () => slide(0, -1), LEFT),
      button("edit.turn", () => edit((input, asking) => engine.call("edit.turn", input, asking)), TURN),
      button("edit.right", () => slide(0, 1), RIGHT),
      ...upAndDown,
      button("edit.clear", () => edit((input, asking) => engine.call("edit.clear", input, asking)), BIN),
    ),
    hint,
  );

  let drawn: Shown | undefined;
  function render({ shown, change }: State): void {
    if (!shown?.draft || shown.draft === drawn?.draft) return;
    const marks = shown.draft.pattern?.join("") ?? "";
    // A pattern's box starts on the top rows. A block that is drawn on the board can start anywhere.
    pattern.hidden = !marks;
    for (const each of upAndDown) each.hidden = Boolean(marks);
    tell(hint, marks ? "edit.box-hint" : "edit.picture-hint");
    for (const [index, cell] of cells.entries()) cell.ariaPressed = String((marks[index] ?? ".") !== ".");
    if (shown.source !== drawn?.source && change.by !== "address" && board.step) board.step = 0;
    drawn = shown;
    surface.redraw();
  }
  board.pause();
  return { node, render };
};
