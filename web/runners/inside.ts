// The worker's side of sandbox.ts and of host.ts.
import type { Batch, Files, Limits, Refusal, Run } from "./run";

/** Answers each `Sandbox.ask`. Anything thrown ends the worker. */
export function answer<Request>(handle: (request: Request, note: (note: unknown) => void) => unknown): void {
  const connect = ({ ports: [line] }: MessageEvent) => {
    if (!line) return;
    line.onmessage = async ({ data }) => {
      try {
        line.postMessage({ reply: await handle(data, (note) => line.postMessage({ note })) });
      } catch (error) {
        line.postMessage({ error: String(error) });
      }
    };
  };
  addEventListener("message", connect, { once: true });
}

/** A worker that runs students' programs for a `Host`. */
export interface Guest<Setup, Program> {
  /** Once, when the worker starts. */
  start(setup: Setup): unknown;
  load(program: Program): Refusal | undefined | Promise<Refusal | undefined>;
  /** If it throws, the run is a crash; if it does not return, it has run out of time. */
  run(input: string, limits: Limits, files?: Files): Run | Promise<Run>;
}

export type Order<Setup, Program> = { setup: Setup } | { program: Program } | Batch;

/** In milliseconds. The checker hears of runs this often, which is what shows progress and stops at a failure. */
const REPORT_EVERY = 100;

export function serve<Setup, Program>(guest: Guest<Setup, Program>): void {
  answer<Order<Setup, Program>>(async (order, note) => {
    if ("setup" in order) return void (await guest.start(order.setup));
    if ("program" in order) return guest.load(order.program);
    const due = performance.now() + REPORT_EVERY;
    for (const input of order.inputs) {
      note(await guest.run(input, order.limits, order.files));
      if (performance.now() > due) break;
    }
  });
}
