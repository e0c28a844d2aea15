// Which step is shown. All navigation goes through `go`; the view then redraws from this state.
import type { CallOptions } from "../engine/client";
import type { Frame, Reel } from "./reel";
import type { Source, Stretch } from "./source";

/** Milliseconds a step at speed 1. */
const BEAT = 480;
const GLIDE = 170;
const READ_AHEAD = 24;

export class Player {
  source?: Source;
  reel?: Reel;
  frame?: Frame;
  step = 0;
  playing = false;
  speed = 1;
  /** The step last asked for, so that quick presses add up while a stretch is on its way. */
  #wanted = { case: 1, step: 0 };
  #fetching?: Promise<unknown>;
  #clears = 0;
  #timer = 0;
  /** Counts pauses, so that a beat that was waiting for Python knows that it is stale. */
  #halts = 0;

  /** `changed` is told how long the move to the new state should take, and whether the step is another. */
  constructor(
    private readonly changed: (glide: number, moved: boolean) => void,
    private readonly failed: (error: unknown) => void,
  ) {}

  /** Shows another input. If that fails, what was shown stays. */
  async load(source: Source, number: number, step: number, options: CallOptions, wanted: () => boolean): Promise<void> {
    const clears = this.#clears;
    try {
      const stretch = await source.fetch(number, step, options);
      if (clears !== this.#clears || !wanted()) return;
      this.#halt();
      this.source?.release();
      this.source = source;
      this.#wanted = { case: number, step };
      this.#show(stretch, 0);
    } finally {
      if (this.source !== source) source.release();
    }
  }

  clear(): void {
    this.#clears++;
    this.#halt();
    this.source?.release();
    this.source = this.reel = this.frame = undefined;
    this.step = 0;
  }

  async go(step: number, glide = 0, number = this.#wanted.case): Promise<void> {
    const { source, reel } = this;
    if (!source || !reel) return;
    const last = number === reel.case ? reel.length - 1 : Number.MAX_SAFE_INTEGER;
    const wanted = { case: number, step: Math.max(0, Math.min(Math.trunc(step) || 0, last)) };
    this.#wanted = wanted;
    const current = () => this.#wanted === wanted && this.source === source;
    let stretch = source.held(number, wanted.step);
    if (!stretch) {
      // One request at a time: a dragged scrubber asks for far more than it shows.
      while (this.#fetching && current()) await this.#fetching;
      if (!current()) return;
      try {
        stretch = await this.#fetch(source, number, wanted.step);
      } catch (error) {
        if (current()) this.#wanted = { case: reel.case, step: this.step };
        throw error;
      }
    }
    if (current()) this.#show(stretch, glide);
  }

  /** The user's own move: it stops playback, and a failure is shown rather than thrown. */
  jump(step: number, number?: number): void {
    this.pause();
    this.go(step, Math.abs(step - this.step) === 1 ? GLIDE : 0, number).catch(this.failed);
  }

  by(steps: number): void {
    this.jump(this.#wanted.step + steps);
  }

  /** To the first step of the next block, or the one before. */
  byBlock(direction: 1 | -1): void {
    const { starts = [], length = 1 } = this.reel ?? {};
    const { step } = this.#wanted;
    if (direction > 0) this.jump(starts.find((start) => start > step) ?? length - 1);
    else this.jump(starts.findLast((start) => start < step) ?? 0);
  }

  play(): void {
    if (this.playing || !this.reel) return;
    this.playing = true;
    this.changed(0, false);
    this.#beat(this.step === this.reel.length - 1 ? 0 : this.step + 1);
  }

  pause(): void {
    if (!this.playing) return;
    this.#halt();
    this.changed(0, false);
  }

  toggle(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  async #beat(step: number): Promise<void> {
    const interval = BEAT / this.speed;
    const due = performance.now() + interval;
    const halts = this.#halts;
    try {
      await this.go(step, interval * 0.7);
    } catch (error) {
      this.pause();
      this.failed(error);
    }
    const { source, reel } = this;
    if (halts !== this.#halts || !source || !reel) return;
    if (this.step === reel.length - 1) return this.pause();
    if (!this.#fetching && !source.held(reel.case, this.step + READ_AHEAD)) {
      this.#fetch(source, reel.case, this.step + READ_AHEAD).catch(() => {}); // `go` will report it
    }
    this.#timer = window.setTimeout(() => this.#beat(this.#wanted.step + 1), due - performance.now());
  }

  #fetch(source: Source, number: number, step: number): Promise<Stretch> {
    const fetched = source.fetch(number, step).finally(() => {
      this.#fetching = undefined;
    });
    this.#fetching = fetched.catch(() => {});
    return fetched;
  }

  #halt(): void {
    this.playing = false;
    clearTimeout(this.#timer);
    this.#halts++;
  }

  #show({ reel, frames }: Stretch, glide: number): void {
    const before = this.frame;
    this.reel = reel;
    this.step = this.#wanted.step = Math.min(this.#wanted.step, reel.length - 1);
    this.frame = frames[this.step - reel.start];
    this.changed(glide, this.frame !== before);
  }
}
