// A mode other than `watch` is a script of that name, which provides a function from `ModeParts` to a `Mode`.
import type { BlockFall } from "./element";
import type { Player } from "./player";
import type { Reel } from "./reel";
import type { View } from "./view";

export interface ModeParts {
  element: BlockFall;
  view: View;
  /** Whenever it has a frame and changes, the view shows that frame, and then the mode's `render` runs. */
  player: Player;
  /** Has the player show an input, from a stored or given reel if there is one. */
  watch(text: string, options?: LoadOptions): Promise<void>;
  /** Aborts when the mode ends; the view's `header` and `panel` are then emptied. */
  signal: AbortSignal;
}

export interface LoadOptions {
  format?: string;
  case?: number;
  step?: number;
  /** Steps computed ahead of time, as in the attribute or already unpacked. */
  steps?: string | Reel;
  signal?: AbortSignal;
  onProgress?: (progress: { stage: string; done: number; total: number }) => void;
}

export interface Mode {
  /** Takes the element's input, which may be empty. Resolves once the first frame is drawn. */
  load(text: string, options: LoadOptions): Promise<void>;
  /** Each returns whether it dealt with the matter; if not, the player does. */
  key?(event: KeyboardEvent): boolean;
  play?(): boolean;
  pause?(): boolean;
  render?(): void;
  /** The element has left the document, and may come back. */
  release?(): void;
  /** What the element reports while the player has nothing loaded. */
  readonly state?: { step: number; length: number; output: string; input: string };
}
