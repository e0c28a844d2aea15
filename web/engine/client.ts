// Calls to Python. The whole page shares one worker, which starts with the first call.
import { Failure, InputError } from "../failure";
import { need } from "../scripts";
import type { Remark } from "../words";

export interface Progress {
  stage: string;
  done: number;
  total: number;
}
export interface CallOptions {
  onProgress?: (progress: Progress) => void;
  /** Aborting stops the worker if it is busy with this call. */
  signal?: AbortSignal;
  /** Runs when Python no longer holds the call's handle, to make it again; the call is then repeated. */
  reopen?: () => Promise<unknown>;
}
interface Connection {
  call(ticket: number, name: string, args: string): Promise<string>;
  stop(): void;
}
export type Connect = (
  onDownload: (fraction: number) => void,
  onProgress: (ticket: number, progress: Progress) => void,
) => Promise<Connection>;

interface Job extends CallOptions {
  ticket: number;
  name: string;
  args: string;
  resolve(reply: string): void;
  reject(error: unknown): void;
}

/** How long Python may go without an answer or a word of progress. */
const SILENCE_LIMIT = 180_000;

/** Fires `change` when `phase` or `fraction` does. */
class Engine extends EventTarget {
  phase: "idle" | "loading" | "ready" | "failed" = "idle";
  /** The share of the runtime that has been downloaded. */
  fraction = 0;
  failure: unknown;
  #connection?: Promise<Connection>;
  /** In the order sent, so the first is the one that Python is working on. */
  #jobs = new Map<number, Job>();
  #tickets = 0;
  #watchdog = 0;

  /** Starts Python, or tries again after a failure. */
  start(): Promise<Connection> {
    if (!this.#connection) {
      this.#connection = this.#connect();
      this.#connection.catch(() => {}); // `phase` reports it
    }
    return this.#connection;
  }

  /** Calls `module.function` of pyengine/blockfall/bridge/. Bad input rejects with an `InputError`. */
  async call<T>(name: string, args: object = {}, options: CallOptions = {}): Promise<T> {
    const reply: { value: T; error?: Remark; lost?: true } = JSON.parse(await this.#ask(name, args, options));
    if (reply.error) throw new InputError(reply.error);
    if (!reply.lost) return reply.value;
    if (!options.reopen) throw new Failure("failure.restarted");
    await options.reopen();
    return this.call(name, args, { ...options, reopen: undefined });
  }

  /** Lets Python forget a handle. */
  release(handle: string): void {
    if (this.#connection) this.call("state.release", { handle }).catch(() => {});
  }

  newHandle(): string {
    return `h${++this.#tickets}`;
  }

  async #connect(): Promise<Connection> {
    this.#report("loading", 0);
    try {
      const connect = await need<Connect>("runtime");
      const connection = await connect(
        (fraction) => this.phase === "loading" && this.#report("loading", fraction),
        (ticket, progress) => {
          this.#watch();
          this.#jobs.get(ticket)?.onProgress?.(progress);
        },
      );
      this.#report("ready", 1);
      return connection;
    } catch (error) {
      this.#connection = undefined;
      this.failure = error;
      this.#report("failed", 0);
      throw error;
    }
  }

  #report(phase: Engine["phase"], fraction: number): void {
    Object.assign(this, { phase, fraction });
    this.dispatchEvent(new Event("change"));
  }

  #ask(name: string, args: object, options: CallOptions): Promise<string> {
    const { signal } = options;
    signal?.throwIfAborted();
    const ticket = ++this.#tickets;
    const cancel = () => this.#abandon(ticket, signal?.reason);
    signal?.addEventListener("abort", cancel);
    return new Promise<string>((resolve, reject) => {
      const job = { ...options, ticket, name, args: JSON.stringify(args), resolve, reject };
      this.#jobs.set(ticket, job);
      this.#send(job);
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  async #send(job: Job): Promise<void> {
    try {
      const connection = await this.start();
      if (!this.#jobs.has(job.ticket)) return;
      this.#watch();
      job.resolve(await connection.call(job.ticket, job.name, job.args));
    } catch (error) {
      job.reject(error);
    }
    this.#jobs.delete(job.ticket);
    this.#watch();
  }

  #watch(): void {
    clearTimeout(this.#watchdog);
    const [working] = this.#jobs.keys();
    if (working === undefined) return;
    this.#watchdog = window.setTimeout(() => this.#abandon(working, new Failure("failure.too-slow")), SILENCE_LIMIT);
  }

  /** Python cannot be interrupted, so the worker is replaced, and the other calls are sent again. */
  #abandon(ticket: number, reason: unknown): void {
    this.#jobs.get(ticket)?.reject(reason);
    if (!this.#jobs.delete(ticket) || this.phase !== "ready") return;
    clearTimeout(this.#watchdog);
    this.#connection?.then((connection) => connection.stop());
    this.#connection = undefined;
    this.start();
    for (const job of this.#jobs.values()) this.#send(job);
  }
}

export const engine = new Engine();
