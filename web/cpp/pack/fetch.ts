// The pack's files, from the folder cpp/ of this site. pyengine/blockfall/cpp_pack.py writes them.
import { Failure, need, scriptUrl } from "../../core";
import { fromBase64 } from "../../engine/packed";
import { gunzip } from "../gunzip";
import EDITION from "./edition.data.py";

export const edition = EDITION as string;

export interface Listing {
  edition: string;
  /** Each one's size in bytes, in order. */
  slices: Record<string, number>;
}

/** In milliseconds, with no byte coming. */
const STALL_LIMIT = 60_000;

/** Undefined where the site has no pack. */
export async function fetchListing(): Promise<Listing | undefined> {
  return (await provided("pack", new AbortController().signal, () => {})) as Listing | undefined;
}

/** Gzipped bytes. `onBytes` hears how many more of the file's have come. */
export async function fetchSlice(
  name: string,
  signal: AbortSignal,
  onBytes: (count: number) => void,
): Promise<ArrayBuffer> {
  const text = await provided(name, signal, onBytes);
  try {
    const { buffer } = fromBase64(text as string);
    await gunzip(buffer);
    return buffer;
  } catch {
    throw new Failure("cpp.damaged", { file: `cpp/${name}.js` });
  }
}

/** What a script of the pack provides, or undefined if there is no such script. */
async function provided(name: string, signal: AbortSignal, onBytes: (count: number) => void): Promise<unknown> {
  const url = scriptUrl(`cpp/${name}.js?v=${edition}`);
  // From a disk only a script element can load it. Elsewhere it is read as text, for progress and cancelling.
  if (!url?.startsWith("http")) return need(`cpp/${name}`, edition).catch(() => undefined);
  const text = await download(url, signal, onBytes).catch(() => {
    throw new Failure("failure.download", { file: `cpp/${name}.js` });
  });
  try {
    return JSON.parse(text.slice(text.indexOf(",") + 1, text.lastIndexOf(")")));
  } catch {
    return undefined; // some hosts answer every address with a page
  }
}

async function download(url: string, signal: AbortSignal, onBytes: (count: number) => void): Promise<string> {
  const request = new AbortController();
  const abort = () => request.abort();
  let stall = setTimeout(abort, STALL_LIMIT);
  signal.throwIfAborted();
  signal.addEventListener("abort", abort);
  try {
    // The shelf keeps it. A copy in the browser's cache would only take room, or bring a damaged file back.
    const response = await fetch(url, { signal: request.signal, cache: "no-store" });
    if ([403, 404, 410].includes(response.status)) return "";
    if (!response.ok) throw new Error(response.statusText);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        clearTimeout(stall);
        stall = setTimeout(abort, STALL_LIMIT);
        onBytes(chunk.length);
        stream.enqueue(chunk);
      },
    });
    return await new Response(response.body?.pipeThrough(counter)).text();
  } finally {
    clearTimeout(stall);
    signal.removeEventListener("abort", abort);
  }
}
