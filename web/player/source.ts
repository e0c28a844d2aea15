// One input, and where its frames come from: steps stored ahead of time, or Python, a stretch at a time.
import { type CallOptions, engine } from "../engine/client";
import { expand, type Frame, type Reel } from "./reel";

export interface Stretch {
  reel: Reel;
  frames: Frame[];
}

const STRETCHES_KEPT = 4;

export class Source {
  readonly #handle = engine.newHandle();
  readonly #stored: Stretch[] = [];
  #recent: Stretch[] = [];
  #opened = false;

  constructor(
    readonly text: string,
    readonly format?: string,
    stored?: Reel,
  ) {
    if (!stored || (format && format !== stored.format)) return;
    this.#stored = [stored, ...(stored.others ?? [])].map((reel) => ({ reel, frames: expand(reel.frames) }));
  }

  /** The stretch that holds a step (or the case's last, if it has fewer), if it is at hand. */
  held(number: number, step: number): Stretch | undefined {
    return [...this.#stored, ...this.#recent].find((stretch) => {
      if (stretch.reel.case !== number) return false;
      return stretch.frames[Math.min(step, stretch.reel.length - 1) - stretch.reel.start] !== undefined;
    });
  }

  async fetch(number: number, step: number, options?: CallOptions): Promise<Stretch> {
    const held = this.held(number, step);
    if (held) return held;
    const place = { case: number, step };
    const reel = await (this.#opened ? this.ask<Reel>("watch.stretch", place, options) : this.#open(place, options));
    const stretch = { reel, frames: expand(reel.frames) };
    this.#recent = [stretch, ...this.#recent].slice(0, STRETCHES_KEPT);
    return stretch;
  }

  /** Calls a bridge function that takes this input's `handle`. */
  ask<T>(name: string, args: object = {}, options?: CallOptions): Promise<T> {
    const reopen = () => this.#open({ case: 1, step: 0 }, options);
    return engine.call<T>(name, { handle: this.#handle, ...args }, { ...options, reopen });
  }

  /** Frees Python's copy. It is read again if it is needed. */
  release(): void {
    if (this.#opened) engine.release(this.#handle);
    this.#opened = false;
    this.#recent = this.#recent.slice(0, 1);
  }

  #open(place: object, options?: CallOptions): Promise<Reel> {
    this.#opened = true;
    return engine.call("watch.open", { handle: this.#handle, text: this.text, format: this.format, ...place }, options);
  }
}
