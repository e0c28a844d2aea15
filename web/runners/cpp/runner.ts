// Students' C and C++: one worker compiles, and another, which is cheap to replace, runs what it made.
import { Failure } from "../../lib/failure";
import type { Asking } from "../../lib/query";
import { Host } from "../host";
import type { Refusal, Runner } from "../run";
import { workerUrl } from "../sandbox";
import type { Binary, Job, Language } from "./compile/builder";
import { Compiler } from "./compiler";
import { Pack } from "./pack/pack";
import { amountOf, Panel } from "./panel";
import { Recent } from "./recent";
import source from "./run/worker.ts?worker";

const pack = new Pack();
const compiler = new Compiler(() => pack.contents);
const host = new Host<null, Binary>(async () => ({ url: workerUrl(source), setup: null }));
/** The check, its second pass, the hints and the replay take turns with the worker. */
const builds = new Recent<Binary>(6);
let panel: Panel | undefined;
/** The program in the editor. */
let expected: Job | undefined;

function getReady(): void {
  if (pack.phase !== "ready" || !expected) return;
  compiler.foresee(expected);
  host.start().catch(() => {}); // `prepare` tries again, and reports it
}
pack.addEventListener("change", () => (pack.phase === "ready" ? getReady() : compiler.close()));

/** `command` checks the same program in the CLI. */
export function compilerPanel(command: string): HTMLElement {
  panel ??= new Panel(pack);
  panel.command = command;
  return panel.node;
}

export function cRunner(language: Language): Runner {
  const load = async (job: Job, stage: string, { signal, onProgress }: Asking) => {
    onProgress({ stage, done: 0, total: 0 });
    const key = JSON.stringify(job);
    const built = builds.get(key) ?? (await compiler.build(job, signal));
    return "wasm" in built ? host.load(builds.set(key, built), signal) : built;
  };
  const prepare = async (job: Job, asking: Asking): Promise<Refusal | undefined> => {
    await packReady(asking);
    try {
      return await load(job, "cpp.compiling", asking);
    } catch (error) {
      const didNotStart = error instanceof Failure && error.key === "cpp.did-not-start";
      if (didNotStart && (await pack.dropDamaged())) return prepare(job, asking);
      throw error;
    }
  };
  return {
    warm(source) {
      expected = { source, language, variant: "plain" };
      if (pack.phase === "looking") pack.look();
      getReady();
    },
    prepare: (source, asking) => prepare({ source, language, variant: "plain" }, asking),
    prepareTraced: (source, asking) => prepare({ source, language, variant: "traced" }, asking),
    prepareWarnings: async (source, asking) =>
      !(await load({ source, language, variant: "guarded" }, "progress.bounds", asking)),
    run: (batch, signal) => host.run(batch, signal),
  };
}

/** Waits for the student to download the compiler. Nothing starts that but their click. */
async function packReady({ signal, onProgress }: Asking): Promise<void> {
  await pack.look();
  signal.throwIfAborted();
  if (pack.phase === "offered") panel?.focus();
  while (pack.phase === "offered" || pack.phase === "downloading") {
    onProgress({ stage: pack.phase === "offered" ? "cpp.download-first" : "cpp.progress", ...amountOf(pack) });
    await new Promise((changed) => pack.addEventListener("change", changed, { once: true }));
    signal.throwIfAborted();
  }
  if (pack.phase !== "ready") throw new Failure(pack.problem?.key ?? "cpp.cannot-check", pack.problem?.args);
}
