// Keeps a sandboxed worker with a program loaded in it, and replaces the worker when a program takes it down.
import { Failure } from "../core";
import type { Limits, Refusal, Run } from "./run";
import { Ended, Sandbox } from "./sandbox";

/** In milliseconds. */
const START_LIMIT = 90_000;
const GRACE = 2000;

export class Host<Setup, Program> {
  #started?: Promise<Sandbox>;
  #sandbox?: Sandbox;
  #program?: Program;
  #loadedIn?: Sandbox;
  #busy = false;
  #stops = 0;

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

  async load(program: Program): Promise<Refusal | undefined> {
    this.#program = program;
    try {
      return await this.#use((sandbox) => this.#load(sandbox));
    } catch (error) {
      if (!(error instanceof Ended) || error.how === "closed") throw error;
      return { run: { fault: "compile-error", detail: error.message } };
    }
  }

  async run(inputs: string[], limits: Limits): Promise<Run[]> {
    const runs: Run[] = [];
    try {
      await this.#use(async (sandbox) => {
        if (this.#loadedIn !== sandbox) await this.#load(sandbox);
        await sandbox.ask({ inputs, limits }, 1000 * limits.seconds + GRACE, (run: Run) => runs.push(run));
      });
    } catch (error) {
      if (!(error instanceof Ended) || error.how === "closed") throw error;
      runs.push(error.how === "silent" ? { fault: "time-limit" } : { fault: "runtime-error", detail: error.message });
      this.start().catch(() => {}); // it is asked for again when needed
    }
    return runs;
  }

  /** An idle worker is kept. */
  stop(): void {
    this.#stops++;
    if (this.#busy) this.#sandbox?.close();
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

  async #use<T>(work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    const stops = this.#stops;
    const sandbox = await this.start();
    if (stops !== this.#stops) throw new Ended("closed");
    this.#busy = true;
    try {
      return await work(sandbox);
    } finally {
      this.#busy = false;
    }
  }
}
