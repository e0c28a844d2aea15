// Reading what the compiler and the linker say, and what to tell the student about it.
import type { Message } from "../../../lib/messages";
import type { Refusal } from "../../run";

/** In the program's text. Both count from 1, and a column counts UTF-16 units, as the editor does. */
export interface Place {
  line: number;
  column: number;
}
export interface CompilerError {
  text: string;
  /** The error's own place, then those of its notes. Places inside the library are left out. */
  places: (Place & { note?: string })[];
  /** The library's files that the error or its notes are in. */
  library: string[];
}

const MOST_DETAIL = 4000;
const REMARK = /^(\S[^:\n]*):(\d+):(\d+): (?:fatal )?(error|warning|note): (.*)$/gm;

export function readErrors(messages: string, source: string): CompilerError[] {
  const lines = source.split("\n");
  const errors: CompilerError[] = [];
  let current: CompilerError | undefined;
  for (const [, file = "", line, bytes, kind, text = ""] of messages.matchAll(REMARK)) {
    if (kind === "warning") current = undefined;
    if (kind === "error") {
      current = { text, places: [], library: [] };
      errors.push(current);
    }
    if (!current) continue;
    const place = { line: Number(line), column: column(lines[Number(line) - 1] ?? "", Number(bytes)) };
    if (/^program\.c(pp)?$/.test(file)) current.places.push(kind === "note" ? { ...place, note: text } : place);
    else current.library.push(file);
  }
  return errors;
}

/** The compiler counts bytes of UTF-8. */
function column(line: string, bytes: number): number {
  return new TextDecoder().decode(new TextEncoder().encode(line).subarray(0, bytes - 1)).length + 1;
}

/** What is known to need more than the compiler's words. The first error decides; group 1 is the `name`. */
const ADVICE: [RegExp, string][] = [
  [/^cannot use '(try|throw)' with exceptions disabled/, "cpp.exceptions"],
  [/^'((?:windows|conio|io|direct|tchar|process)\.h)' file not found/i, "cpp.windows-header"],
  [/^'((?:stdafx|pch)\.h)' file not found/i, "cpp.project-header"],
  [/^'(.+)' file not found/, "cpp.no-header"],
  [/(?:undeclared identifier '|undefined symbol: )((?:scanf|printf|gets|fopen|freopen|strcpy)_s)\b/, "cpp.microsoft"],
  [/^(?:unexpected character|character) <(U\+(?:FF[0-5]|30[01]|201)[0-9A-F])>/, "cpp.full-width"],
  [/^error: no main function/, "cpp.no-main"],
  [/undefined symbol: (.+)/, "cpp.undefined"],
];

export function refusal(messages: string, source: string): Refusal {
  const errors = readErrors(messages, source);
  let advice: Message | undefined;
  const first = errors[0]?.text ?? /^(wasm-ld: )?error: .*/m.exec(messages)?.[0] ?? "";
  for (const [pattern, key] of ADVICE) {
    const found = pattern.exec(first);
    if (found) advice ??= { key, args: { name: found[1] ?? "" } };
  }
  const marks = errors.flatMap(({ text, places: [place] }) =>
    place ? [{ line: place.line, column: place.column, text }] : [],
  );
  // An error in a header comes once for each file that includes it.
  const diagnostics = [...new Map(marks.map((mark) => [JSON.stringify(mark), mark])).values()];
  const detail = messages
    .replace(/^In file included from .*\n/gm, "")
    .replace(/\/usr\/(include\/(c\+\+\/v1\/|wasm32-wasip1\/)?|blockfall\/)/g, "")
    .trim();
  // Whole lines, where that leaves something.
  const cut = detail.length > MOST_DETAIL ? `${detail.slice(0, MOST_DETAIL).replace(/\n.*$/, "")}\n…` : detail;
  return { run: { fault: "compile-error", line: diagnostics[0]?.line, detail: cut, advice }, diagnostics };
}
