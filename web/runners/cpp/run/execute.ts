// Runs a built program, each time in a fresh instance. Its imports are all that it can reach.
import type { Message } from "../../../lib/messages";
import type { Files, Limits, Run } from "../../run";
import { ending } from "./endings";
import { Lines } from "./lines";
import { Halt, Process, systemCalls, unsupported } from "./process";

export interface Binary {
  wasm: Uint8Array<ArrayBuffer>;
  /** Whether it was built to stop at its first access outside an array. */
  guarded: boolean;
}

export class Program {
  readonly #module: WebAssembly.Module;
  readonly #lines: Lines;
  readonly #guarded: boolean;
  readonly #imports: WebAssembly.Imports = Object.create(null);
  #process?: Process;

  constructor({ wasm, guarded }: Binary) {
    this.#module = new WebAssembly.Module(wasm);
    this.#lines = new Lines(wasm);
    this.#guarded = guarded;
    const current = () => this.#process as Process;
    const calls = new Map(Object.entries({ ...systemCalls(current), ...ownCalls(current, guarded) }));
    for (const { module, name } of WebAssembly.Module.imports(this.#module)) {
      this.#imports[module] = { ...this.#imports[module], [name]: calls.get(name) ?? unsupported };
    }
  }

  run(input: string, limits: Limits, files?: Files): Run {
    // The guards take memory of their own, and the verdict has been given by then.
    const given = this.#guarded ? { ...limits, megabytes: Number.POSITIVE_INFINITY } : limits;
    const { memory, _start } = new WebAssembly.Instance(this.#module, this.#imports).exports;
    const process = new Process(memory as WebAssembly.Memory, input, given, files);
    this.#process = process;
    let thrown: unknown;
    try {
      process.holdToLimits();
      (_start as () => void)();
      process.holdToLimits();
    } catch (error) {
      thrown = error;
    }
    this.#process = undefined;
    const run = ending(process, thrown, (error) => this.#lines.of(error));
    return files ? { ...run, written: process.disk?.text(files.output) } : run;
  }
}

/** What compile/support/ and the compiler's own checks call. */
function ownCalls(current: () => Process, guarded: boolean) {
  const word = (at: number) => current().view.getUint32(at, true);
  const halt = (run: Run) => {
    throw new Halt(run);
  };
  const warn = (warning: Message) => halt({ warning });
  return {
    look_at_clock: () => current().holdToLimits(),
    out_of_memory: () => halt({ fault: "memory-limit" }),
    redirected: () => current().disk || halt({ fault: "runtime-error", advice: { key: "cpp.freopen" } }),
    open_file: (path: number, mode: number, descriptor: number) =>
      current().open(current().text(path), current().text(mode), descriptor),
    outside_memory: () => warn({ key: "cpp.outside.memory" }),
    outside_container: () => guarded && warn({ key: "cpp.outside.container" }),
    // A check's record starts with its file, line and column.
    __ubsan_handle_type_mismatch_v1_abort: (record: number) =>
      halt({ fault: "runtime-error", line: word(record + 4), advice: { key: "cpp.null" } }),
    __ubsan_handle_out_of_bounds_abort(record: number, value: number) {
      const [arrayType, indexType] = [word(record + 12), word(record + 16)];
      const length = /\[(.*?)\]/.exec(current().text(arrayType + 4))?.[1] ?? "";
      const index = indexOf(current().view, indexType, value);
      const warning: Message = /^\d+$/.test(length)
        ? { key: "cpp.outside.index", args: { index, last: Number(length) - 1 } }
        : { key: "cpp.outside.index-only", args: { index } };
      halt({ warning, line: word(record + 4) });
    },
  };
}

/** A type's record gives its sign and the logarithm of its bits. A value too wide to be passed is pointed to. */
function indexOf(view: DataView, type: number, value: number): string {
  const info = view.getUint16(type + 2, true);
  const bits = 2 ** (info >> 1);
  const raw = bits > 32 ? view.getBigUint64(value, true) : BigInt(value);
  return String(BigInt[info & 1 ? "asIntN" : "asUintN"](Math.min(bits, 64), raw));
}
