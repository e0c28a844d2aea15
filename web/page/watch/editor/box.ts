// Tools for one block in a box: paint the board and the pattern; pick, turn and slide the block.
import { button, type Cell, engine, h, InputError, type Pen, tell } from "../../../core";
import { addCursor } from "../../../player/cursor";
import { LEFT, RIGHT, TURN } from "../../../player/move-icons";
import type { Tools } from "./editor.entry";
import { palette } from "./palette";

interface Draft {
  text: string;
  pattern: string[];
  landing: Cell[];
}

export const boxTools: Tools = (area, host, shapes, signal) => {
  const { board } = host;
  const { canvas } = board.view;
  let draft: Draft | undefined;
  let waiting: object[] = [];
  let busy = false;
  let gesture = {};

  /** One request at a time, each on the text that the last one gave; changes made meanwhile go together. */
  async function send(...changes: object[]): Promise<void> {
    waiting.push(...changes);
    if (busy) return;
    busy = true;
    try {
      while (!signal.aborted && (waiting.length || draft?.text !== host.text())) {
        const [text, sent] = [host.text(), waiting];
        waiting = [];
        const edited = await engine.call<Draft>("edit.box", { text, changes: sent }).catch((error) => {
          // Text that cannot be read has been reported already.
          if (sent.length || !(error instanceof InputError)) host.fail(error);
          return { text, pattern: [], landing: [] };
        });
        if (text !== host.text()) continue;
        draft = { ...edited, text: sent.length ? edited.text : text };
        render();
        if (draft.text !== text) await host.change(draft.text, { gesture });
      }
    } finally {
      busy = false;
    }
  }
  const once = (change: object) => () => {
    gesture = {};
    send(change);
  };

  const cells = Array.from({ length: 16 }, (_, index) => {
    const [row, column] = [Math.floor(index / 4), index % 4];
    const label = { key: "edit.pattern-cell", args: { row: row + 1, column: column + 1 } };
    const onclick = () => {
      const filled = cell.ariaPressed !== "true";
      cell.ariaPressed = String(filled);
      once({ pattern: [row, column], filled })();
    };
    const cell: HTMLElement = h("button", { type: "button", label, "aria-pressed": "false", onclick });
    return cell;
  });
  const hint = h("p", { class: "hint", say: "edit.box-hint" });
  function render(): void {
    const marks = draft?.pattern.join("") ?? "";
    for (const [index, cell] of cells.entries()) cell.ariaPressed = String((marks[index] ?? ".") !== ".");
    area.classList.toggle("unreadable", !marks);
    tell(hint, marks ? "edit.box-hint" : "edit.unreadable");
    canvas.refresh();
  }

  const isBlock = (cell: Cell) => board.frame?.piece.some((own) => String(own) === String(cell));
  const isPlaced = (cell: Cell) => board.frame?.placed.some((own) => String(own) === String(cell));
  const isFilled = (cell: Cell) => board.frame?.board[cell[0]]?.[cell[1]] !== "." && !isPlaced(cell);
  let stroke: { column: number } | { filled: boolean } = { filled: true };
  const surface = addCursor(board.view, {
    label: "edit.box-cursor",
    start: [10, 4],
    signal,
    describe: (cell) => `edit.cell-${isBlock(cell) ? "block" : isFilled(cell) ? "filled" : "empty"}`,
    hover(cell) {
      surface.style.cursor = cell && isBlock(cell) ? "grab" : "";
    },
    pick(cell, first) {
      if (first) {
        gesture = {};
        stroke = isBlock(cell) ? { column: cell[1] } : { filled: !isFilled(cell) };
      }
      if ("filled" in stroke) send({ paint: cell, ...stroke });
      else if (cell[1] !== stroke.column) {
        send({ slide: cell[1] - stroke.column });
        stroke.column = cell[1];
      }
    },
  });
  const landing = (pen: Pen) => board.frame?.piece.length && pen.outline(draft?.landing ?? [], pen.colours.faint, true);
  canvas.overlays.add(landing);
  signal.addEventListener("abort", () => {
    area.classList.remove("unreadable");
    canvas.overlays.delete(landing);
    canvas.refresh();
  });

  const moves = h(
    "div",
    { class: "row" },
    button("edit.left", once({ slide: -1 }), LEFT),
    button("edit.turn", once({ turn: 1 }), TURN),
    button("edit.right", once({ slide: 1 }), RIGHT),
    button("edit.clear", once({ clear: 1 })),
  );
  area.append(
    palette(shapes, (name) => once({ pick: name })()),
    h(
      "div",
      { class: "box-tools" },
      h("div", { class: "pattern", role: "group", label: "edit.pattern" }, ...cells),
      moves,
    ),
    hint,
  );
  board.pause();
  board.step = 0; // once the block has locked, its cells look like the board's
  return send;
};
