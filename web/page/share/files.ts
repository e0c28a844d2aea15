// Making the files to download, and saving them.
import type { PageParts } from "../../engine/bridge";
import type { Handle } from "../../engine/handle";
import { part, WASM_PARTS } from "../../engine/parts";
import { h } from "../../lib/dom";
import { Failure } from "../../lib/failure";
import type { Asking } from "../../lib/query";
import { need } from "../../lib/scripts";
import type { MakeGif } from "./gif.entry";
import { rasterise } from "./raster";
import type { Made } from "./session";
import type { FileKind, FileQuestion } from "./state";

type Maker = (handle: Handle, question: FileQuestion, asking: Asking) => Promise<Made>;

const SCALE = { png: 2, gif: 1.5 };

const svg: Maker = async (handle, { chosen }, asking) => ({
  blob: new Blob([await handle.call("share.picture", { chosen }, asking)], { type: "image/svg+xml" }),
});

const png: Maker = async (handle, { chosen }, asking) => {
  const { canvas } = await rasterise(await handle.call("share.picture", { chosen }, asking), SCALE.png);
  const blob = await new Promise<Blob | null>((made) => canvas.toBlob(made));
  if (!blob) throw new Failure("share.no-canvas");
  return { blob };
};

const gif: Maker = async (handle, { chosen }, asking) => {
  const [make, durations] = await Promise.all([need<MakeGif>("gif"), handle.call("share.film", { chosen }, asking)]);
  const frame = async (index: number) => {
    asking.onProgress({ stage: "gif", done: index, total: durations.length });
    const context = await rasterise(await handle.call("share.film_frame", { chosen, index }, asking), SCALE.gif);
    return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  };
  return { blob: await make(durations, frame) };
};

const html: Maker = async (handle, { chosen, editable, solutions }, asking) => {
  const parts = await handle.call("share.page", { chosen, editable, solutions }, asking);
  return { blob: await pageBlob(parts), cut: parts.cut };
};

export async function pageBlob({ before, scripts, after }: PageParts): Promise<Blob> {
  const names = scripts.flatMap((name) => (name.endsWith("*") ? WASM_PARTS.map((each) => `runtime/${each}`) : name));
  const sources = await Promise.all(names.map(sourceOf));
  const inline = sources.map((source) => `<script>${source.replace(/<(?=\/script|!--)/gi, "\\x3c")}</script>\n`);
  return new Blob([before, ...inline, after], { type: "text/html" });
}

export const MAKERS: Record<FileKind, Maker> = { html, svg, png, gif, strip: svg };

/** A page on file:// cannot fetch a script's text, so code comes from sources.js, and values are provided again. */
async function sourceOf(name: string): Promise<string> {
  const code = (await need<Record<string, string>>("sources"))[name];
  if (code) return code;
  const value = await (name.startsWith("runtime/") ? part(name.slice("runtime/".length)) : need(name));
  return `Blockfall.provide(${JSON.stringify(name)},${JSON.stringify(value)});\n`;
}

export function save(blob: Blob, download: string): void {
  const href = URL.createObjectURL(blob);
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // the browser may first ask where to put it
}
