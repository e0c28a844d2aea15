// A replay's frames are all stored. Python could only give the right drop in their place, so it is never asked.
import { InputError } from "../../lib/failure";
import { spelled } from "../../lib/formats";
import type { Message } from "../../lib/messages";
import { type CaseSteps, digest, VERSION } from "../../player/frames";
import { type Chunk, Source } from "../../player/source";

const refusal = (key: string, args?: Message["args"]) => new InputError({ key, args, line: 1, column: 1, case: null });

export class ReplaySource extends Source {
  readonly #case: number;

  constructor(text: string, format?: string, steps?: CaseSteps) {
    if (steps?.version !== VERSION || steps.frames.length !== steps.length) throw refusal("replay-view.other-version");
    if (format && spelled(format) !== steps.format) {
      throw refusal("replay-view.other-format", { own: steps.format, asked: format });
    }
    if (steps.digest !== undefined && steps.digest !== digest(text)) throw refusal("replay-view.other-input");
    super(text, steps.format, steps);
    this.#case = steps.case;
  }

  override async fetch(number: number, step: number): Promise<Chunk> {
    const held = this.held(number, step);
    if (!held) throw refusal("replay-view.other-case", { own: this.#case, asked: number });
    return held;
  }
}
