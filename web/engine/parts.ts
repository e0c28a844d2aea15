// The runtime's files, as packed text.
import { need } from "../core";
import { unpack } from "./packed";

export const WASM_PARTS = Object.keys(RUNTIME_PARTS).filter((name) => name.startsWith("wasm-"));

export function part(name: string): Promise<string> {
  return need<string>(`runtime/${name}`, RUNTIME_PARTS[name]?.stamp);
}

/** Starts loading the parts, and reports the share of their bytes that has come. */
export function fetchParts(names: string[], report: (fraction: number) => void): Promise<string>[] {
  const size = (name: string) => RUNTIME_PARTS[name]?.size ?? 0;
  const total = names.reduce((sum, name) => sum + size(name), 0);
  let done = 0;
  return names.map(async (name) => {
    const text = await part(name);
    done += size(name);
    report(done / total);
    return text;
  });
}

/** The text of a module that runs `source` with `bootPython` defined. */
export async function pythonModule(source: string): Promise<string> {
  return (await new Response(unpack([part("pyodide")])).text()) + source;
}

/** Only a data: address starts a module worker from file://, across origins and inside a sandboxed frame alike. */
export function dataUrl(module: string): string {
  return `data:text/javascript;charset=utf-8,${module.replace(/[%#?\t\n\r]/g, encodeURIComponent)}`;
}
