// From how a program ended to a `Run`.
import type { Message } from "../../../lib/messages";
import type { Run } from "../../run";
import { Exit, Halt, NULL_PAGE, type Process } from "./process";

const SHOWN_OUTPUT = 4000;
const SHOWN_LINES = 6;

/** By what the browser calls the trap, or by the library's last words. The first that matches wins. */
const CAUSES: [RegExp, string][] = [
  [/call stack|too much recursion/i, "source.recursion"],
  [/(divide|division|remainder) by zero/i, "cpp.division"],
  [/out of bounds|outside the bounds|typed array|offset/i, "cpp.bad-address"],
  [/was thrown in -fno-exceptions mode/, "cpp.thrown"],
];

/** `thrown` is what ended the program, if it did not simply return. */
export function ending(process: Process, thrown: unknown, lineOf: (error: unknown) => number | undefined): Run {
  const { output, errors, openedFile } = process;
  const noFiles = openedFile ? { key: "cpp.no-files" } : undefined;
  const failed = (run: Run): Run => ({ output: output.slice(0, SHOWN_OUTPUT), ...run, advice: noFiles ?? run.advice });
  const crashed = (advice?: Message, line?: number) => {
    const detail = errors.trim().split("\n").slice(-SHOWN_LINES).join("\n");
    return failed({ fault: "runtime-error", line, detail, advice });
  };

  if (thrown instanceof Halt) return failed({ line: lineOf(thrown), ...thrown.run });
  if (thrown && !(thrown instanceof Exit)) {
    if (/bad_alloc/.test(errors)) return failed({ fault: "memory-limit", line: lineOf(thrown) });
    if (process.stackPointer.value < 0) return crashed({ key: "source.recursion" }, lineOf(thrown));
    const key = CAUSES.find(([words]) => words.test(`${thrown} ${errors.trim().split("\n").pop()}`))?.[1];
    return crashed(key ? { key } : undefined, lineOf(thrown));
  }
  if (thrown instanceof Exit && thrown.status) return crashed({ key: "check.status", args: { status: thrown.status } });
  if (process.bytes(0, NULL_PAGE).some(Boolean)) return crashed({ key: "cpp.null" });
  return noFiles && !output.trim() ? failed({ fault: "runtime-error" }) : { output };
}
