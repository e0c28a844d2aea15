// One run of a program: its three streams, its limits, and every call that it can make. Its files, if it has any,
// are in memory. The compiler's WASI shim is not used here, since setting it up takes longer than most runs do.
import type { Files, Limits, Run } from "../../run";
import { Disk, type OpenFile } from "./disk";

const [OK, BAD_DESCRIPTOR, INVALID, UNSUPPORTED, CANNOT_SEEK] = [0, 8, 28, 52, 70];
/** How many times slower unoptimised containers are here, with their checks, than on a judge. */
const SLOWER = 50;
const KEPT_ERRORS = 2000;
const MOST_OPEN = 1024;
/** Nothing lives at the lowest addresses, so whatever is there came through a null pointer. */
export const NULL_PAGE = 1024;

/** Thrown through the program to end it. Its stack tells where the program was. */
export class Halt extends Error {
  constructor(readonly run: Run) {
    super();
  }
}
/** Not an `Error`, whose stack would cost more than the run. */
export class Exit {
  constructor(readonly status: number) {}
}

export class Process {
  output = "";
  /** How many bytes `output` took. */
  printed = 0;
  /** The end of what went to standard error. */
  errors = "";
  /** Whether it tried to open a file where there are none. */
  openedFile = false;
  readonly disk?: Disk;
  /** By descriptor. One may have taken the place of a standard stream. */
  readonly files = new Map<number, OpenFile>();
  /** Its command line. Each word ends with a zero. */
  readonly words: Uint8Array[];
  #input: Uint8Array;
  readonly #decoders = [new TextDecoder(), new TextDecoder()] as const;
  readonly #firstMemory: number;
  readonly #began = performance.now();

  constructor(
    private readonly memory: WebAssembly.Memory,
    readonly stackPointer: WebAssembly.Global,
    input: string,
    private readonly limits: Limits,
    files?: Files,
  ) {
    const encoder = new TextEncoder();
    this.#input = encoder.encode(input);
    this.words = ["program", ...(files?.arguments ?? [])].map((word) => encoder.encode(`${word}\0`));
    this.disk = files && new Disk(files.input, this.#input.slice(), limits.output, flooded);
    this.#firstMemory = memory.buffer.byteLength;
  }

  get view(): DataView {
    return new DataView(this.memory.buffer);
  }

  bytes(start: number, length?: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, start >>> 0, length);
  }

  /** A C string. */
  text(start: number): string {
    const bytes = this.bytes(start);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Gives the file's descriptor, or -1. A negative `descriptor` asks for a new one. */
  open(path: string, mode: string, descriptor: number): number {
    this.openedFile = !this.disk;
    let at = descriptor;
    if (at < 0) for (at = 3; this.files.has(at); ) at++;
    const file = at < MOST_OPEN && this.disk?.open(path, mode);
    if (file) this.files.set(at, file);
    return file ? at : -1;
  }

  holdToLimits(): void {
    const [used, most] = [this.memory.buffer.byteLength, this.limits.megabytes * 2 ** 20];
    if (used > most) throw new Halt({ fault: "memory-limit" });
    if (performance.now() - this.#began <= 1000 * this.limits.seconds) return;
    // A loop that hoards memory would, at a judge's speed, have run out of that first.
    throw new Halt({ fault: (used - this.#firstMemory) * SLOWER > most ? "memory-limit" : "time-limit" });
  }

  /** Reads into, or writes from, a list of buffers. */
  transfer(move: (buffer: Uint8Array) => number, list: number, count: number, result: number): number {
    const { view } = this;
    let moved = 0;
    for (let at = list; at < list + 8 * count; at += 8) {
      moved += move(this.bytes(view.getUint32(at, true), view.getUint32(at + 4, true)));
    }
    view.setUint32(result, moved, true);
    return OK;
  }

  read = (buffer: Uint8Array): number => {
    const part = this.#input.subarray(0, buffer.length);
    buffer.set(part);
    this.#input = this.#input.subarray(part.length);
    return part.length;
  };

  print = (buffer: Uint8Array): number => {
    this.#count(buffer);
    this.output += this.#decoders[0].decode(buffer, { stream: true });
    return buffer.length;
  };

  complain = (buffer: Uint8Array): number => {
    this.holdToLimits();
    const text = this.#decoders[1].decode(buffer.subarray(-KEPT_ERRORS), { stream: true });
    this.errors = (this.errors + text).slice(-KEPT_ERRORS);
    return buffer.length;
  };

  #count(buffer: Uint8Array): void {
    this.printed += buffer.length;
    if (this.printed > this.limits.output) flooded();
  }
}

function flooded(): never {
  throw new Halt({ fault: "output-limit" });
}

/** WASI for whichever process is `current`. What is not here is `unsupported`. */
export function systemCalls(current: () => Process): Record<string, (...values: never[]) => number> {
  const store = (...pairs: [at: number, value: number][]) => {
    for (const [at, value] of pairs) current().view.setUint32(at, value, true);
    return OK;
  };
  return {
    args_sizes_get: (count: number, size: number) =>
      store([count, current().words.length], [size, current().words.reduce((sum, word) => sum + word.length, 0)]),
    args_get(list: number, text: number) {
      let at = text;
      for (const [index, word] of current().words.entries()) {
        current().bytes(at).set(word);
        store([list + 4 * index, at]);
        at += word.length;
      }
      return OK;
    },
    environ_sizes_get: (count: number, size: number) => store([count, 0], [size, 0]),
    environ_get: () => OK,
    clock_time_get(clock: number, _precision: bigint, result: number) {
      current().view.setBigUint64(result, BigInt(Math.round(1e6 * (clock ? performance.now() : Date.now()))), true);
      return OK;
    },
    random_get(start: number, length: number) {
      const bytes = current().bytes(start, length);
      bytes.set(bytes.map(() => Math.random() * 256));
      return OK;
    },
    fd_read(descriptor: number, ...rest: [number, number, number]) {
      const move = current().files.get(descriptor)?.read ?? [current().read][descriptor];
      return move ? current().transfer(move, ...rest) : BAD_DESCRIPTOR;
    },
    fd_write(descriptor: number, ...rest: [number, number, number]) {
      const move =
        current().files.get(descriptor)?.write ?? [undefined, current().print, current().complain][descriptor];
      return move ? current().transfer(move, ...rest) : BAD_DESCRIPTOR;
    },
    fd_fdstat_get(descriptor: number, result: number) {
      if (descriptor >>> 0 > 2 && !current().files.has(descriptor)) return BAD_DESCRIPTOR;
      current().bytes(result, 24).fill(0);
      return OK;
    },
    fd_close(descriptor: number) {
      current().files.delete(descriptor);
      return OK;
    },
    fd_seek(descriptor: number, offset: bigint, whence: number, result: number) {
      const place = current().files.get(descriptor)?.seek(Number(offset), whence);
      if (place === undefined) return CANNOT_SEEK;
      if (place < 0) return INVALID;
      current().view.setBigUint64(result, BigInt(place), true);
      return OK;
    },
    fd_prestat_get: () => BAD_DESCRIPTOR, // no folder is open
    proc_exit(status: number) {
      throw new Exit(status);
    },
  };
}

export const unsupported = () => UNSUPPORTED;
