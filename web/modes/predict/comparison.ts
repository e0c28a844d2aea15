// After an answer: the right one is drawn on the board, where the drop then plays, and a wrong one beside it.
import type { AskedQuestion, Feedback } from "../../engine/bridge";
import { h } from "../../lib/dom";
import type { Message } from "../../lib/messages";
import { same } from "../../lib/store";
import { BoardCanvas } from "../../player/canvas";
import type { Frame } from "../../player/frames";
import type { Painter } from "../../player/painter";
import type { View } from "../../player/view";
import { paintAnswer, paintCells } from "./paint";
import type { Answer } from "./quiz";

export function compare(view: View, question: AskedQuestion, feedback: Feedback, signal: AbortSignal): void {
  const { yours } = feedback;
  view.overlay((painter) => paintRightAnswer(painter, view, question, feedback), signal);
  if (!yours) return;
  const canvas = new BoardCanvas();
  const captions = [caption("yours", feedback.given), caption("ours", feedback.answer)];
  view.root.toggleAttribute("data-compared", true);
  view.mount("board", h("div", { class: "captions" }, ...captions.map((say) => h("span", { say }))), signal);
  canvas.node.className = "yours";
  view.stage.prepend(canvas.node); // beneath the other, whose row numbers lie in their shared margin
  canvas.connect(signal);
  canvas.show(yours);
  canvas.overlay((painter) => paintAnswer(painter, question.kind, yours), signal);
  signal.addEventListener("abort", () => {
    view.root.removeAttribute("data-compared");
    canvas.node.remove();
  });
}

/** Over whichever step of the drop is shown. */
function paintRightAnswer(painter: Painter, { frame }: View, question: AskedQuestion, feedback: Feedback): void {
  const { kind } = question;
  const { cells, frame: asked } = feedback.picture;
  if (frame && hasCleared(asked, frame)) return; // other cells now lie where the answer was
  if (kind === "land" && frame?.kind !== "fall") painter.outline(cells, painter.colours.ink);
  else if (kind === "land" || (frame?.kind === asked.kind && same(frame.piece, asked.piece))) {
    paintCells(painter, kind, cells);
  } else if (feedback.yours && kind !== "count" && !frame?.piece.length) {
    // Where the block was when it was asked about. This waits for the lock: two sets of marks at once would mislead.
    paintCells(painter, kind, cells);
    painter.outline(question.frame.piece, painter.colours.faint, true);
  }
}

/** Whether rows have vanished between two frames. */
function hasCleared(before: Frame, now: Frame): boolean {
  const isGone = (row: string, r: number) => [...row].some((mark, c) => mark !== "." && now.board[r]?.[c] === ".");
  return now.kind === "clear" || (now.number >= before.number && before.board.some(isGone));
}

function caption(whose: "yours" | "ours", answer: Answer): Message | string {
  if (typeof answer === "number") return { key: `predict.${whose}-was`, args: { answer } };
  return typeof answer === "boolean" ? `predict.${whose}-${answer ? "stops" : "falls"}` : `predict.${whose}`;
}
