// The blocks that a question gives as the input would: each one's picture and column.
import { h, icon } from "../core";
import type { Listed, Question } from "./exercise";

const CELL = 11;
const BOXED_CELL = 16;

export function blockList({ blocks, layout }: Question): HTMLElement {
  const items = blocks.map((block) => {
    // The question itself gives a pattern's shift.
    const column = !layout.boxed && h("span", { say: { key: "predict.at-column", args: { column: block.column } } });
    const rows = block.rows.map((row, r) => {
      const cells = [...row].map((mark) => (mark === "." ? 0 : 1)).join(" ");
      return h("span", { say: { key: "predict.block-row", args: { row: r + 1, cells } } });
    });
    return h("li", {}, picture(block, layout.boxed), column, h("span", { class: "unseen" }, ...rows));
  });
  return h("ol", { class: layout.boxed ? "blocks pattern" : "blocks", label: "predict.blocks" }, ...items);
}

/** In a box, the blank cells are drawn too: they are what the question is about. */
function picture({ rows }: Listed, boxed: boolean): SVGElement {
  const squares = (filled: boolean) =>
    rows.flatMap((row, r) => [...row].map((mark, c) => ((mark !== ".") === filled ? `M${c} ${r}h.9v.9h-.9z` : "")));
  const svg = icon(squares(true).join(""));
  if (boxed) svg.append(...icon(squares(false).join("")).children);
  const [width, height] = [rows[0]?.length ?? 1, rows.length];
  const cell = boxed ? BOXED_CELL : Math.min(CELL, (5 * CELL) / Math.max(width, height));
  const attributes = { class: "listed", viewBox: `0 0 ${width} ${height}`, width: width * cell, height: height * cell };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, String(value));
  return svg;
}
