// A runner holds one program at a time, and several pieces of work want it. This gives it to the most urgent of them.
import type { Asking } from "../../lib/query";
import { same } from "../../lib/store";
import type { Batch, Refusal, Run, Runner } from "../../runners/run";

/** The most urgent first. */
const PURPOSES = ["verdict", "replay", "warnings", "hints"] as const;

export interface Build {
  source: string;
  kind: "plain" | "traced" | "guarded";
}

/** One piece of work's use of the runner. Each call waits until no more urgent work is left. */
export interface Session {
  prepare(build: Build): Promise<Refusal | undefined>;
  /** It prepares the build unless the runner holds it. A refusal is answered with its one run. */
  run(build: Build, batch: Batch): Promise<Run[]>;
}

type User = Asking & { rank: number };

export class SharedRunner extends EventTarget {
  /** The most urgent first and, of two that are as urgent, the earlier. */
  #users: User[] = [];
  #busy = false;
  /** No work takes over another's build: only the first run after preparing a traced one has its symbols. */
  #held?: { user: User; build: Build };

  /** An aborted run may go on for `grace` milliseconds, where that costs less than replacing the worker. */
  constructor(
    readonly runner: Runner,
    private readonly grace = 0,
  ) {
    super();
  }

  async use<T>(purpose: (typeof PURPOSES)[number], asking: Asking, work: (session: Session) => Promise<T>): Promise<T> {
    const user = { ...asking, rank: PURPOSES.indexOf(purpose) };
    const leave = () => {
      this.#users = this.#users.filter((each) => each !== user);
      this.dispatchEvent(new Event("change"));
    };
    this.#users = [...this.#users, user].sort((one, other) => one.rank - other.rank);
    asking.signal.addEventListener("abort", leave);
    try {
      return await work({
        prepare: (build) => this.#inTurn(user, (signal) => this.#prepare(user, build, signal)),
        run: (build, batch) => this.#run(user, build, batch),
      });
    } finally {
      asking.signal.removeEventListener("abort", leave);
      leave();
    }
  }

  /** Preparing is a turn of its own, so more urgent work need not wait for the run as well. */
  async #run(user: User, build: Build, batch: Batch): Promise<Run[]> {
    const runs = await this.#inTurn(user, async (signal) => {
      if (this.#held?.user === user && same(this.#held.build, build)) return this.runner.run(batch, signal);
      const refusal = await this.#prepare(user, build, signal);
      return refusal && [refusal.run];
    });
    return runs ?? this.#run(user, build, batch);
  }

  async #prepare(user: User, build: Build, signal: AbortSignal): Promise<Refusal | undefined> {
    this.#held = undefined;
    const refusal = await prepare(this.runner, build, { signal, onProgress: user.onProgress });
    if (!refusal && !signal.aborted) this.#held = { user, build };
    return refusal;
  }

  async #inTurn<T>(user: User, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { signal } = user;
    while (!signal.aborted && (this.#busy || this.#users[0] !== user)) {
      await new Promise((changed) => this.addEventListener("change", changed, { once: true }));
    }
    signal.throwIfAborted();
    this.#busy = true;
    const stop = new AbortController();
    // A runner that is waiting for a download may not notice that it has been stopped.
    const stopped = new Promise<never>((_, fail) => stop.signal.addEventListener("abort", () => fail(signal.reason)));
    let timer = 0;
    const abandon = () => (timer = setTimeout(() => stop.abort(), this.grace));
    signal.addEventListener("abort", abandon);
    try {
      const value = await Promise.race([work(stop.signal), stopped]);
      signal.throwIfAborted();
      return value;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abandon);
      this.#busy = false;
      this.dispatchEvent(new Event("change"));
    }
  }
}

async function prepare(runner: Runner, { source, kind }: Build, asking: Asking): Promise<Refusal | undefined> {
  if (kind === "traced" && runner.prepareTraced) return runner.prepareTraced(source, asking);
  if (kind !== "guarded") return runner.prepare(source, asking);
  return (await runner.prepareWarnings?.(source, asking)) ? undefined : { run: { fault: "compile-error" } };
}
