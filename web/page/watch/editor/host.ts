// What the Watch view and its editor offer each other.
import type { BlockFall } from "../../../player/element";
import type { Model } from "../model";
import type { HandEdit, State } from "../state";

export interface Host {
  model: Model;
  board: BlockFall;
}
export interface Editor {
  render(state: State): void;
  close(): void;
}
export type MakeEditor = (area: HTMLElement, host: Host) => Editor;
/** The tools for one kind of input. They last until `signal` aborts. */
export type MakeTools = (
  host: Host & { submit(edit: HandEdit): void },
  signal: AbortSignal,
) => { node: HTMLElement; render?(state: State): void };
