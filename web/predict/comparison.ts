// After an answer: the right one is drawn on the board, where the drop then plays, and a wrong one beside it.
import { type Cell, h, type Message, type Pen, translate, type View } from "../core";
import type { Answer, Question, Verdict } from "./exercise";
import { paintCells, paintStill } from "./sketch";

export function compare(view: View, question: Question, verdict: Verdict, signal: AbortSignal): void {
  const { canvas, root, stage } = view;
  const { sketch, yours } = verdict;
  const still = h("canvas", { class: "yours", "aria-hidden": "true" });
  const captions = h(
    "div",
    { class: "captions" },
    h("span", { say: caption("yours", verdict.given) }),
    h("span", { say: caption("ours", verdict.answer) }),
  );
  let painted: Pen | undefined;

  const overlay = (pen: Pen) => {
    const { frame } = view;
    const asked = frame?.kind === sketch.frame.kind && String(frame.piece) === String(sketch.frame.piece);
    if (question.kind === "land") {
      if (frame?.kind === "fall") paintCells(pen, "land", sketch.cells);
      else pen.outline(sketch.cells, pen.colours.ink);
    } else if (asked) paintCells(pen, question.kind, sketch.cells);
    else if (yours && question.kind !== "count" && !frame?.piece.length) paintTrace(pen, question, sketch.cells);
    // The canvas makes a new pen for each change of size or colours.
    if (!yours || pen === painted) return;
    painted = pen;
    paintStill(still, question.kind, yours, [still.clientWidth, still.clientHeight], pen.geometry.ratio);
  };

  canvas.overlays.add(overlay);
  if (yours) {
    root.toggleAttribute("data-compared", true);
    stage.prepend(still, captions);
    translate(captions);
  }
  canvas.remeasure();
  signal.addEventListener("abort", () => {
    canvas.overlays.delete(overlay);
    root.removeAttribute("data-compared");
    for (const node of [still, captions]) node.remove();
    canvas.remeasure();
  });
}

/** Where the block was when the question was asked. It waits for the lock: two sets of marks at once would mislead. */
function paintTrace(pen: Pen, { kind, frame }: Question, cells: Cell[]): void {
  paintCells(pen, kind, cells);
  pen.outline(frame.piece, pen.colours.faint, true);
}

function caption(whose: "yours" | "ours", answer: Answer): Message | string {
  if (typeof answer === "number") return { key: `predict.${whose}-was`, args: { answer } };
  return typeof answer === "boolean" ? `predict.${whose}-${answer ? "stops" : "falls"}` : `predict.${whose}`;
}
