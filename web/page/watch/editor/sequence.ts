// Tools for a sequence of blocks: pick, turn, click a column.
import { engine } from "../../../engine/client";
import { button, h } from "../../../lib/dom";
import { LAST } from "../../../lib/options";
import { Store } from "../../../lib/store";
import { addCursor } from "../../../player/cursor";
import { miniature } from "../../../player/miniature";
import { TURN } from "../../../player/move-icons";
import type { Painter } from "../../../player/painter";
import type { Source } from "../../../player/source";
import { current, type State } from "../state";
import type { MakeTools } from "./host";
import { palette, SHAPES } from "./palette";

/** The block that is about to be dropped, and the column that it is over. */
interface Hand {
  shape: string;
  turns: number;
  column?: number;
}

export const sequenceTools: MakeTools = ({ model, board, submit }, signal) => {
  const { surface } = board;
  const shapes = palette((shape) => hand.set({ shape, turns: 0 }));
  const hand: Store<Hand> = new Store<Hand>({ shape: "T", turns: 0 }, ({ shape, turns }, before) => {
    surface.redraw();
    if (shapes.querySelector("[aria-pressed]") && shape === before.shape && turns === before.turns) return;
    for (const each of shapes.querySelectorAll("button")) {
      each.ariaPressed = String(each.value === shape);
      each.replaceChildren(miniature(SHAPES[each.value]?.[each.value === shape ? turns : 0] ?? []));
    }
  });
  hand.set();

  const where = () => ({ format: board.shown?.format ?? "", case: model.state.entry.case });
  /** The gesture of the block that was dropped last, whose fall is to be played. */
  let dropping: symbol | undefined;
  function drop(column: number): void {
    const block = { ...where(), ...hand.state, column };
    dropping = Symbol();
    submit({
      gesture: dropping,
      apply: (text, asking) => engine.call("edit.add_block", { text, ...block }, asking),
    });
  }
  function remove(): void {
    const from = where();
    submit({
      gesture: Symbol(),
      apply: (text, asking) => engine.call("edit.remove_block", { text, ...from }, asking),
    });
  }

  addCursor(surface, {
    label: "edit.sequence-cursor",
    signal,
    rows: () => [-(surface.layout?.sky ?? 0), (surface.layout?.height ?? 1) - 1],
    describe: () => ({ key: "edit.shape", args: { name: hand.state.shape } }),
    hover: (cell) => hand.set({ column: cell?.[1] }),
    pick: ([, column], first) => first && drop(column),
  });
  const ghost = (painter: Painter) => {
    const { shape, turns, column } = hand.state;
    if (column === undefined) return;
    const { width, sky } = painter.geometry.layout;
    const rows = SHAPES[shape]?.[turns] ?? [];
    const left = Math.min(column, width - (rows[0]?.length ?? 0));
    if (left < 0) return;
    for (const [r, row] of rows.entries()) {
      for (const [c, mark] of [...row].entries())
        if (mark !== ".") painter.fill([r - sky, left + c], painter.colours.piece, 0.35);
    }
  };
  surface.overlay(ghost, signal);

  /** A new input is shown with all its blocks down, or with the one just dropped on its way. */
  let arrived: Source | undefined;
  function render(state: State): void {
    const { source, steps } = current(state) ?? {};
    if (!source || !steps || source === arrived) return;
    arrived = source;
    // There is none if the game had ended before the block.
    const start = state.change.gesture === dropping && !state.edits.length ? steps.starts[steps.blocks - 1] : undefined;
    if (start === undefined) board.step = LAST;
    else
      board.seek(start).then(
        () => board.source === source && board.play(),
        () => {},
      );
  }

  const turn = button("edit.turn", () => hand.set({ turns: (hand.state.turns + 1) % 4 }), TURN);
  const node = h(
    "div",
    { class: "sequence-tools" },
    shapes,
    h("div", { class: "row" }, turn, button("edit.remove", remove)),
    h("p", { class: "hint", say: "edit.sequence-hint" }),
  );
  board.pause();
  return { node, render };
};
