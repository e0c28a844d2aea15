// Makes a linked program say where it is, which WebAssembly cannot otherwise tell: it has no return addresses.
import { stretches } from "./lines";
import { CODE, HEADER, joined, padded, Reader, type Section, sections } from "./module";

const [BLOCK, LOOP, END, CALL, CONSTANT] = [0x02, 0x03, 0x0b, 0x10, 0x41];
/** What replay/c/ reads. */
const SYMBOLS = /^\.debug_(info|abbrev|str|ranges)$/;

/** The module with a call of the import `at_row(site, line)` at each of the student's rows in its line table. */
export function instrumented(wasm: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const atRow = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).findIndex(({ name }) => name === "at_row");
  const code = sections(wasm).find(({ id }) => id === CODE) as Section;
  const rows = stretches(wasm).filter(({ statement }) => statement);
  const reader = new Reader(wasm, code.start);
  const content: ArrayLike<number>[] = [padded(reader.number())];
  while (reader.at < code.end) {
    const last = reader.number() + reader.at;
    const parts: ArrayLike<number>[] = [];
    for (const { start, end, line } of rows.filter(({ start }) => reader.at <= start && start < last)) {
      // A jump arrives after these, and would miss a call that stood before them.
      let at = start;
      while (at < end && [BLOCK, LOOP, END].includes(wasm[at] ?? 0)) at += wasm[at] === END ? 1 : 2;
      if (at >= end) continue;
      const call = [CONSTANT, ...padded(start - code.start), CONSTANT, ...padded(line), CALL, ...padded(atRow)];
      parts.push(wasm.subarray(reader.at, at), call);
      reader.at = at;
    }
    content.push(sized([...parts, wasm.subarray(reader.at, last)]));
    reader.at = last;
  }
  return joined([wasm.subarray(0, code.head), [CODE], sized(content), wasm.subarray(code.end)]);
}

/** The module cut down to what names its variables. */
export function symbols(wasm: Uint8Array): Uint8Array {
  const needed = sections(wasm).filter(({ name }) => SYMBOLS.test(name));
  return joined([wasm.subarray(0, HEADER), ...needed.map(({ head, end }) => wasm.subarray(head, end))]);
}

function sized(parts: ArrayLike<number>[]): Uint8Array {
  const whole = joined(parts);
  return joined([padded(whole.length), whole]);
}
