// Tools for a sequence of blocks: pick, turn, click a column.
import { button, engine, h, miniature, type Pen } from "../../../core";
import { addCursor } from "../../../player/cursor";
import { TURN } from "../../../player/move-icons";
import type { Tools } from "./editor.entry";
import { palette } from "./palette";

export const sequenceTools: Tools = (area, host, shapes, signal) => {
  const { board } = host;
  const { canvas } = board.view;
  const hand = { shape: "T", turns: 0 };
  const picture = () => shapes[hand.shape]?.[hand.turns] ?? [];
  let hovered: number | undefined;
  let queue = Promise.resolve();

  function send(name: string, args: object, watchIt: boolean): void {
    const edit = async () => {
      const { format, case: number } = board.reel ?? {};
      const text = await engine.call<string>(name, { text: host.text(), format, case: number, ...args });
      await host.change(text, { case: number, step: Number.MAX_SAFE_INTEGER });
      const { starts = [], blocks = 0 } = board.reel ?? {};
      const start = starts[blocks - 1]; // none if the game had ended before it
      if (!watchIt || start === undefined) return;
      await board.seek(start);
      board.play();
    };
    queue = queue.then(edit).catch(host.fail);
  }

  const shapeButtons = palette(shapes, (shape) => hold(shape, 0));
  function hold(shape: string, turns: number): void {
    Object.assign(hand, { shape, turns });
    for (const each of shapeButtons.querySelectorAll("button")) {
      each.ariaPressed = String(each.value === shape);
      each.replaceChildren(miniature(shapes[each.value]?.[each.value === shape ? turns : 0] ?? []));
    }
    canvas.refresh();
  }
  hold(hand.shape, 0);

  addCursor(board.view, {
    label: "edit.sequence-cursor",
    signal,
    rows: () => [-(board.reel?.layout.sky ?? 0), (board.reel?.layout.height ?? 1) - 1],
    describe: () => ({ key: "edit.shape", args: { name: hand.shape } }),
    hover(cell) {
      hovered = cell?.[1];
    },
    pick: ([, column], first) => first && send("edit.add_block", { ...hand, column }, true),
  });
  const ghost = (pen: Pen) => {
    if (hovered === undefined) return;
    const { width, sky } = pen.geometry.layout;
    const rows = picture();
    const left = Math.min(hovered, width - (rows[0]?.length ?? 0));
    for (const [r, row] of rows.entries()) {
      for (const [c, mark] of [...row].entries())
        if (mark !== ".") pen.fill([r - sky, left + c], pen.colours.piece, 0.35);
    }
  };
  canvas.overlays.add(ghost);
  signal.addEventListener("abort", () => canvas.overlays.delete(ghost));

  const turn = button("edit.turn", () => hold(hand.shape, (hand.turns + 1) % 4), TURN);
  const remove = button("edit.remove", () => send("edit.remove_block", {}, false));
  area.append(
    shapeButtons,
    h("div", { class: "row" }, turn, remove),
    h("p", { class: "hint", say: "edit.sequence-hint" }),
  );
  board.pause();
  board.step = Number.MAX_SAFE_INTEGER;
  return () => {};
};
