// Starts Pyodide inside a worker from bytes that are posted in. It is put ahead of the worker's own code.
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

declare global {
  /** All are unpacked parts. `wasm` is the `wasm-N` together; `library` is `[core]`, or `[core, rest]` for every standard module. */
  function bootPython(wasm: Promise<ArrayBuffer>, library: Promise<ArrayBuffer>[]): Promise<PyodideAPI>;
}

/** Not a Blob, which WebKit cannot read back in a worker with a data: address. */
function joined(buffers: ArrayBuffer[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(buffers.reduce((size, buffer) => size + buffer.byteLength, 0));
  let at = 0;
  for (const buffer of buffers) {
    whole.set(new Uint8Array(buffer), at);
    at += buffer.byteLength;
  }
  return whole;
}

globalThis.bootPython = async (wasm, library) => {
  // Under a CSP without 'wasm-unsafe-eval' Pyodide hangs; this throws at once.
  new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
  const compiled = wasm.then((bytes) => WebAssembly.compile(bytes));
  const zip = Promise.all(library).then(joined);
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = async (url) => new Response(String(url).endsWith(".zip") ? await zip : null);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  try {
    const started = loadPyodide({
      indexURL: "memory:/",
      createPyodideModule,
      lockFileContents: { info: PYODIDE_INFO, packages: {} },
    });
    // Pyodide would swallow a damaged part's error and hang.
    return (await Promise.all([started, compiled, zip]))[0];
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
};
