// From a JavaScript stack trace through a WebAssembly program to a line of its source, by its DWARF 4 line table.
import { CODE, Reader, sections } from "./module";

/** Code from `start` up to `end`, as offsets in the module. A prologue, or code with no place of its own, is no `statement`. */
type Stretch = { start: number; end: number; line: number; statement: boolean };

export class Lines {
  #stretches?: Stretch[];

  constructor(private readonly wasm: Uint8Array) {}

  /** The innermost line of the student's own. It is not known in a browser whose traces have no offsets. */
  of(error: unknown): number | undefined {
    this.#stretches ??= stretches(this.wasm);
    for (const [, hex] of String((error as Error).stack).matchAll(/wasm-function\[\d+\]:(0x[0-9a-f]+)/g)) {
      const found = this.#stretches.find(({ start, end }) => start <= Number(hex) && Number(hex) < end);
      if (found) return found.line;
    }
    return undefined;
  }
}

/** The student's own code. Those of one function are in order. */
export function stretches(wasm: Uint8Array): Stretch[] {
  const found: Stretch[] = [];
  const all = sections(wasm);
  const code = all.find(({ id }) => id === CODE)?.start ?? 0;
  for (const { start, end } of all.filter(({ name }) => name === ".debug_line")) {
    for (const reader = new Reader(wasm, start); reader.at < end; ) readTable(reader, code, found);
  }
  return found;
}

/** One source file's table: a header, then a program for a little machine whose steps give the rows. */
function readTable(reader: Reader, code: number, found: Stretch[]): void {
  const end = reader.fixed(4) + reader.at;
  if (reader.fixed(2) === 4) {
    reader.at += 7;
    const [lineBase, lineRange, firstSpecial] = [(reader.byte() << 24) >> 24, reader.byte(), reader.byte()];
    const operands = Array.from({ length: firstSpecial - 1 }, () => reader.byte());
    while (reader.name()); // the folders
    const own = [false];
    for (let name = reader.name(); name; name = reader.name()) {
      own.push(/^program\.c(pp)?$/.test(name));
      for (let skipped = 0; skipped < 3; skipped++) reader.number();
    }

    let [address, file, line, column, inBody] = [0, 1, 1, 0, false];
    let open: Omit<Stretch, "end"> | undefined;
    const row = () => {
      if (open) found.push({ ...open, end: code + address });
      // Line 0 is code of the compiler's own, which goes with what came before it.
      const shown = own[file] && (line || open?.line);
      open = shown ? { start: code + address, line: shown, statement: inBody && line > 0 && column > 0 } : undefined;
    };
    while (reader.at < end) {
      const step = reader.byte();
      if (step >= firstSpecial) {
        address += Math.floor((step - firstSpecial) / lineRange);
        line += lineBase + ((step - firstSpecial) % lineRange);
        row();
      } else if (step === 0) {
        const next = reader.number() + reader.at;
        const extended = reader.byte();
        if (extended === 2) address = reader.fixed(4);
        if (extended === 1) {
          row();
          [address, file, line, column, inBody, open] = [0, 1, 1, 0, false, undefined];
        }
        reader.at = next;
      } else if (step === 1) row();
      else if (step === 2) address += reader.number();
      else if (step === 3) line += reader.number(true);
      else if (step === 4) file = reader.number();
      else if (step === 5) column = reader.number();
      else if (step === 8) address += Math.floor((255 - firstSpecial) / lineRange);
      else if (step === 9) address += reader.fixed(2);
      else if (step === 10) inBody = true;
      else for (let left = operands[step - 1] ?? 0; left; left--) reader.number();
    }
  }
  reader.at = end;
}
