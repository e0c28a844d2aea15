// Questions and verdicts as Python sends them; see pyengine/blockfall/practise/sketch.py.
import type { Cell, Frame, Layout, Message, Reel } from "../core";

export type Answer = Cell[] | boolean | number;

/** A block as the input gives it. */
export interface Listed {
  rows: string[];
  column: number;
}

export interface Question {
  kind: "blue" | "orange" | "stop" | "land" | "count";
  prompt: Message;
  step: number;
  layout: Layout;
  frame: Frame;
  blocks: Listed[];
  /** Null where the answer is cells. */
  choices: (boolean | number)[] | null;
  /** Where the keyboard's cursor starts. */
  cursor: Cell;
}

/** A picture of an answer. */
export interface Sketch {
  layout: Layout;
  frame: Frame;
  /** Whether the frame's own blue and orange cells show. */
  marks: boolean;
  cells: Cell[];
  wrong: Cell[];
}

export interface Solved {
  answer: Answer;
  solution: Message;
  sketch: Sketch;
}

export interface Verdict extends Solved {
  correct: boolean;
  given: Answer;
  fault: Message | null;
  mistake: { name: string; title: Message; why: Message } | null;
  /** The picture of a wrong answer. */
  yours: Sketch | null;
  /** What plays next, if anything. Without `text` it is the element's own input. */
  drop: { text?: string; steps?: Reel } | null;
}
