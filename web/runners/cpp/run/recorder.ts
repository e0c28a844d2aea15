// Writes down what one run of a traced program does. replay/c/records.py says what the records mean.
import { Halt, NULL_PAGE, type Process } from "./process";
import data from "./records.data.py";

type Kind = "LINE" | "READ" | "WRITE" | "KNOWN" | "CHANGED" | "CUT" | "UNFINISHED";
const { LINE, READ, WRITE, KNOWN, CHANGED, CUT, UNFINISHED, MOST_LINES, MOST_RECORDS } = data as Record<
  Kind | "MOST_LINES" | "MOST_RECORDS",
  number
>;
const RECORD = 32;
const [PIECE, WORDS, MOST_PIECES] = [64, 16, 1024];
const [WATCHED_STACK, WATCHED_GLOBALS, WATCHED_HEAP] = [4096, 8192, 4096];
const CLOCK_EVERY = 1024;

export class Recorder {
  /** That of the last row that was reached. */
  line?: number;
  #site = 0;
  #frame = 0;
  readonly #stackEnd: number;
  readonly #records = new DataView(new ArrayBuffer(RECORD * MOST_RECORDS));
  #size = 0;
  #lines = 0;
  #calls = 0;
  /** The last record, if it is of a store that is yet to happen. */
  #pending?: { address: number; size: number };
  /** The addresses of the watched pieces. Their copies lie end to end, in the same order. */
  readonly #pieces: number[] = [];
  readonly #indexes = new Map<number, number>();
  readonly #copies = new Int32Array(WORDS * MOST_PIECES);
  #words = new Int32Array();
  #view = new DataView(this.#words.buffer);

  constructor(
    private readonly process: Process,
    exports: WebAssembly.Exports,
  ) {
    const value = (name: string) => (exports[name] as WebAssembly.Global).value;
    this.#stackEnd = this.process.stackPointer.value;
    this.#settle();
    for (const end of [value("__after_data"), value("__after_zeros")]) {
      this.#watch(Math.max(end - WATCHED_GLOBALS, this.#stackEnd), end);
    }
    // The library fills containers by copying, which no call announces.
    const heap = value("__heap_base");
    this.#watch(heap, Math.min(heap + WATCHED_HEAP, 4 * this.#words.length));
  }

  row(site: number, line: number): void {
    this.#settle();
    const frame = this.process.stackPointer.value;
    const isNew = line !== this.line || frame !== this.#frame || site <= this.#site;
    [this.#site, this.line, this.#frame] = [site, line, frame];
    if (!isNew) return;
    this.#compare(0, this.#pieces.length, frame);
    if (frame > 0) this.#watch(frame, Math.min(frame + WATCHED_STACK, this.#stackEnd));
    this.#add(LINE, 0, 0, BigInt(line));
    if (++this.#lines >= MOST_LINES) this.#cut();
  }

  access(writes: boolean, size: number, address: number): void {
    this.#settle();
    if (!this.line || (address < this.#frame && address >= this.process.stackPointer.value)) return;
    const exists = address >= NULL_PAGE && address + size <= 4 * this.#words.length;
    if (exists) this.#watch(address, address + size, true);
    if (exists && !writes) this.#add(READ, size, address, this.#value(address, size));
    else this.#add((writes ? WRITE : READ) + UNFINISHED, size, address, 0n);
    if (exists && writes) this.#pending = { address, size };
    // Without a trace, this is found only once the program has ended.
    if (writes && address < NULL_PAGE) throw new Halt({ fault: "runtime-error", advice: { key: "cpp.null" } });
  }

  /** Once the program has ended, however it did. */
  finish(): Uint8Array {
    this.#finishWrite();
    return new Uint8Array(this.#records.buffer, 0, this.#size);
  }

  #settle(): void {
    this.#finishWrite();
    if (++this.#calls % CLOCK_EVERY === 0) this.process.holdToLimits();
  }

  #finishWrite(): void {
    // A view is emptied when the memory grows.
    if (!this.#words.length) {
      this.#view = this.process.view as DataView<ArrayBuffer>;
      this.#words = new Int32Array(this.#view.buffer);
    }
    if (!this.#pending) return;
    const { address, size } = this.#pending;
    this.#pending = undefined;
    this.#records.setUint8(this.#size - RECORD, WRITE);
    this.#records.setBigInt64(this.#size - RECORD + 16, this.#value(address, size), true);
    for (let at = address & -4; at < address + size; at += 4) {
      const index = this.#indexes.get(at & -PIECE);
      if (index !== undefined) this.#copies[WORDS * index + (at % PIECE) / 4] = this.#words[at / 4] as number;
    }
  }

  #watch(start: number, end: number, compare = false): void {
    for (let piece = start & -PIECE; piece < end; piece += PIECE) {
      const index = this.#indexes.get(piece);
      if (index !== undefined && compare) this.#compare(index, index + 1, 0);
      if (index !== undefined || this.#pieces.length >= MOST_PIECES) continue;
      this.#copies.set(this.#words.subarray(piece / 4, piece / 4 + WORDS), WORDS * this.#pieces.length);
      this.#indexes.set(piece, this.#pieces.push(piece) - 1);
      for (let at = piece; at < piece + PIECE; at += 8) this.#add(KNOWN, 8, at, this.#value(at, 8));
    }
  }

  /** The pieces from the index `first` up to `end`, but for those beneath the address `lowest`. */
  #compare(first: number, end: number, lowest: number): void {
    const [words, copies, pieces] = [this.#words, this.#copies, this.#pieces];
    for (let index = first; index < end; index++) {
      const piece = pieces[index] as number;
      if (piece + PIECE <= lowest) continue;
      for (let copy = WORDS * index, at = piece >> 2; copy < WORDS * (index + 1); copy += 2, at += 2) {
        if (copies[copy] === words[at] && copies[copy + 1] === words[at + 1]) continue;
        copies.set(words.subarray(at, at + 2), copy);
        this.#add(CHANGED, 8, 4 * at, this.#value(4 * at, 8));
      }
    }
  }

  #value(address: number, size: number): bigint {
    const view = this.#view;
    if (size === 8) return view.getBigInt64(address, true);
    return BigInt(size === 1 ? view.getInt8(address) : view[size === 2 ? "getInt16" : "getInt32"](address, true));
  }

  #add(kind: number, size: number, address: number, value: bigint): void {
    if (kind !== CUT && this.#size === RECORD * (MOST_RECORDS - 1)) this.#cut();
    const [records, at] = [this.#records, this.#size];
    records.setUint8(at, kind);
    records.setUint8(at + 1, size);
    records.setUint32(at + 4, this.#site, true);
    records.setUint32(at + 8, address, true);
    records.setBigInt64(at + 16, value, true);
    records.setUint32(at + 24, this.process.stackPointer.value, true);
    this.#size += RECORD;
  }

  #cut(): never {
    this.#add(CUT, 0, 0, 0n);
    throw new Halt({});
  }
}

/** What a traced program calls. */
export function tracingCalls(current: () => Recorder): Record<string, (...values: never[]) => void> {
  const calls: ReturnType<typeof tracingCalls> = { at_row: (site: number, line: number) => current().row(site, line) };
  for (const size of [1, 2, 4, 8]) {
    calls[`__sanitizer_cov_load${size}`] = (address: number) => current().access(false, size, address >>> 0);
    calls[`__sanitizer_cov_store${size}`] = (address: number) => current().access(true, size, address >>> 0);
  }
  return calls;
}
