// What is shown of a step: all of it, or the step as far as one of its parts.
import type { Part, Traced } from "../../engine/bridge";
import type { Cell } from "../../player/frames";
import type { Marks } from "./marks";

export const cellsOf = ({ looks, paints, erases }: Part | Traced): Cell[] => [...looks, ...paints, ...erases];

const without = (cells: Cell[], others: Cell[]): Cell[] => {
  const gone = new Set(others.map(String));
  return cells.filter((cell) => !gone.has(String(cell)));
};
const distinct = (cells: Cell[]): Cell[] => [...new Map(cells.map((cell) => [String(cell), cell])).values()];

/** `painted` leaves out what this step paints. `before` is the step before, and `part` an index of the parts. */
export function marksAt(traced: Traced, before: Traced | undefined, part: number | undefined): Marks {
  const done = part === undefined ? [traced] : traced.parts.slice(0, part + 1);
  const all = (kind: "looks" | "paints" | "erases") => distinct(done.flatMap((each) => each[kind]));
  const [looks, paints, erases] = [all("looks"), all("paints"), all("erases")];
  const painted = part === undefined ? traced.painted : without(before?.painted ?? [], erases);
  return { looks, paints, erases, painted: without(painted, paints) };
}
