// Which questions of each set were answered rightly. It lasts in local storage, or failing that until the page closes.
import { recall, remember } from "../page/storage";

/** Null for a question that has not been answered. */
export type Results = (boolean | null)[];

const LISTED = 8;

function stored(name: string): unknown[] {
  try {
    const value = JSON.parse(recall(name) ?? "[]");
    return Array.isArray(value) ? value : [];
  } catch {
    return [];
  }
}

/** Fires `change`. */
export class Progress extends EventTarget {
  /** The latest first. */
  get sets(): string[] {
    return stored("sets").filter((set) => typeof set === "string");
  }

  of(set: string): Results {
    return stored(`set.${set}`).map((result) => (typeof result === "boolean" ? result : null));
  }

  keep(set: string, results: Results): void {
    remember(`set.${set}`, JSON.stringify(results));
    remember("sets", JSON.stringify([...new Set([set, ...this.sets])].slice(0, LISTED)));
    this.dispatchEvent(new Event("change"));
  }
}

export function tally(results: Results): { right: number; wrong: number; answered: number; total: number } {
  const [right = 0, wrong = 0] = [true, false].map((value) => results.filter((result) => result === value).length);
  return { right, wrong, answered: right + wrong, total: results.length };
}
