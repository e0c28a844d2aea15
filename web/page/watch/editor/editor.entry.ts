// Editing by hand. Clicks go to Python with the text, and the new text comes back.
import words from "../../../../pyengine/blockfall/locales/en/edit.json";
import { addWords, type BlockFall, engine, h, provide, sheet } from "../../../core";
import type { Change } from "../watch";
import { boxTools } from "./box";
import css from "./editor.css";
import type { Shapes } from "./palette";
import { sequenceTools } from "./sequence";

export interface Host {
  board: BlockFall;
  text(): string;
  change(text: string, change: Change): Promise<void>;
  fail(error: unknown): void;
}
export interface Editor {
  /** The text has changed. */
  refresh(): void;
  close(): void;
}
export type MakeEditor = (area: HTMLElement, host: Host) => Editor;
/** Fills the area, and returns what to call when the text has changed. */
export type Tools = (area: HTMLElement, host: Host, shapes: Shapes, signal: AbortSignal) => () => void;

addWords(words);
document.adoptedStyleSheets.push(sheet(css));

const noTools: Tools = (area) => {
  area.append(h("p", { class: "hint", say: "edit.record-hint" }));
  return () => {};
};

const make: MakeEditor = (area, host) => {
  let shapes: Shapes | undefined;
  let open: { tools: Tools; ending: AbortController; refresh(): void } | undefined;
  let closed = false;
  area.replaceChildren(h("p", { class: "hint", say: "player.loading-python" }));

  async function refresh(): Promise<void> {
    shapes ??= await engine.call<Shapes>("edit.shapes");
    if (closed) return;
    const { layout } = host.board.reel ?? {};
    const tools = !layout || layout.boxed ? boxTools : layout.sky ? sequenceTools : noTools;
    if (tools !== open?.tools) {
      open?.ending.abort();
      area.replaceChildren();
      const ending = new AbortController();
      open = { tools, ending, refresh: tools(area, host, shapes, ending.signal) };
      // Opened by keyboard: the board, where the painting is done, is many tabs away.
      if (document.querySelector("button:focus-visible"))
        host.board.view.stage.querySelector<HTMLElement>(".cursor")?.focus();
    }
    open.refresh();
  }

  const editor = {
    refresh: () => void refresh().catch(host.fail),
    close() {
      closed = true;
      open?.ending.abort();
    },
  };
  editor.refresh();
  return editor;
};

provide("editor", make);
