// The program's marks on the board. Their shapes are in marks.json, which Python's stills also draw.
import SHAPES from "../../../pyengine/blockfall/draw/marks.json";
import { h, icon } from "../../lib/dom";
import type { Cell, Layout } from "../../player/frames";
import type { Colours, Painter } from "../../player/painter";

export type Kind = keyof typeof SHAPES;
export type Marks = Record<Kind, Cell[]>;

/** In the order of drawing. */
export const KINDS: Kind[] = ["erases", "painted", "paints", "looks"];
/** The most rows or columns of room for cells outside the board. draw/traced.py has the same. */
const ROOM = { above: 2, beside: 2, below: 4 };

/** With room for all these cells, or else for an outer row or column to pin them to. */
export function withRoom(layout: Layout, cells: Cell[]): Layout {
  const reach = (most: number, beyond: (cell: Cell) => number) =>
    cells.reduce((far, cell) => Math.max(far, Math.min(most, beyond(cell))), 0);
  const above = reach(ROOM.above, ([row]) => -row - layout.sky);
  const beside = reach(ROOM.beside, ([, column]) => Math.max(-column, column + 1 - layout.width));
  const below = reach(ROOM.below, ([row]) => row - layout.height);
  return { ...layout, cellar: Math.max(layout.cellar, below), margin: [above, beside] };
}

/** Where a cell is drawn: in its place, or pinned to the edge of the room. */
export function placeOf([row, column]: Cell, { height, width, sky, cellar, margin = [0, 0] }: Layout): Cell {
  const within = (least: number, value: number, most: number) => Math.max(least, Math.min(value, most));
  return [within(-sky - margin[0], row, height + cellar), within(-margin[1], column, width - 1 + margin[1])];
}

/** The cells of `chosen` get a frame. */
export function paintMarks(painter: Painter, marks: Marks, chosen: Cell[]): void {
  const { layout } = painter.geometry;
  const cells = KINDS.flatMap((kind) => marks[kind]);
  const isNear = (cell: Cell) => String(placeOf(cell, layout)) === String(cell);
  paintOutside(painter, cells.filter(isNear));
  for (const kind of KINDS) for (const cell of marks[kind].filter(isNear)) paintShape(painter, cell, kind);
  const taken = new Set(cells.filter(isNear).map(String));
  for (const cell of [...chosen, ...cells].filter((cell) => !isNear(cell))) {
    const place = placeOf(cell, layout);
    if (!taken.has(String(place)) || cell === chosen[0]) paintPin(painter, cell, place);
    taken.add(String(place));
  }
  const framed = chosen.map((cell) => placeOf(cell, layout));
  painter.outline(framed, painter.colours.ink);
}

/** A dashed square for each cell that the board does not have, and the numbers of their rows and columns. */
function paintOutside(painter: Painter, cells: Cell[]): void {
  const { layout, size, ratio, x, y, left, top } = painter.geometry;
  const { faint } = painter.colours;
  const rows = new Set(cells.map(([row]) => row).filter((row) => row < 0 || row > layout.height));
  const columns = new Set(cells.map(([, column]) => column).filter((column) => column < 0 || column >= layout.width));
  for (const cell of cells) if (rows.has(cell[0]) || columns.has(cell[1])) painter.outline([cell], faint, true);
  if (size < 12 * ratio) return;
  for (const row of rows) {
    painter.text(String(row + layout.origin), left - 6 * ratio, y + (row + 0.5) * size, faint, 11, "right");
  }
  for (const column of layout.sky ? [] : columns) {
    painter.text(String(column + layout.origin), x + (column + 0.5) * size, top - 10 * ratio, faint);
  }
}

function paintShape(painter: Painter, cell: Cell, kind: Kind): void {
  const { context, colours, hair } = painter;
  const [x, y] = painter.at(cell);
  const scale = (painter.geometry.size - hair) / 100;
  context.save();
  context.transform(scale, 0, 0, scale, x + hair, y + hair);
  for (const { path, colour, stroke } of SHAPES[kind]) {
    const style = colours[colour as keyof Colours];
    Object.assign(context, { fillStyle: style, strokeStyle: style, lineWidth: stroke, lineJoin: "round" });
    context[stroke ? "stroke" : "fill"](new Path2D(path));
  }
  context.restore();
}

/** For a cell too far away: an arrow towards it, and the number of its row or column where that fits. */
function paintPin(painter: Painter, cell: Cell, place: Cell): void {
  const { layout, size, ratio } = painter.geometry;
  const { paper, ink } = painter.colours;
  const [down, across] = [Math.sign(cell[0] - place[0]), Math.sign(cell[1] - place[1])];
  const arrow = down ? (down < 0 ? "↑" : "↓") : across < 0 ? "←" : "→";
  const number = String(cell[down ? 0 : 1] + layout.origin);
  const [x, y] = painter.at(place);
  painter.fill(place, paper);
  const lines = number.length <= 3 && size >= 20 * ratio ? [number, arrow] : [arrow];
  for (const [index, line] of lines.entries()) {
    const middle = y + ((index + 0.5) * size) / lines.length + painter.hair;
    painter.text(line, x + size / 2, middle, ink, (size / ratio) * (lines.length > 1 ? 0.46 : 0.9));
  }
}

/** The mark as a small picture, for the legend and for buttons. */
export function swatch(kind: Kind): HTMLElement {
  const svg = icon("");
  const blank = svg.firstChild as SVGElement;
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.removeAttribute("class");
  svg.replaceChildren(
    ...SHAPES[kind].map(({ path, colour, stroke }) => {
      const shape = blank.cloneNode() as SVGElement;
      shape.setAttribute("d", path);
      const style = `var(--${colour})`;
      Object.assign(shape.style, stroke ? { fill: "none", stroke: style, strokeWidth: stroke } : { fill: style });
      return shape;
    }),
  );
  return h("span", { class: "swatch" }, svg);
}
