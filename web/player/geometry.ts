// Where the board lies on a canvas. All lengths are whole device pixels, which keeps lines sharp.
import type { Layout } from "./reel";

export interface Geometry {
  layout: Layout;
  /** The canvas. */
  width: number;
  height: number;
  /** Device pixels to a CSS pixel. */
  ratio: number;
  /** A cell's side, and the corner of cell (0, 0). */
  size: number;
  x: number;
  y: number;
}

const LARGEST_CELL = 52;

export function measure(layout: Layout, width: number, height: number, ratio: number): Geometry {
  const side = Math.min(24 * ratio, width / 6); // row numbers on the left, and as much on the right to keep the board centred
  // For the column numbers, and `shift` above them. A sky that is tall enough holds the numbers itself.
  const head = (layout.boxed && height > 220 * ratio ? 34 : layout.sky * 12 > layout.height ? 6 : 20) * ratio;
  const foot = 4 * ratio;
  const rows = layout.sky + layout.height + 1 + layout.cellar;
  const room = Math.min((width - 2 * side) / layout.width, (height - head - foot) / rows, LARGEST_CELL * ratio);
  // A huge board on a small screen gets all the room there is, rather than sharp lines.
  const size = room >= 4 ? Math.floor(room) : Math.max(room, 0.1);
  const x = Math.round((width - size * layout.width) / 2);
  const y = Math.round(head + (height - head - foot - size * rows) / 2 + size * layout.sky);
  return { layout, width, height, ratio, size, x, y };
}
