// What passes between the checker and a runner. It mirrors pyengine/blockfall/check/run.py.
import type { Message } from "../core";

export type Fault = "runtime-error" | "time-limit" | "memory-limit" | "output-limit" | "compile-error";

/** For one run. `output` is in bytes. */
export interface Limits {
  seconds: number;
  megabytes: number;
  output: number;
}

/** What a program did with one input. */
export interface Run {
  output?: string;
  fault?: Fault;
  /** The line, from 1, where the fault or the warning arose. */
  line?: number;
  /** The language's own words for the fault. */
  detail?: string;
  /** Our words for it, where the runner knows the cause. */
  advice?: Message;
  /** For the second pass: something wrong that leaves the verdict alone. */
  warning?: Message;
}

/** A place to mark in the editor. Lines and columns count from 1. */
export interface Diagnostic {
  line: number;
  column?: number;
  text: string;
  severity?: "error" | "warning";
}

/** Why a program cannot be run. Without `diagnostics`, `run.line` is marked. */
export interface Refusal {
  run: Run;
  diagnostics?: Diagnostic[];
}

export interface Preparing {
  /** Aborts when the user presses Stop. */
  signal: AbortSignal;
  /** Says what is going on, and what share of it is done. */
  show(message: Message | string, fraction?: number): void;
}

/** Runs students' programs in one language. A method that fails for a reason of our own throws a `Failure`. */
export interface Runner {
  /** The language has been chosen or the text has changed, so get ready. It must not run the student's code. */
  warm?(source: string): void;
  /** Compiles the program for the calls of `run` that follow. */
  prepare(source: string, preparing: Preparing): Promise<Refusal | undefined>;
  /** The runs of the first inputs: at least one, and as many as take about a tenth of a second. */
  run(inputs: string[], limits: Limits): Promise<Run[]>;
  /**
   * The second pass, after the verdict: prepares the program again so that its runs carry warnings, and says
   * whether it could. The checker finds the smallest input that gives the first warning.
   */
  prepareWarnings?(source: string, preparing: Preparing): Promise<boolean>;
  /** Ends whatever is running. The runner must work again afterwards. */
  stop(): void;
}
