// The input being shared, as Python holds it; see pyengine/blockfall/bridge/share.py.
import { engine } from "../../core";

/** As `Options` in pyengine/blockfall/notes/options.py. What is undefined keeps its default. */
export type Options = Record<string, string | number | boolean | undefined>;

export interface Parts {
  input: string;
  /** The element's, with its stored steps if there are any. */
  attributes: Record<string, string>;
  /** Whether other cases were left out. */
  cut: boolean;
  element: string;
  markdown: string;
  myst: string;
}

export class Figure {
  readonly #handle = engine.newHandle();

  constructor(
    private readonly text: string,
    private readonly format?: string,
  ) {}

  ask<T>(name: string, options: Options, more: object = {}): Promise<T> {
    const { text, format } = this;
    const handle = this.#handle;
    const reopen = () => engine.call("share.open", { handle, text, format });
    return engine.call(`share.${name}`, { handle, options, ...more }, { reopen });
  }

  release(): void {
    engine.release(this.#handle);
  }
}
