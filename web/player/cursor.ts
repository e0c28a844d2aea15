// Picking cells on the board, by pointer or by keyboard, for scripts that edit or ask questions.
import { type Cell, h, type Message, type Pen, say, sheet, tell, type View } from "../core";

export interface CursorOptions {
  /** The key of its accessible name, which should say what the keys do. */
  label: string;
  /** A press or Space (`first`), and each further cell that a drag or Shift+arrow enters. */
  pick(cell: Cell, first: boolean): void;
  /** The cell under the pointer or the keyboard's cursor, if any. */
  hover?(cell?: Cell): void;
  /** What is in a cell, for screen readers. */
  describe(cell: Cell): Message | string;
  /** The first and last row within reach; the board's own by default. */
  rows?: () => [number, number];
  start?: Cell;
  /** Aborting removes the cursor. */
  signal: AbortSignal;
}

const ARROWS: Record<string, Cell> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const styles = sheet(".cursor{position:absolute;inset:0;border-radius:6px;cursor:pointer;touch-action:pinch-zoom}");

/** Lays a focusable surface over the board, and returns it. */
export function addCursor(view: View, options: CursorOptions): HTMLElement {
  const { canvas } = view;
  const spoken = h("div", { class: "unseen", "aria-live": "polite" });
  const surface = h("div", { class: "cursor", tabindex: 0, role: "application", label: options.label }, spoken);
  surface.ariaLabel = say(options.label, view.language);
  let at: Cell = options.start ?? [0, 0];
  let byKeys = false;
  let dragged: Cell | undefined;

  const clamped = ([row, column]: Cell): Cell => {
    const { height = 1, width = 1 } = view.layout ?? {};
    const [top, bottom] = options.rows?.() ?? [0, height - 1];
    return [Math.max(top, Math.min(row, bottom)), Math.max(0, Math.min(column, width - 1))];
  };
  const within = (cell?: Cell) => (cell && String(clamped(cell)) === String(cell) ? cell : undefined);
  const announce = () => {
    const origin = view.layout?.origin ?? 0;
    const args = { row: at[0] + origin, column: at[1] + origin, content: say(options.describe(at), view.language) };
    tell(spoken, { key: "text.cursor", args });
  };
  const show = (keys: boolean, cell?: Cell) => {
    byKeys = keys;
    options.hover?.(cell);
    canvas.refresh();
  };
  const overlay = (pen: Pen) => {
    if (!byKeys) return;
    pen.fill(at, pen.colours.ink, 0.15);
    pen.outline([at], pen.colours.ink);
    announce(); // here, so that it follows what a pick has changed
  };

  surface.onpointerdown = (event) => {
    dragged = event.button ? undefined : within(canvas.cellAt(event));
    if (!dragged) return;
    surface.setPointerCapture(event.pointerId);
    at = dragged;
    show(false, at);
    options.pick(at, true);
  };
  surface.onpointermove = (event) => {
    const cell = canvas.cellAt(event);
    if (!dragged || !cell) return show(false, within(cell));
    // A quick drag skips cells; visit those between.
    for (const to = clamped(cell); String(dragged) !== String(to); ) {
      dragged = at = [dragged[0] + Math.sign(to[0] - dragged[0]), dragged[1] + Math.sign(to[1] - dragged[1])];
      options.pick(at, false);
    }
  };
  surface.onpointerup = surface.onpointercancel = () => {
    dragged = undefined;
  };
  surface.onpointerleave = surface.onblur = () => show(false);
  surface.onfocus = () => {
    at = clamped(at);
    if (surface.matches(":focus-visible")) show(true, at);
  };
  surface.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || /^( |Enter)$/.test(event.key))) return;
    event.preventDefault();
    event.stopPropagation();
    if (arrow) at = clamped([at[0] + arrow[0], at[1] + arrow[1]]);
    if (!arrow || event.shiftKey) options.pick(at, !arrow);
    show(true, at);
  };

  if (!view.shadow.adoptedStyleSheets.includes(styles)) view.shadow.adoptedStyleSheets.push(styles);
  canvas.node.after(surface);
  canvas.overlays.add(overlay);
  options.signal.addEventListener("abort", () => {
    surface.remove();
    canvas.overlays.delete(overlay);
    canvas.refresh();
  });
  return surface;
}
