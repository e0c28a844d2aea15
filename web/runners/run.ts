// What passes between the checker and a runner.
import type { RunFiles as Files, RunLimits as Limits, JobRun as Run } from "../engine/bridge";
import type { Asking } from "../lib/query";

export type { Files, Limits, Run };

/** With `files`, each run starts with its input in a file too, and gives back the output file as `written`. */
export interface Batch {
  inputs: string[];
  limits: Limits;
  files?: Files;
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

/**
 * Runs students' programs in one language. A method that fails for a reason of our own throws a `Failure`. An aborted
 * signal ends whatever is running. The `stage` of its progress is the key of a message.
 */
export interface Runner {
  /** The language has been chosen or the text has changed, so get ready. It must not run the student's code. */
  warm?(source: string): void;
  /** Compiles the program for the calls of `run` that follow. */
  prepare(source: string, asking: Asking): Promise<Refusal | undefined>;
  /** The runs of the first inputs: at least one, and as many as take about a tenth of a second. */
  run(batch: Batch, signal: AbortSignal): Promise<Run[]>;
  /**
   * The second pass, after the verdict: prepares the program again so that its runs carry warnings, and says
   * whether it could. The checker finds the smallest input that gives the first warning.
   */
  prepareWarnings?(source: string, asking: Asking): Promise<boolean>;
  /**
   * For a replay: as `prepare`, but the runs that follow also carry `records` of what the program did, and the first
   * of them the `symbols` that explain those.
   */
  prepareTraced?(source: string, asking: Asking): Promise<Refusal | undefined>;
}
