// Students' Python: a second Pyodide, with the whole standard library, in a sandbox.
import { dataUrl, fetchParts, pythonModule, WASM_PARTS, withParts } from "../../engine/parts";
import type { Asking } from "../../lib/query";
import { Host } from "../host";
import type { Runner } from "../run";
import type { Setup } from "./worker";
import source from "./worker.ts?worker";

export function pythonRunner(): Runner {
  let downloaded = 0;
  let onProgress: Asking["onProgress"] | undefined;
  const report = (fraction: number) => {
    downloaded = fraction;
    onProgress?.({ stage: "check.starting-python", done: fraction, total: fraction < 1 ? 1 : 0 });
  };
  const host = new Host<Setup, string>(async () => {
    const [url, [core = "", rest = "", ...wasm]] = await withParts(() =>
      Promise.all([
        pythonModule(source).then(dataUrl),
        Promise.all(fetchParts(["core", "rest", ...WASM_PARTS], report)),
      ]),
    );
    return { url, setup: { wasm, library: [core, rest] } };
  });
  return {
    warm: () => void host.start().catch(() => {}), // `prepare` tries again, and reports it
    prepare(program, asking) {
      onProgress = asking.onProgress;
      report(downloaded);
      return host.load(program, asking.signal).finally(() => {
        if (onProgress === asking.onProgress) onProgress = undefined;
      });
    },
    run: (batch, signal) => host.run(batch, signal),
  };
}
