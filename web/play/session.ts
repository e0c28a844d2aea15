// One game in Python. It keeps what it needs to bring the game back if Python has let go of it.
import { engine, type Frame, type Layout } from "../core";

export interface Report {
  /** The steps that the action caused; none if there was no room for it. */
  frames: Frame[];
  step: number;
  score: number;
  rows: number;
  level: number;
  /** Milliseconds between ticks. */
  interval: number;
  over: boolean;
  output: string;
  /** Sent when a block has locked, and when asked for by an empty action. */
  record: string | null;
}

export class Session {
  readonly #handle = engine.newHandle();
  /** Those since `record`. */
  #actions: string[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly seed: number,
    public record: string,
  ) {}

  start(): Promise<Report & { layout: Layout }> {
    return engine.call("play.start", {
      handle: this.#handle,
      seed: this.seed,
      text: this.record,
      actions: this.#actions,
    });
  }

  /** Actions are carried out one at a time, in order. */
  act(action: string): Promise<Report> {
    const report = this.#queue.then(() => this.#send(action));
    this.#queue = report.catch(() => {});
    return report;
  }

  release(): void {
    this.#queue.then(() => engine.release(this.#handle));
  }

  async #send(action: string): Promise<Report> {
    const args = { handle: this.#handle, action };
    const report = await engine.call<Report>("play.act", args, { reopen: () => this.start() });
    this.#actions = report.record ? [] : [...this.#actions, action];
    this.record = report.record ?? this.record;
    return report;
  }
}
