// Starts the engine's worker. Loaded only when Python is needed.
import { transfer, wrap } from "comlink";
import { Failure, type Progress, provide } from "../core";
import type { Connect } from "./client";
import { unpacked } from "./packed";
import { fetchParts, pythonWorkerUrl, WASM_PARTS } from "./parts";
import type { WorkerApi } from "./worker";
import source from "./worker.ts?worker";

/** Counted from the end of the download, which may take any time. */
const START_LIMIT = 90_000;

const connect: Connect = async (onDownload, onProgress) => {
  if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
    throw new Failure("failure.old-browser");
  }
  const [pyodide, core = "", engine = "", ...wasm] = fetchParts(
    ["pyodide", "core", "engine", ...WASM_PARTS],
    onDownload,
  );
  // Unpacked here, where there is nothing else to do while the worker starts.
  const parts = Object.entries({ wasm, core: [core], engine: [engine] }).map(
    async ([name, slices]) => [name, await unpacked(slices)] as const,
  );
  const downloaded = Promise.all([pyodide, core, engine, ...wasm, ...parts]);
  downloaded.catch(() => {}); // it is awaited below
  const url = await pythonWorkerUrl(source);
  let worker: Worker | undefined;
  let timer = 0;
  try {
    worker = new Worker(url, { type: "module" });
    const remote = wrap<WorkerApi>(worker);
    worker.addEventListener("message", ({ data }: MessageEvent<{ ticket: number; progress?: Progress }>) => {
      if (data.progress) onProgress(data.ticket, data.progress);
    });
    await new Promise((started, failed) => {
      worker?.addEventListener("error", failed);
      remote.start().then(started, failed);
      for (const part of parts)
        part.then(([name, bytes]) => remote.give(name, transfer(bytes, [bytes]))).catch(() => {});
      downloaded.then(() => (timer = window.setTimeout(failed, START_LIMIT)), failed);
    });
    return { call: (...args) => remote.call(...args), stop: () => worker?.terminate() };
  } catch (error) {
    worker?.terminate();
    if (error instanceof Failure) throw error;
    console.warn("Blockfall: Python did not start", error);
    throw Object.assign(new Failure("failure.start"), { cause: error });
  } finally {
    clearTimeout(timer);
  }
};

provide("runtime", connect);
