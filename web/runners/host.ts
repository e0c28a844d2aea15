// Keeps a sandboxed worker with a program loaded in it, and replaces the worker when a program takes it down.
import { Failure } from "../lib/failure";
import type { Batch, Refusal, Run } from "./run";
import { Ended, Sandbox } from "./sandbox";

/** In milliseconds. */
const START_LIMIT = 90_000;
/** How long after its time limit a worker that says nothing is taken to be stuck. */
const grace = (seconds: number) => Math.min(2000, 750 + 500 * seconds);

/** Of a program that took its worker down. */
function lastRun({ how, message }: Ended): Run {
  if (how === "silent") return { fault: "time-limit" };
  const overflow = /Maximum call stack|too much recursion/.test(message);
  return { fault: "runtime-error", ...(overflow ? { advice: { key: "source.recursion" } } : { detail: message }) };
}

export class Host<Setup, Program> {
  #started?: Promise<Sandbox>;
  #sandbox?: Sandbox;
  #program?: Program;
  #loadedIn?: Sandbox;

  /** `worker` gives the address of a module that calls `serve` from inside.ts, and what its `start` is sent. */
  constructor(private readonly worker: () => Promise<{ url: string; setup: Setup }>) {}

  start(): Promise<Sandbox> {
    if (this.#sandbox && !this.#sandbox.open) this.#started = this.#sandbox = undefined;
    this.#started ??= this.#start().catch((error) => {
      this.#started = undefined;
      if (!(error instanceof Ended)) throw error;
      console.warn("Blockfall: the sandbox did not start", error);
      throw new Failure("check.sandbox-failed");
    });
    return this.#started;
  }

  async load(program: Program, signal: AbortSignal): Promise<Refusal | undefined> {
    this.#program = program;
    try {
      return await this.#use(signal, (sandbox) => this.#load(sandbox));
    } catch (error) {
      if (!(error instanceof Ended) || error.how === "closed") throw error;
      return { run: { fault: "compile-error", detail: error.message } };
    }
  }

  async run(batch: Batch, signal: AbortSignal): Promise<Run[]> {
    const runs: Run[] = [];
    const { seconds } = batch.limits;
    try {
      await this.#use(signal, async (sandbox) => {
        if (this.#loadedIn !== sandbox) await this.#load(sandbox);
        await sandbox.ask(batch, 1000 * seconds + grace(seconds), (run: Run) => runs.push(run));
      });
    } catch (error) {
      if (!(error instanceof Ended) || error.how === "closed") throw error;
      runs.push(lastRun(error));
      this.start().catch(() => {}); // it is asked for again when needed
    }
    return runs;
  }

  async #start(): Promise<Sandbox> {
    const { url, setup } = await this.worker();
    const sandbox = new Sandbox(url);
    await sandbox.ask({ setup }, START_LIMIT);
    this.#sandbox = sandbox;
    return sandbox;
  }

  #load(sandbox: Sandbox): Promise<Refusal | undefined> {
    this.#loadedIn = sandbox;
    return sandbox.ask({ program: this.#program }, START_LIMIT);
  }

  /** Aborting takes the worker down only if it is at work. */
  async #use<T>(signal: AbortSignal, work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    const sandbox = await this.start();
    signal.throwIfAborted();
    const close = () => sandbox.close();
    signal.addEventListener("abort", close);
    try {
      return await work(sandbox);
    } finally {
      signal.removeEventListener("abort", close);
    }
  }
}
