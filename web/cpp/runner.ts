// Students' C and C++: one worker compiles, and another, which is cheap to replace, runs what it made.
import { Failure } from "../core";
import { Host } from "../runner/host";
import type { Preparing, Runner } from "../runner/run";
import { workerUrl } from "../runner/sandbox";
import type { Job, Language } from "./compile/builder";
import { Compiler } from "./compiler";
import { Pack } from "./pack/pack";
import { Panel, progressOf } from "./panel";
import type { Binary } from "./run/execute";
import source from "./run/worker.ts?worker";

const pack = new Pack();
const compiler = new Compiler(() => pack.contents);
const host = new Host<null, Binary>(async () => ({ url: workerUrl(source), setup: null }));
let panel: Panel | undefined;
/** The program in the editor. */
let expected: Job | undefined;

function getReady(): void {
  if (pack.phase !== "ready" || !expected) return;
  compiler.foresee(expected);
  host.start().catch(() => {}); // `prepare` tries again, and reports it
}
pack.addEventListener("change", () => (pack.phase === "looking" ? compiler.close() : getReady()));

/** `command` checks the same program in the CLI. */
export function compilerPanel(command: string): HTMLElement {
  panel ??= new Panel(pack);
  panel.command = command;
  return panel.node;
}

export function cRunner(language: Language): Runner {
  const load = async (job: Job, { signal }: Preparing) => {
    const built = await compiler.build(job, signal);
    signal.throwIfAborted();
    return "wasm" in built ? host.load({ wasm: built.wasm, guarded: job.guarded }) : built;
  };
  return {
    warm(source) {
      expected = { source, language, guarded: false };
      if (pack.phase === "looking") pack.look();
      getReady();
    },
    async prepare(source, preparing) {
      await packReady(preparing);
      preparing.show("cpp.compiling");
      return load({ source, language, guarded: false }, preparing);
    },
    async prepareWarnings(source, preparing) {
      preparing.show("progress.bounds");
      return !(await load({ source, language, guarded: true }, preparing));
    },
    run: (inputs, limits) => host.run(inputs, limits),
    stop: () => host.stop(),
  };
}

/** Waits for the student to download the compiler. Nothing starts that but their click. */
async function packReady({ signal, show }: Preparing): Promise<void> {
  await pack.look();
  signal.throwIfAborted();
  if (pack.phase === "offered") panel?.focus();
  while (pack.phase === "offered" || pack.phase === "downloading") {
    show(pack.phase === "offered" ? "cpp.download-first" : progressOf(pack), pack.received / pack.size);
    await new Promise((changed) => pack.addEventListener("change", changed, { once: true }));
    signal.throwIfAborted();
  }
  if (pack.phase !== "ready") throw new Failure(pack.problem?.key ?? "cpp.cannot-check", pack.problem?.args);
}
