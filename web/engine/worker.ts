// The engine's worker: one Python for the whole page.
import { expose } from "comlink";
import type { PyodideAPI } from "pyodide";

type Bridge = (name: string, args: string, report: (stage: string, done: number, total: number) => void) => string;

const arrivals = new Map<string, (bytes: ArrayBuffer) => void>();
const part = (name: string) => new Promise<ArrayBuffer>((arrive) => arrivals.set(name, arrive));
let bridge: Bridge;

/** See web/build/trim.py for the layout. */
function install(python: PyodideAPI, pack: Uint8Array): void {
  let at = pack.indexOf(10) + 1;
  const sizes: Record<string, number> = JSON.parse(new TextDecoder().decode(pack.subarray(0, at)));
  for (const [name, size] of Object.entries(sizes)) {
    python.FS.mkdirTree(`/engine/${name.slice(0, name.lastIndexOf("/"))}`);
    python.FS.writeFile(`/engine/${name}`, pack.subarray(at, at + size));
    at += size;
  }
}

const api = {
  async start(): Promise<void> {
    const [python, pack] = await Promise.all([bootPython(part("wasm"), [part("core")]), part("engine")]);
    install(python, new Uint8Array(pack));
    bridge = python.runPython("import sys; sys.path.insert(0, '/engine'); from blockfall.bridge import call; call");
  },
  give(name: string, bytes: ArrayBuffer): void {
    arrivals.get(name)?.(bytes);
  },
  call(ticket: number, name: string, args: string): string {
    return bridge(name, args, (stage, done, total) => postMessage({ ticket, progress: { stage, done, total } }));
  },
};

export type WorkerApi = typeof api;
expose(api);
postMessage("running");
