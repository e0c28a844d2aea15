// Carries inputs from the checker, in the engine's worker, to a runner, and the runs back.
import { engine } from "../../core";
import type { Limits, Preparing, Runner } from "../../runner/run";
import type { Report } from "./report";

interface Batch {
  inputs: string[];
  stage: "search" | "shrink" | "name";
  done: number;
  total: number;
  limits: Limits;
}
interface Request {
  format: string;
  thorough: boolean;
  /** The second pass. Its report is null if no run had a warning. */
  warnings?: boolean;
}
type Turn = { batch: Batch } | { report: Report | null };

/** The runner must have been prepared. */
export async function conduct(runner: Runner, request: Request, { signal, show }: Preparing): Promise<Report | null> {
  const handle = engine.newHandle();
  try {
    // The engine's calls are short, and aborting one would restart Python, so the signal is checked between them.
    let turn = await engine.call<Turn>("check.start", { handle, ...request });
    while ("batch" in turn) {
      signal.throwIfAborted();
      const { inputs, stage, done, total, limits } = turn.batch;
      const key = request.warnings ? "progress.bounds" : `progress.check-${stage}`;
      show({ key, args: { done, total } }, total ? done / total : undefined);
      const runs = await runner.run(inputs, limits);
      signal.throwIfAborted();
      turn = await engine.call<Turn>("check.resume", { handle, runs });
    }
    signal.throwIfAborted();
    return turn.report;
  } finally {
    engine.release(handle);
  }
}
