// The engine's worker: one Python for the whole page.
import { expose } from "comlink";
import type { PyodideAPI } from "pyodide";
import { unpack } from "./packed";

type Bridge = (name: string, args: string, report: (stage: string, done: number, total: number) => void) => string;

const arrivals = new Map<string, (text: string) => void>();
const part = (name: string) => new Promise<string>((arrive) => arrivals.set(name, arrive));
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
  async start(wasmNames: string[]): Promise<void> {
    const [python, pack] = await Promise.all([
      bootPython(wasmNames.map(part), [part("core")]),
      new Response(unpack([part("engine")])).arrayBuffer(),
    ]);
    install(python, new Uint8Array(pack));
    bridge = python.runPython("import sys; sys.path.insert(0, '/engine'); from blockfall.bridge import call; call");
  },
  give(name: string, text: string): void {
    arrivals.get(name)?.(text);
  },
  call(ticket: number, name: string, args: string): string {
    return bridge(name, args, (stage, done, total) => postMessage({ ticket, progress: { stage, done, total } }));
  },
};

export type WorkerApi = typeof api;
expose(api);
