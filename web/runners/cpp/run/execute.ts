// Runs a built program, each time in a fresh instance. Its imports are all that it can reach.
import type { Message } from "../../../lib/messages";
import type { Files, Limits, Run } from "../../run";
import type { Binary } from "../compile/builder";
import { ending } from "./endings";
import { instrumented, symbols } from "./instrument";
import { Lines } from "./lines";
import { Halt, Process, systemCalls, unsupported } from "./process";
import { Recorder, tracingCalls } from "./recorder";

export class Program {
  readonly #module: WebAssembly.Module;
  readonly #lines: Lines;
  readonly #imports: WebAssembly.Imports = Object.create(null);
  #process?: Process;
  #recorder?: Recorder;
  #hasRun = false;

  constructor(private readonly binary: Binary) {
    const { wasm, variant } = binary;
    this.#module = new WebAssembly.Module(variant === "traced" ? instrumented(wasm) : wasm);
    this.#lines = new Lines(wasm);
    const current = () => this.#process as Process;
    const own = { ...ownCalls(current, variant === "guarded"), ...tracingCalls(() => this.#recorder as Recorder) };
    const calls = new Map(Object.entries({ ...systemCalls(current), ...own }));
    for (const { module, name } of WebAssembly.Module.imports(this.#module)) {
      this.#imports[module] = { ...this.#imports[module], [name]: calls.get(name) ?? unsupported };
    }
  }

  run(input: string, limits: Limits, files?: Files): Run {
    const { wasm, variant } = this.binary;
    // The guards take memory of their own, and the verdict has been given by then.
    const given = variant === "guarded" ? { ...limits, megabytes: Number.POSITIVE_INFINITY } : limits;
    const { exports } = new WebAssembly.Instance(this.#module, this.#imports);
    const { memory, __stack_pointer, _start } = exports;
    const process = new Process(
      memory as WebAssembly.Memory,
      __stack_pointer as WebAssembly.Global,
      input,
      given,
      files,
    );
    const recorder = variant === "traced" ? new Recorder(process, exports) : undefined;
    [this.#process, this.#recorder] = [process, recorder];
    let thrown: unknown;
    try {
      process.holdToLimits();
      (_start as () => void)();
      process.holdToLimits();
    } catch (error) {
      thrown = error;
    }
    this.#process = this.#recorder = undefined;
    const run = ending(process, thrown, (error) => (recorder ? recorder.line : this.#lines.of(error)));
    if (files) run.written = process.disk?.text(files.output);
    if (run.fault) run.printed = Math.max(process.printed, (files && process.disk?.size(files.output)) ?? 0);
    if (recorder) run.records = base64(recorder.finish());
    if (recorder && !this.#hasRun) run.symbols = base64(symbols(wasm));
    this.#hasRun = true;
    return run;
  }
}

function base64(bytes: Uint8Array): string {
  const native = (bytes as { toBase64?(): string }).toBase64?.();
  if (native !== undefined) return native;
  const PART = 3 * 2 ** 12;
  let text = "";
  for (let at = 0; at < bytes.length; at += PART) {
    text += btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + PART)));
  }
  return text;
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
    __ubsan_handle_missing_return: (record: number) =>
      halt({ fault: "runtime-error", line: word(record + 4), advice: { key: "source.no-return" } }),
    __ubsan_handle_out_of_bounds_abort(record: number, value: number) {
      const [arrayType, indexType] = [word(record + 12), word(record + 16)];
      const type =
        current()
          .text(arrayType + 4)
          .split("'")[1] ?? "";
      const length = /\[(.*?)\]/.exec(current().text(arrayType + 4))?.[1] ?? "";
      const args = { index: indexOf(current().view, indexType, value), column: word(record + 8), type };
      const warning: Message = /^\d+$/.test(length)
        ? { key: "cpp.outside.index", args: { ...args, last: Number(length) - 1 } }
        : { key: "cpp.outside.index-only", args };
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
