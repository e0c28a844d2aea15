import { icon } from "../dom";

/** A small picture of a piece, centred. */
export function miniature(rows: string[]): SVGElement {
  const cells = rows.flatMap((row, r) => [...row].flatMap((mark, c) => (mark === "." ? [] : [{ r, c }])));
  const span = (values: number[]) => [Math.min(...values), Math.max(...values) + 1] as const;
  const [top, bottom] = span(cells.map(({ r }) => r));
  const [left, right] = span(cells.map(({ c }) => c));
  const side = Math.max(4, bottom - top, right - left);
  const svg = icon(cells.map(({ r, c }) => `M${c} ${r}h.88v.88h-.88z`).join(""));
  svg.setAttribute("viewBox", `${(left + right - side) / 2} ${(top + bottom - side) / 2} ${side} ${side}`);
  svg.setAttribute("class", "miniature");
  return svg;
}
