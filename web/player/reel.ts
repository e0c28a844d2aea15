// Steps as Python sends them; see pyengine/blockfall/reel.py.
import { unpack } from "../engine/packed";
import type { Message, Remark } from "../words";

const VERSION = 1;

/** A row and a column, from 0. */
export type Cell = [number, number];

export interface Frame {
  kind: "fall" | "stop" | "lock" | "clear" | "end";
  /** A string a row, "." for empty, without the falling block. */
  board: string[];
  piece: Cell[];
  blue: Cell[];
  orange: Cell[];
  /** The orange cells that are filled. */
  hits: Cell[];
  /** The cells that have just settled. */
  placed: Cell[];
  /** At a lock, the rows about to vanish; at a clear, where they were. */
  full: number[];
  letter: string;
  box: [top: number, left: number, height: number, width: number] | null;
  /** Which block, from 1. */
  number: number;
  message: Message;
  table: [j: number, low: number | null, cnt: number, column: number | null, value: number | null][];
  /** The lines of the listing that this step carries out. */
  lit: string[];
  /** Pictures of the next blocks. */
  upcoming: string[][];
}

export interface Layout {
  height: number;
  width: number;
  /** The number of the first row and column. */
  origin: number;
  lettered: boolean;
  /** One block, drawn in its box. */
  boxed: boolean;
  /** Rows of room above the board, and beneath the sentinel. */
  sky: number;
  cellar: number;
}

/** A case, with some or all of its frames. */
export interface Reel {
  version: number;
  format: string;
  case: number;
  cases: number;
  length: number;
  output: string;
  summary: Message | null;
  warnings: Remark[];
  layout: Layout;
  listing: string[];
  blocks: number;
  /** The first step of each block that entered. */
  starts: number[];
  /** The step of the first frame. */
  start: number;
  /** Each holds only what differs from the one before. */
  frames: Partial<Frame>[];
  digest?: number;
  /** In stored steps, the input's other cases. */
  others?: Reel[];
}

export function expand(changes: Partial<Frame>[]): Frame[] {
  let frame = {} as Frame;
  return changes.map((change) => (frame = { ...frame, ...change }));
}

/** The reel in a `steps` attribute, unless it is damaged, of another version, or made from another input. */
export async function storedReel(steps: string, input: string): Promise<Reel | undefined> {
  try {
    const reel: Reel = await new Response(unpack([steps.replace(/\s/g, "")], "deflate")).json();
    const whole = reel.version === VERSION && reel.frames.length === reel.length;
    return whole && reel.digest === digest(input) ? reel : undefined;
  } catch {
    return undefined;
  }
}

/** CRC-32 of the text without its spacing. */
export function digest(text: string): number {
  let sum = -1;
  for (const byte of new TextEncoder().encode(text.replace(/[\t-\r \ufeff]/g, ""))) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (0xedb88320 & -(sum & 1));
  }
  return ~sum >>> 0;
}
