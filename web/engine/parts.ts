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

/**
 * The address of a module worker that runs `source` with `bootPython` defined.
 * Only a data: address works from file://, across origins and inside a sandboxed frame alike.
 */
export async function pythonWorkerUrl(source: string): Promise<string> {
  const pyodide = await new Response(unpack([part("pyodide")])).text();
  return `data:text/javascript;charset=utf-8,${(pyodide + source).replace(/[%#?\t\n\r]/g, encodeURIComponent)}`;
}
