// Draws a frame in two layers: the board, which seldom changes, and the block over it.
import type { Pen } from "./pen";
import type { Cell, Frame } from "./reel";

export function paintBoard(pen: Pen, board: string[]): void {
  const { context, colours, hair } = pen;
  const { layout, size, ratio, x, y } = pen.geometry;
  const { height, width, origin } = layout;
  context.fillStyle = colours.paper;
  context.fillRect(0, 0, pen.geometry.width, pen.geometry.height);
  context.fillStyle = colours.grid;
  context.fillRect(x - hair, y - hair, width * size + 2 * hair, (height + 1) * size + 2 * hair);
  for (let r = 0; r <= height; r++) {
    for (let c = 0; c < width; c++) {
      const mark = board[r]?.[c] ?? ".";
      if (mark === ".") pen.fill([r, c], colours.field);
      else pen.solid([r, c], mark, colours.settled);
    }
  }
  paintSentinel(pen);

  const every = [1, 2, 5, 10, 20, 50].find((gap) => gap * size >= (width > 10 ? 17 : 12) * ratio) ?? 100;
  for (let r = 0; r <= height; r++) {
    if ((r + origin) % every) continue;
    pen.text(String(r + origin), x - 6 * ratio, y + (r + 0.5) * size, colours.faint, 11, "right");
  }
  for (let c = 0; c < width; c++) {
    if ((c + origin) % every) continue;
    pen.text(String(c + origin), x + (c + 0.5) * size, y - 10 * ratio, colours.faint);
  }
}

function paintSentinel(pen: Pen): void {
  const { context, colours, hair } = pen;
  const { layout, size, ratio } = pen.geometry;
  const [x, y] = pen.at([layout.height, 0]);
  const width = layout.width * size + hair;
  context.save();
  context.beginPath();
  context.rect(x, y, width, size + hair);
  context.clip();
  context.beginPath();
  for (let from = x - size; from < x + width; from += Math.max(size / 3, 4 * ratio)) {
    context.moveTo(from, y + size + hair);
    context.lineTo(from + size, y);
  }
  Object.assign(context, { strokeStyle: colours.settled, lineWidth: 1.5 * hair });
  context.stroke();
  context.fillStyle = colours.faint;
  context.fillRect(x, y, width, Math.min(2 * hair, size / 2));
  context.restore();
}

/** `offset` is how far, in cells, the block still is from where the frame puts it. */
export function paintBlock(pen: Pen, frame: Frame, marks = true, offset: Cell = [0, 0]): void {
  const { colours } = pen;
  const { layout } = pen.geometry;
  const moved = ([r, c]: Cell): Cell => [r + offset[0], c + offset[1]];
  const arrived = Math.hypot(...offset) < 0.15;

  for (const cell of frame.placed) pen.solid(cell, frame.letter, colours.piece);
  if (frame.kind === "lock") pen.outline(rowCells(frame.full, layout.width), colours.ink);
  if (layout.boxed && frame.box) paintBox(pen, frame.box, offset);
  for (const cell of frame.piece) pen.solid(moved(cell), frame.letter, colours.piece);
  if (frame.kind === "end") pen.outline(frame.piece, colours.ink, true);
  if (!marks) return;
  const hits = new Set(arrived ? frame.hits.map(String) : []);
  for (const cell of frame.blue) pen.blue(moved(cell));
  for (const cell of frame.orange) pen.orange(moved(cell), hits.has(String(cell)));
}

export function rowCells(rows: number[], width: number): Cell[] {
  return rows.flatMap((r) => Array.from({ length: width }, (_, c): Cell => [r, c]));
}

/** The pattern's box, and its `shift` above the column that it starts in. */
function paintBox(pen: Pen, [top, left, height, width]: NonNullable<Frame["box"]>, [down, across]: Cell): void {
  const { context, colours, hair } = pen;
  const { size, ratio, y, layout } = pen.geometry;
  const [boxX, boxY] = pen.at([top + down, left + across]);
  const edge = hair / 2;
  context.save();
  Object.assign(context, { fillStyle: colours.ink, strokeStyle: colours.ink, lineWidth: hair, globalAlpha: 0.06 });
  context.fillRect(boxX, boxY, width * size, height * size);
  context.globalAlpha = 0.8;
  context.setLineDash([4 * hair, 3 * hair]);
  context.strokeRect(boxX + edge, boxY + edge, width * size, height * size);
  context.restore();

  if (size < 11 * ratio) return; // there is no room for it
  const shift = String(left + layout.origin);
  const middle = pen.at([0, left + 0.5])[0];
  context.fillStyle = colours.ink;
  context.beginPath();
  context.arc(middle, y - 10.5 * ratio, 8 * ratio, 0, 7);
  context.fill();
  pen.text(shift, middle, y - 10 * ratio, colours.paper);
  if (y > 33 * ratio) pen.text(`shift = ${shift}`, middle, y - 27 * ratio, colours.ink, 12);
}
