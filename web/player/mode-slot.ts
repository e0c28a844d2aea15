// Loads, starts and ends an element's mode.
import { need } from "../scripts";
import type { Mode, ModeParts } from "./mode";

const MODES = ["play", "predict"];

export class ModeSlot {
  running?: Mode;
  #asked?: { name: string; ending: AbortController; made: Promise<Mode> };

  /** A mode needs Python, so its script waits for `awake`. */
  constructor(
    private readonly parts: Omit<ModeParts, "signal">,
    private readonly awake: Promise<void>,
  ) {}

  /** The mode of that name; for any other name, none. */
  async use(name: string): Promise<Mode | undefined> {
    if (this.#asked?.name === name) return this.#asked.made;
    this.#asked?.ending.abort();
    this.#asked = this.running = undefined;
    for (const area of [this.parts.view.header, this.parts.view.panel]) area.replaceChildren();
    if (!MODES.includes(name)) return undefined;
    const ending = new AbortController();
    this.#asked = { name, ending, made: this.#make(name, ending.signal) };
    return this.#asked.made;
  }

  async #make(name: string, signal: AbortSignal): Promise<Mode> {
    await this.awake;
    const make = await need<(parts: ModeParts) => Mode>(name).catch((error) => {
      if (!signal.aborted) this.#asked = undefined; // so that a retry loads it again
      throw error;
    });
    signal.throwIfAborted();
    this.running = make({ ...this.parts, signal });
    return this.running;
  }
}
