// Drawing answers, on the element's canvas or on a still one.
import { type Cell, measure, Pen, paintBlock, paintBoard } from "../core";
import { coloursOf } from "../player/pen";
import type { Question, Sketch } from "./exercise";

/** Cells that answer a question, in the look of what it asks for. A filled cell still shows beneath. */
export function paintCells(pen: Pen, kind: Question["kind"], cells: Cell[]): void {
  for (const cell of cells) {
    if (kind === "blue") pen.blue(cell);
    else if (kind === "orange") pen.orange(cell);
    else {
      pen.fill(cell, pen.colours.piece, 0.3);
      paintDisc(pen, cell, 0.11, pen.colours.ink);
    }
  }
  if (kind !== "blue" && kind !== "orange") pen.outline(cells, pen.colours.ink);
}

/** A whole picture, on a canvas of that many CSS pixels. The canvas must be in the document, for its colours. */
export function paintStill(
  canvas: HTMLCanvasElement,
  kind: Question["kind"],
  { layout, frame, marks, cells, wrong }: Sketch,
  [width, height]: [number, number],
  ratio: number,
): void {
  Object.assign(canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
  const context = canvas.getContext("2d");
  if (!context || !width || !height) return;
  const pen = new Pen(context, measure(layout, canvas.width, canvas.height, ratio), coloursOf(canvas));
  paintBoard(pen, frame.board);
  paintBlock(pen, frame, marks);
  paintCells(pen, kind, cells);
  for (const cell of wrong) paintFault(pen, cell);
}

/** A cross on a disc, so that it shows on any cell. */
function paintFault(pen: Pen, [row, column]: Cell): void {
  const { context, colours } = pen;
  paintDisc(pen, [row, column], 0.42, colours.paper);
  paintDisc(pen, [row, column], 0.36, colours.ink);
  context.beginPath();
  for (const lean of [-0.16, 0.16]) {
    context.moveTo(...pen.at([row + 0.34, column + 0.5 + lean]));
    context.lineTo(...pen.at([row + 0.66, column + 0.5 - lean]));
  }
  Object.assign(context, { strokeStyle: colours.paper, lineWidth: pen.geometry.size / 10, lineCap: "round" });
  context.stroke();
}

function paintDisc(pen: Pen, [row, column]: Cell, radius: number, colour: string): void {
  const { context } = pen;
  context.fillStyle = colour;
  context.beginPath();
  context.arc(...pen.at([row + 0.5, column + 0.5]), radius * pen.geometry.size, 0, 7);
  context.fill();
}
