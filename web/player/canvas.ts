// The canvas: keeps it sharp, and animates from one frame to the next.
import { h } from "../dom";
import { measure } from "./geometry";
import { coloursOf, Pen } from "./pen";
import { paintBlock, paintBoard, rowCells } from "./picture";
import type { Cell, Frame, Layout } from "./reel";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const FLASH = 330;

export class BoardCanvas {
  readonly node = h("canvas", { "aria-hidden": "true" });
  /** Whether the blue and orange cells are drawn. */
  marks = true;
  /** Cells that the host page wants outlined. */
  outline: Cell[] = [];
  /** Drawn over each frame; call `refresh` after a change. */
  readonly overlays = new Set<(pen: Pen) => void>();
  pen?: Pen;
  #frame?: Frame;
  #layout?: Layout;
  #motion?: { from: Frame; began: number; lasts: number };
  #request = 0;
  #measured = "";
  /** The board layer, drawn once for each board: a large one has ten thousand cells. */
  #layer = h("canvas");
  #layerHolds?: string[];

  /** A `glide` above 0 is how many milliseconds the change may take. */
  show(frame: Frame | undefined, layout: Layout | undefined, glide = 0): void {
    const from = this.#frame;
    const relaid = JSON.stringify(layout) !== JSON.stringify(this.#layout);
    if (from === frame && !relaid) return;
    this.#frame = frame;
    this.#layout = layout;
    const lasts = frame?.kind === "clear" && glide > 100 ? FLASH : glide;
    this.#motion = from && glide && !stillness.matches ? { from, began: performance.now(), lasts } : undefined;
    if (relaid) this.remeasure();
    else this.refresh();
  }

  /** After a change of size, screen density or colours. */
  remeasure(): void {
    const { node } = this;
    const ratio = Math.min(4, matchMedia("print").matches ? 3 : devicePixelRatio);
    const context = node.getContext("2d");
    // Layout sizes, not the bounding box: a slide deck scales its slides.
    const scale = ratio * Math.max(1, node.getBoundingClientRect().width / (node.clientWidth || 1) - 0.01);
    const [width, height] = [Math.round(node.clientWidth * scale), Math.round(node.clientHeight * scale)];
    const [layout, colours] = [this.#layout, coloursOf(node)];
    // Hosts restyle themselves often, and seldom in a way that matters here.
    const measured = JSON.stringify([width, height, scale, layout, colours]);
    if (measured !== this.#measured) {
      for (const canvas of [node, this.#layer]) Object.assign(canvas, { width, height });
      this.#layerHolds = undefined;
      const drawable = context && layout && width && height;
      this.pen = drawable ? new Pen(context, measure(layout, width, height, scale), colours) : undefined;
    }
    this.#measured = measured;
    this.refresh();
  }

  readonly refresh = (): void => {
    cancelAnimationFrame(this.#request);
    const { pen } = this;
    const frame = this.#frame;
    if (!pen || !frame) return;
    const motion = this.#motion;
    const done = motion ? Math.min(1, (performance.now() - motion.began) / motion.lasts) : 1;
    const from = done < 1 ? motion?.from : undefined;
    if (from) this.#request = requestAnimationFrame(this.refresh);

    if (from?.kind === "lock" && frame.kind === "clear") {
      this.#paintLayer(pen, from.board);
      const strength = Math.abs(Math.sin(done * 1.5 * Math.PI));
      for (const cell of rowCells(frame.full, pen.geometry.layout.width)) pen.fill(cell, pen.colours.field, strength);
      return;
    }
    this.#paintLayer(pen, frame.board);
    const left = (1 - done) ** 2;
    const [was, is] = from?.number === frame.number ? [from.box, frame.box] : [];
    paintBlock(pen, frame, this.marks, was && is ? [(was[0] - is[0]) * left, (was[1] - is[1]) * left] : [0, 0]);
    pen.outline(this.outline, pen.colours.ink, true);
    for (const overlay of this.overlays) overlay(pen);
  };

  /** The cell under a pointer. It may lie outside the board. */
  cellAt({ clientX, clientY }: { clientX: number; clientY: number }): Cell | undefined {
    const corner = this.cellRect([0, 0]);
    if (!corner) return undefined;
    return [Math.floor((clientY - corner.y) / corner.height), Math.floor((clientX - corner.x) / corner.width)];
  }

  /** Where a cell is in the viewport. */
  cellRect([row, column]: Cell): DOMRect | undefined {
    if (!this.pen) return undefined;
    const { x, y, size, width } = this.pen.geometry;
    const box = this.node.getBoundingClientRect();
    const scale = box.width / width;
    const side = size * scale;
    return new DOMRect(box.x + x * scale + column * side, box.y + y * scale + row * side, side, side);
  }

  #paintLayer(pen: Pen, board: string[]): void {
    const context = this.#layer.getContext("2d");
    if (context && board !== this.#layerHolds && String(board) !== String(this.#layerHolds)) {
      paintBoard(new Pen(context, pen.geometry, pen.colours), board);
    }
    this.#layerHolds = board;
    pen.context.clearRect(0, 0, this.node.width, this.node.height);
    pen.context.drawImage(this.#layer, 0, 0);
  }
}
