// A check's report, as pyengine/blockfall/bridge/check.py gives it.
import type { Cell, Message } from "../../core";
import type { Fault } from "../../runner/run";

export interface Trial {
  format: string;
  /** The number of the first row and column. */
  origin: number;
  lettered: boolean;
  cases: number;
  input: string;
  expected: string;
}

/** The first case that went wrong. Boards are a string a row, with `.` for an empty cell. */
export interface Comparison {
  case: number;
  before: string[];
  right: string[];
  theirs: string[] | null;
  differing: Cell[];
  /** Where the program's block ended up. */
  outline: Cell[];
}

export interface Report {
  verdict: "accepted" | "wrong-answer" | Fault;
  tried: number;
  findings: Message[];
  notes: Message[];
  mistake: { name: string; title: Message; why: Message } | null;
  shrunk: boolean;
  /** Whether the output has faults that the boards do not show. */
  spoiled: boolean;
  line: number | null;
  detail: string;
  got: string;
  trial: Trial | null;
  comparison: Comparison | null;
}
