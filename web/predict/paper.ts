// One list of questions, which Python holds and marks.
import { engine, type LoadOptions } from "../core";
import type { Answer, Question, Verdict } from "./exercise";

export class Paper {
  /** The name of a generated set. */
  set: string | null = null;
  questions: (Question & { length: number; output: string })[] = [];
  readonly #handle = engine.newHandle();

  constructor(
    readonly text: string,
    readonly options: LoadOptions,
    private readonly seed: string,
  ) {}

  async open(): Promise<void> {
    const { format, case: number, step, onProgress } = this.options;
    const args = { handle: this.#handle, text: this.text, seed: this.seed, format, case: number, step };
    Object.assign(this, await engine.call<object>("practise.open", args, { onProgress }));
  }

  mark(index: number, given: Answer): Promise<Verdict> {
    return engine.call("practise.mark", { handle: this.#handle, index, given }, { reopen: () => this.open() });
  }

  release(): void {
    engine.release(this.#handle);
  }
}
