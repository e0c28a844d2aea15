// The pack's files, from the folder cpp/ of this site. pyengine/blockfall/site/cpp_pack.py writes them.
import { Failure } from "../../../lib/failure";
import { fromBase64 } from "../../../lib/packed";
import { refetch, scriptUrl } from "../../../lib/scripts";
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

/** Undefined where the site has no pack. Unless it is this edition's, it is fetched again past every cache. */
export async function fetchListing(pastCache = false): Promise<Listing | undefined> {
  const found = Object(await provided("pack", pastCache, new AbortController().signal, () => {}));
  if (found.edition === edition && found.slices) return found;
  if (!pastCache) return fetchListing(true);
  return found.edition && found.edition !== edition ? found : undefined;
}

/**
 * Gzipped bytes. A file that is missing, damaged or not of the listed size is fetched again past every cache.
 * `onBytes` hears how much of it has come.
 */
export async function fetchSlice(
  name: string,
  size: number,
  signal: AbortSignal,
  onBytes: (count: number) => void,
): Promise<ArrayBuffer> {
  for (const pastCache of [false, true]) {
    const text = await provided(name, pastCache, signal, onBytes);
    // As the pack wrote it: a host may have changed the line's end.
    if (typeof text !== "string" || `Blockfall.provide("cpp/${name}","${text}");\n`.length !== size) continue;
    try {
      const { buffer } = fromBase64(text);
      await gunzip(buffer);
      return buffer;
    } catch {}
  }
  throw new Failure("cpp.damaged", { file: `cpp/${name}.js` });
}

/** What a script of the pack provides, or undefined if there is no such script. */
async function provided(
  name: string,
  pastCache: boolean,
  signal: AbortSignal,
  onBytes: (count: number) => void,
): Promise<unknown> {
  const url = scriptUrl(
    `cpp/${name}.js?v=${edition}${pastCache ? `&again=${Math.random().toString(36).slice(2)}` : ""}`,
  );
  // From a disk only a script element can load it. Elsewhere it is read as text, for progress and cancelling.
  if (!url?.startsWith("http")) return refetch(`cpp/${name}`, edition).catch(() => undefined);
  const text = await download(url, signal, onBytes).catch(() => {
    if (pastCache || signal.aborted) throw new Failure("failure.download", { file: `cpp/${name}.js` });
    return "";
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
    // The pack cache keeps it. A copy in the browser's cache would only take room, or bring a damaged file back.
    const response = await fetch(url, { signal: request.signal, cache: "no-store" });
    if ([403, 404, 410].includes(response.status)) return "";
    if (!response.ok) throw new Error(response.statusText);
    let count = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        clearTimeout(stall);
        stall = setTimeout(abort, STALL_LIMIT);
        count += chunk.length;
        onBytes(count);
        stream.enqueue(chunk);
      },
    });
    return await new Response(response.body?.pipeThrough(counter)).text();
  } finally {
    clearTimeout(stall);
    signal.removeEventListener("abort", abort);
  }
}
