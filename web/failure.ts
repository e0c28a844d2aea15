import { type Message, type Remark, say } from "./words";

/** Something that went wrong, which can be said in any language. */
export class Failure extends Error {
  constructor(
    readonly key: string,
    readonly args: Message["args"] = {},
  ) {
    super(say({ key, args }, "en"));
  }
}

/** Input that Python could not read. */
export class InputError extends Error {
  override name = "InputError";
  readonly line: number;
  readonly column: number;

  constructor(readonly remark: Remark) {
    super(say(remark, "en"));
    this.line = remark.line;
    this.column = remark.column;
  }
}

/** What to tell the user about anything that was thrown. */
export function explain(error: unknown): Message {
  if (error instanceof InputError) return error.remark;
  if (error instanceof Failure) return error;
  return { key: "failure.unexpected", args: { detail: String(error).trim().split("\n").pop() ?? "" } };
}
