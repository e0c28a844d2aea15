// Students' Python: a second Pyodide, with the whole standard library, in a sandbox.
import { dataUrl, fetchParts, pythonModule, WASM_PARTS } from "../../engine/parts";
import { Host } from "../host";
import type { Preparing, Runner } from "../run";
import type { Setup } from "./worker";
import source from "./worker.ts?worker";

export function pythonRunner(): Runner {
  let downloaded = 0;
  let show: Preparing["show"] | undefined;
  const report = (fraction: number) => {
    downloaded = fraction;
    show?.("check.starting-python", fraction < 1 ? fraction : undefined);
  };
  const host = new Host<Setup, string>(async () => {
    const [url, [core = "", rest = "", ...wasm]] = await Promise.all([
      pythonModule(source).then(dataUrl),
      Promise.all(fetchParts(["core", "rest", ...WASM_PARTS], report)),
    ]);
    return { url, setup: { wasm, library: [core, rest] } };
  });
  return {
    warm: () => void host.start().catch(() => {}), // `prepare` tries again, and reports it
    prepare(program, preparing) {
      show = preparing.show;
      report(downloaded);
      return host.load(program).finally(() => (show = undefined));
    },
    run: (inputs, limits) => host.run(inputs, limits),
    stop: () => host.stop(),
  };
}
