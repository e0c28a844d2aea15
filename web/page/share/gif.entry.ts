// Draws a run as an animated GIF, with the element's own pen.
import { applyPalette, GIFEncoder, quantize } from "gifenc";
import {
  type Cell,
  expand,
  Failure,
  type Frame,
  h,
  type Layout,
  language,
  measure,
  Pen,
  paintBlock,
  paintBoard,
  provide,
  say,
  useLanguage,
} from "../../core";

export interface Film {
  layout: Layout;
  colours: Pen["colours"];
  outline: Cell[];
  /** The step that each frame shows. */
  steps: number[];
  frames: Partial<Frame>[];
}
/** `progress` is told the share that is done, and may throw to stop the work. */
export type MakeGif = (film: Film, caption: string, lang: string, progress: (done: number) => void) => Promise<Blob>;

/** Milliseconds; the steps that matter stay longer. */
const SHOWN: Record<Frame["kind"], number> = { fall: 300, stop: 900, lock: 600, clear: 600, end: 2000 };
const RATIO = 1.5;
const LINE = 20;

/** Breaks between words, and between Chinese characters. */
function wrapped(text: string, context: CanvasRenderingContext2D, width: number): string[] {
  const lines: string[] = [];
  for (const [word] of text.matchAll(/(?:[\u2e80-\u{10ffff}]|[^ \u2e80-\u{10ffff}]{1,20})[，。、；：！？）]* */gu)) {
    const longer = (lines.at(-1) ?? "") + word;
    if (lines.length && context.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

const make: MakeGif = async ({ layout, colours, outline, steps, frames: changes }, caption, tag, progress) => {
  const lang = language(tag);
  await useLanguage(lang);
  const rows = layout.sky + layout.height + 1 + layout.cellar;
  const cell = Math.max(3, Math.min(24, Math.floor(520 / Math.max(rows, layout.width))));
  const width = Math.round(Math.max(layout.width * cell + 56, 260) * RATIO);
  const above = Math.round((rows * cell + 44) * RATIO);
  const canvas = h("canvas", { width });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Failure("share.no-canvas");
  const pen = new Pen(context, measure(layout, width, above, RATIO), colours);
  pen.text("", 0, 0, colours.ink, 13); // sets the font to measure with
  const lines = wrapped(caption, context, width - 16 * RATIO);
  const height = Math.round(above + (lines.length + 1.5) * LINE * RATIO);
  canvas.height = height;

  const frames = expand(changes);
  const pixels = (index: number) => {
    const frame = frames[index] as Frame;
    context.fillStyle = colours.paper;
    context.fillRect(0, 0, width, height);
    paintBoard(pen, frame.board);
    paintBlock(pen, frame);
    pen.outline(outline, colours.ink, true);
    const count = say({ key: "player.step-of", args: { step: steps[index] ?? 0, last: steps.at(-1) ?? 0 } }, lang);
    for (const [line, text] of [count, ...lines].entries()) {
      pen.text(text, width / 2, above + (line + 0.5) * LINE * RATIO, line ? colours.ink : colours.faint, 13);
    }
    return context.getImageData(0, 0, width, height).data;
  };

  const gif = GIFEncoder();
  for (const [index, { kind }] of frames.entries()) {
    progress(index / frames.length);
    const data = pixels(index);
    const palette = quantize(data, 256);
    gif.writeFrame(applyPalette(data, palette), width, height, { palette, delay: SHOWN[kind] });
    // Lets the page answer. A timer would crawl in a tab that is hidden.
    await new Promise((resumed) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resumed;
      port2.postMessage(null);
    });
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
};

provide("gif", make);
