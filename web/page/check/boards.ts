// The right board and the student's, side by side.
import { h, tell } from "../../core";
import type { Comparison, Trial } from "./report";

/** In the picture's own units. */
const [CELL, MARGIN] = [20, 22];
const MOST_SPOKEN = 24;

export function boards(trial: Trial, comparison: Comparison): HTMLElement {
  const { right, theirs, differing } = comparison;
  const figure = (key: string, rows: string[]) =>
    h("figure", {}, h("figcaption", { say: key }), picture(rows, trial, comparison));
  return h(
    "div",
    { class: "comparison" },
    h("div", { class: "boards" }, figure("check.right", right), theirs && figure("check.theirs", theirs)),
    differing.length > 0 && h("p", { class: "hint differ", say: "check.legend" }),
  );
}

function picture(rows: string[], { origin, lettered }: Trial, { before, differing }: Comparison): SVGElement {
  const width = rows[0]?.length ?? 0;
  const [wide, high] = [MARGIN + width * CELL + 2, MARGIN + rows.length * CELL + 2];
  const svg = shape("svg", { viewBox: `${-MARGIN} ${-MARGIN} ${wide} ${high}`, role: "img", width: 1.25 * wide });
  const square = (r: number, c: number, kind: string, inset = 0) => {
    const side = CELL - 2 * inset;
    svg.append(shape("rect", { x: c * CELL + inset, y: r * CELL + inset, width: side, height: side, class: kind }));
  };
  const write = (r: number, c: number, text: string | number, kind: string) =>
    svg.appendChild(shape("text", { x: (c + 0.5) * CELL, y: (r + 0.5) * CELL, class: kind })).append(String(text));

  for (let c = 0; c < width; c++) write(-1, c, c + origin, "number");
  rows.forEach((row, r) => {
    write(r, -1, r + origin, "number");
    [...row].forEach((mark, c) => {
      const kind = mark === "." ? "empty" : lettered || before[r]?.[c] !== "." ? "settled" : "piece";
      square(r, c, kind);
      if (mark !== "." && (lettered || mark !== "#")) write(r, c, mark, `on-${kind}`);
    });
  });
  for (const [r, c] of differing) {
    square(r, c, "halo", 3);
    square(r, c, "differs", 1.5);
  }

  const spoken = (filled: boolean) => {
    const cells = (differing.length ? differing : rows.flatMap((row, r) => [...row].map((_, c) => [r, c] as const)))
      .filter(([r, c]) => (rows[r]?.[c] !== ".") === filled)
      .map(([r, c]) => `(${r + origin}, ${c + origin})${filled && lettered ? ` ${rows[r]?.[c]}` : ""}`);
    return cells.slice(0, MOST_SPOKEN).join(", ") + (cells.length > MOST_SPOKEN ? "…" : "") || "–";
  };
  const key = differing.length ? "check.board-differs" : "check.board-filled";
  tell(svg, { key, args: { filled: spoken(true), empty: spoken(false) } }, "aria-label");
  return svg;
}

function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}
