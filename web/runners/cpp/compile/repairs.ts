// Students write for GCC. Where it takes what Clang or its library refuses, the compiler's copy of the program is
// changed to mean the same. No repair moves a line.
import type { Attempt } from "./commands";
import type { CompilerError, Place } from "./errors";

/** Gives a line anew, from what comes before a place and the rest. */
type Edit = { place: Place; change(before: string, rest: string): string };

/** Another try at the program, unless nothing that is known would help. */
export function repaired(attempt: Attempt, errors: CompilerError[]): Attempt | undefined {
  const changes = errors.flatMap((error) => edits(error, attempt));
  const taken = errors.flatMap((error) => takenByLibrary(error, attempt.source) ?? []);
  const next = renaming({ ...attempt, source: edited(attempt.source, changes) }, taken);
  if (next.source !== attempt.source) return next;
  // Older programs use names, such as `size` and `data`, that C++17 took for itself.
  const outdated = errors.some(({ text, library }) => library.length && /is ambiguous$/.test(text));
  return outdated && attempt.dialect === "gnu++17" ? { ...attempt, dialect: "gnu++11" } : undefined;
}

/** WebAssembly's linker insists that each name has one type, in the program and in the library alike. */
export function relinkable(attempt: Attempt, linkerMessages: string): Attempt | undefined {
  // A variable named `clock`, or C's usual `int read(void)`.
  const clashes = linkerMessages.matchAll(/symbol type mismatch: (\w+)|signature mismatch: (read|write|close)\b/g);
  const names = [...clashes].map(([, variable, routine]) => variable ?? routine ?? "");
  const next = renaming(attempt, names);
  if (next.source !== attempt.source) return next;
  // C may call a function that it has not declared.
  if (attempt.before || !linkerMessages.includes("function signature mismatch")) return undefined;
  return { ...attempt, before: ["ctype.h", "stdio.h", "stdlib.h", "string.h", "time.h"] };
}

/** What the compiler said of a repaired program, in the words of the student's own, which is `given`. */
export function unrepaired(messages: string, { source, renamed = [] }: Attempt, given: string): string {
  const [ours, theirs] = [source.split("\n"), given.split("\n")];
  const isChanged = (line?: string) => ours[Number(line) - 1] !== theirs[Number(line) - 1];
  const remark = /^(program\.c(?:pp)?):(\d+):(\d+)(:.*\n)((?: *\d* \|.*\n)*)/gm;
  const requoted = messages.replace(remark, (whole, file, line, column, words, quote: string) => {
    if (![...quote.matchAll(/^ *(\d+) \|/gm)].some(([, quoted]) => isChanged(quoted))) return whole;
    const text = theirs[line - 1] ?? "";
    // A repair has moved the columns, so the line's start is marked.
    const place = isChanged(line) ? text.search(/\S/) + 1 : column;
    return `${file}:${line}:${place}${words}${line.padStart(5)} | ${text}\n`;
  });
  return requoted.replace(/\b(\w+)_\b/g, (word, name) => (renamed.includes(name) ? name : word));
}

function edits({ text, places, library }: CompilerError, { source, dialect }: Attempt): Edit[] {
  const written = places.filter(({ note }) => !note || note.startsWith("expanded from macro"));
  const at = (pattern: RegExp, replacement: string) =>
    written.map((place) => ({
      place,
      change: (before: string, rest: string) => before + rest.replace(pattern, replacement),
    }));
  if (text.startsWith("a type specifier is required")) return at(/^main\b/, "int main");
  if (text.startsWith("return type of 'main' is not 'int'")) return at(/^void\b/, "int"); // only C allows it
  if (text.startsWith("variable-sized object may not be initialized") && dialect !== "gnu17") {
    return written.map((place) => ({ place, change: zeroedAfterwards }));
  }
  // libc++ declares more of std in each header than GCC's library does, so `int stack[9]` may clash only here.
  const name = /^reference to '(\w+)' is ambiguous/.exec(text)?.[1];
  return name && library.length && !asksFor(source, name) ? at(new RegExp(`^${name}\\b`), "::$&") : [];
}

/** `int row[n] = {0}` becomes `int row[n], *row_zeroed = (memset(row…), nullptr)`. */
function zeroedAfterwards(before: string, rest: string): string {
  // The place is within the brackets.
  const name = /(\w+)\s*(?:\[[^\]]*\]\s*)*\[[^\]]*$/.exec(before)?.[1];
  if (!name) return before + rest;
  const zeroed = `$1, *${name}_zeroed = (__builtin_memset(${name}, 0, sizeof ${name}), nullptr)`;
  return before + rest.replace(/^([^=;]*\])\s*=?\s*\{[\s{]*(?:0|false)?[\s}]*\}(?=\s*[,;])/, zeroed);
}

/** libc++'s <iostream> brings in math.h and string.h, and GCC's does not, so only here is `int floor` taken. */
function takenByLibrary({ text, library }: CompilerError, source: string): string | undefined {
  const unasked = ["math", "string"].filter((header) => !asksFor(source, `c${header}|${header}\\.h`));
  if (!unasked.some((header) => library.some((file) => new RegExp(`/${header}s?\\.h$|/__${header}/`).test(file)))) {
    return undefined;
  }
  return /^redefinition of '(\w+)' as different kind of symbol/.exec(text)?.[1];
}

function asksFor(source: string, header: string): boolean {
  return new RegExp(`^\\s*#\\s*include\\s*[<"](bits/stdc\\+\\+\\.h|${header})[>"]`, "m").test(source);
}

function renaming(attempt: Attempt, names: string[]): Attempt {
  // Files' names, comments and strings are matched only to be left alone.
  const words = /#\s*include.*|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|\w+/g;
  const source = attempt.source.replace(words, (word) => (names.includes(word) ? `${word}_` : word));
  return { ...attempt, source, renamed: [...(attempt.renamed ?? []), ...names] };
}

function edited(source: string, all: Edit[]): string {
  const lines = source.split("\n");
  // A macro's place comes once for each use. From the right, so that the columns still to come stay true.
  const once = new Map(all.map((edit) => [`${edit.place.line}:${edit.place.column}`, edit]));
  for (const { place, change } of [...once.values()].sort((a, b) => b.place.column - a.place.column)) {
    const line = lines[place.line - 1];
    if (line) lines[place.line - 1] = change(line.slice(0, place.column - 1), line.slice(place.column - 1));
  }
  return lines.join("\n");
}
