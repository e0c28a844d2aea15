// The picture in words, for screen readers.
import { type Language, say } from "../lib/messages";
import type { Cell, Frame, Layout } from "./frames";

export function describeBoard(board: string[], { height, width, origin }: Layout, lang: Language): string {
  const rows = board.flatMap((row, r) => {
    const runs = [...row.matchAll(/[^.]+/g)].map(({ index, 0: { length } }) =>
      length > 1 ? `${index + origin}–${index + length - 1 + origin}` : index + origin,
    );
    return runs.length ? [say({ key: "text.row", args: { row: r + origin, columns: runs.join(", ") } }, lang)] : [];
  });
  const size = say({ key: "text.size", args: { height, width, origin } }, lang);
  return [size, ...rows, say(rows.length ? "text.rest-empty" : "text.all-empty", lang)].join("\n");
}

export function describeMarks(groups: Record<string, Cell[]>, { origin }: Layout, lang: Language): string {
  return Object.entries(groups)
    .filter(([, cells]) => cells.length)
    .map(([name, cells]) => {
      const list = cells.map(([r, c]) => `(${r + origin}, ${c + origin})`).join(", ");
      return say({ key: `text.${name}`, args: { cells: list } }, lang);
    })
    .join("\n");
}

export function marksOf({ piece, blue, orange, hits, placed }: Frame, marked: boolean): Record<string, Cell[]> {
  const above = placed.filter(([r]) => r < 0);
  return marked ? { above, piece, blue, orange, hits } : { above, piece };
}
