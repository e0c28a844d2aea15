// Making the files to download.
import { Failure, h, need } from "../../core";
import { part, WASM_PARTS } from "../../engine/parts";
import type { Figure, Options } from "./figure";
import type { Film, MakeGif } from "./gif.entry";

export interface Made {
  blob: Blob;
  /** Whether other cases were left out. */
  cut?: boolean;
}

/** As `Document` in pyengine/blockfall/notes/document.py. */
interface Outline {
  before: string;
  scripts: string[];
  after: string;
  cut: boolean;
}

const PNG_SCALE = 2;

export async function svgFile(figure: Figure, options: Options): Promise<Made> {
  return { blob: new Blob([await figure.ask<string>("picture", options)], { type: "image/svg+xml" }) };
}

export async function pngFile(figure: Figure, options: Options): Promise<Made> {
  const svg = await figure.ask<string>("picture", options);
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = h("canvas", { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise<Blob | null>((made) => canvas.toBlob(made));
  if (!blob) throw new Failure("share.no-canvas");
  return { blob };
}

export async function gifFile(figure: Figure, options: Options, progress: (done: number) => void): Promise<Made> {
  const [make, film] = await Promise.all([need<MakeGif>("gif"), figure.ask<Film>("film", options)]);
  return { blob: await make(film, String(options.caption ?? ""), String(options.lang), progress) };
}

export async function htmlFile(figure: Figure, options: Options, editable: boolean, solutions: boolean): Promise<Made> {
  const { before, scripts, after, cut } = await figure.ask<Outline>("page", options, { editable, solutions });
  const names = scripts.flatMap((name) => (name.endsWith("*") ? WASM_PARTS.map((each) => `runtime/${each}`) : name));
  const sources = await Promise.all(names.map(sourceOf));
  const inline = sources.map((source) => `<script>${source.replace(/<(?=\/script|!--)/gi, "\\x3c")}</script>\n`);
  return { blob: new Blob([before, ...inline, after], { type: "text/html" }), cut };
}

/** A page on file:// cannot fetch a script's text, so code comes from sources.js, and values are provided again. */
async function sourceOf(name: string): Promise<string> {
  const code = (await need<Record<string, string>>("sources"))[name];
  if (code) return code;
  const value = await (name.startsWith("runtime/") ? part(name.slice("runtime/".length)) : need(name));
  return `Blockfall.provide(${JSON.stringify(name)},${JSON.stringify(value)});\n`;
}
