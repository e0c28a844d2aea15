// Keeps the address in step with the input, and reads it back.
import { type BlockFall, Failure, fetchText } from "../../core";
import { type Address, isOwnFile } from "../address";
import { keep, kept } from "./kept";

/** Characters. Longer inputs are kept locally, and the address carries the case shown. */
export const LONG = 8000;
/** A browser refuses addresses much longer than this once it is percent-encoded. */
const LONGEST_CASE = 300_000;

const whole = (text?: string) =>
  text === "last" ? Number.MAX_SAFE_INTEGER : Math.max(0, Number.parseInt(text ?? "", 10)) || undefined;

export class Link {
  /** The text is long, and the browser would not keep it. */
  unkept = false;
  #text = "";
  #keptAs?: string;
  #caseText = { source: undefined as unknown, case: 0, text: "" };

  constructor(
    private readonly address: Address,
    private readonly board: BlockFall,
    private readonly fallback: string,
  ) {}

  /** Changes when the address asks for another input, but not for another step. */
  get identity(): string {
    return ["input", "kept", "src", "format"].map((name) => this.address.get(name)).join("\0");
  }

  get place(): { case?: number; step?: number } {
    const [, number] = this.address.get("kept")?.split(".") ?? [];
    return { case: whole(this.#keptAs ? number : this.address.get("case")), step: whole(this.address.get("step")) };
  }

  /** At once where it can be, so that the first screen is not held up. */
  read(): string | Promise<string> {
    const [input, src] = [this.address.get("input"), this.address.get("src")];
    const [name] = this.address.get("kept")?.split(".") ?? [];
    this.#keptAs = undefined;
    if (name) {
      return kept(name).then((text) => {
        if (text === undefined) return input ?? "";
        [this.#text, this.#keptAs] = [text, name];
        return text;
      });
    }
    return input ?? (src ? download(src) : this.fallback);
  }

  /** The text in the box, whether or not it can be read. */
  async writeText(text: string): Promise<void> {
    if (text === this.#text && this.#keptAs) return;
    this.#text = text;
    this.#keptAs = undefined;
    this.unkept = false;
    if (text.length <= LONG) {
      return this.address.set({
        input: text === this.fallback ? undefined : text || "\n",
        kept: undefined,
        src: undefined,
      });
    }
    const name = await keep(text);
    if (text !== this.#text) return;
    this.unkept = !name;
    this.#keptAs = name;
    this.address.set({ kept: name, src: undefined, input: undefined });
    await this.writePlace();
  }

  async writePlace(): Promise<void> {
    const { reel, step, source } = this.board;
    if (!reel || !source || source.text !== this.#text) return;
    if (source.text.length <= LONG) {
      // A link names its input even where that is the default, which a later release may change.
      const moved = step > 0 || this.address.get("input");
      return this.address.set({
        input: moved ? source.text : undefined,
        case: reel.case > 1 ? reel.case : undefined,
        step: step || undefined,
      });
    }
    if (this.#caseText.source !== source || this.#caseText.case !== reel.case) {
      const asked = { source, case: reel.case, text: "" };
      this.#caseText = asked;
      asked.text = await source.ask<string>("watch.case_input", { case: reel.case }).catch(() => "");
      return this.writePlace();
    }
    const { text } = this.#caseText;
    if (!text) return;
    const name = this.#keptAs && `${this.#keptAs}.${reel.case}`;
    this.address.set({
      input: text.length > LONGEST_CASE ? undefined : text,
      kept: name,
      case: undefined,
      step: step || undefined,
    });
  }
}

async function download(src: string): Promise<string> {
  if (!isOwnFile(src)) throw new Failure("failure.foreign-src", { file: src });
  return fetchText(src);
}
