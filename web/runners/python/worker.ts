// The worker for students' Python. harness.py runs the program; this file holds it to its limits.
import modules from "../../../pyengine/blockfall/check/modules.py?text";
import sourceFiles from "../../../pyengine/blockfall/check/source_files.py?text";
import { unpacked } from "../../lib/packed";
import { serve } from "../inside";
import type { Limits } from "../run";
import harness from "./harness.py?text";

export interface Setup {
  wasm: string[];
  library: string[];
}

const PAGE = 2 ** 16;
/** What Python takes for itself. */
const OWN_MEGABYTES = 32;
/** In milliseconds. Finding a file by its name is too slow to do at every step. */
const LOOK_EVERY = 20;
const [OUT_OF_TIME, FLOODED, TOO_DEEP] = [14, 10, 12]; // SIGALRM, SIGUSR1 and SIGUSR2, which harness.py handles
/** As arguments, these take more of the browser's stack than Python needs between two looks. */
const SPARE_STACK = Array(16_000).fill(0);

let load: (source: string) => string;
let run: (input: string, mostOutput: number, files: string) => string;
let folder: string;
let limits: Limits | undefined;
/** The path of the output file, if the problem has one. */
let answer: string | undefined;
let deadline = 0;
let quietUntil = 0;
/** The lowest that Python's own stack pointer has been for this program, with room to spare in the browser's. */
let deepest = 0;

// Refusing to grow gives a MemoryError. Otherwise a hog takes 4 GB, and a phone closes the page.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  const wanted = this.buffer.byteLength + pages * PAGE;
  if (limits && wanted > (limits.megabytes + OWN_MEGABYTES) * 2 ** 20) throw new RangeError("memory limit");
  return grow.call(this, pages);
};

serve<Setup, string>({
  async start({ wasm, library }) {
    const python = await bootPython(
      unpacked(wasm),
      library.map((part) => unpacked([part])),
    );
    const ours = `${python.runPython("import sys; sys.path[-1]")}/blockfall/check`;
    python.FS.mkdirTree(ours);
    python.FS.writeFile(`${ours}/modules.py`, modules);
    python.FS.writeFile(`${ours}/source_files.py`, sourceFiles);
    const globals = python.toPy({ __name__: "harness" });
    python.runPython(harness, { globals, filename: "harness.py" });
    [load, run] = [globals.get("load"), globals.get("run")];
    const file = (path: string) => python.FS.lookupPath(path, {}).node as unknown as { usedBytes: number };
    const output = file(globals.get("OUTPUT"));
    folder = globals.get("FOLDER");
    let nextLook = 0;
    const written = (now: number) => {
      if (!answer || now < nextLook) return 0;
      nextLook = now + LOOK_EVERY;
      try {
        return file(answer).usedBytes ?? 0;
      } catch {
        return 0; // not made yet
      }
    };
    // Python's own stack grows downwards, and the browser's along with it. So only a new depth need be tested.
    const { stackSave } = (python as unknown as { _module: { stackSave(): number } })._module;
    const tooDeep = () => {
      const depth = stackSave();
      if (depth >= deepest) return false;
      try {
        Reflect.apply(Math.max, null, SPARE_STACK);
        deepest = depth;
        return false;
      } catch {
        return true;
      }
    };
    // Python looks at item 0 of this "buffer" every few dozen steps, and takes what it finds as a signal.
    // So a getter limits a run with no tracing and no second thread.
    const signal = () => {
      const now = performance.now();
      if (!limits || now < quietUntil) return 0;
      if (tooDeep()) {
        quietUntil = now + 1;
        return TOO_DEEP;
      }
      if (now < deadline && output.usedBytes <= limits.output && written(now) <= limits.output) return 0;
      quietUntil = now + 100; // or the handler would interrupt itself, without end
      return now < deadline ? FLOODED : OUT_OF_TIME;
    };
    const signals = Object.defineProperty({}, 0, { get: signal, set() {} });
    python.setInterruptBuffer(signals as Int32Array);
  },
  load(source) {
    deepest = Number.POSITIVE_INFINITY;
    return JSON.parse(load(source)) ?? undefined;
  },
  run(input, given, files) {
    answer = files && `${folder}/${files.output}`;
    limits = given;
    quietUntil = 0;
    deadline = performance.now() + 1000 * given.seconds;
    try {
      return JSON.parse(run(input, given.output, files ? JSON.stringify(files) : ""));
    } finally {
      quietUntil = Number.POSITIVE_INFINITY;
    }
  },
});
