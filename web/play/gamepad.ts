// Turns keys, buttons and gestures into commands, and repeats those that are held.
import { button, h, type View } from "../core";
import { LEFT, RIGHT, TURN } from "../player/move-icons";

/** The letters are those of a game record. */
export type Command = "L" | "R" | "D" | "T" | "X" | "pause" | "restart";

const KEYS: Record<string, Command> = {
  arrowleft: "L",
  arrowright: "R",
  arrowdown: "D",
  arrowup: "T",
  " ": "X",
  p: "pause",
  r: "restart",
};
const BUTTONS: [Command, key: string, path: string][] = [
  ["L", "play.left", LEFT],
  ["T", "play.turn", TURN],
  ["R", "play.right", RIGHT],
  ["D", "play.down", "M12 5v14M6 13l6 6 6-6"],
  ["X", "play.drop", "M12 4v11M7 10l5 5 5-5M5 20h14"],
];
// Our own repeat, in milliseconds: the system's starts too late for a game, and touch has none.
const REPEAT_DELAY = 190;
const REPEAT_EVERY = 55;
/** Cells a millisecond. */
const FLICK = 0.025;

export class Gamepad {
  readonly node: HTMLElement;
  #held?: Command;
  #timer = 0;

  constructor(
    private readonly view: View,
    private readonly send: (command: Command) => void,
    signal: AbortSignal,
  ) {
    this.node = h("div", { class: "pad" }, ...BUTTONS.map((args) => this.#button(...args)));
    view.canvas.node.addEventListener("pointerdown", (event) => this.#gesture(event), { signal });
    signal.addEventListener("abort", () => this.letGo());
  }

  /** Whether the key was one of ours. */
  key(event: KeyboardEvent): boolean {
    // A Chinese input method hides the letter, but not the key's place.
    const command = KEYS[(event.key === "Process" ? event.code.slice(3) : event.key).toLowerCase()];
    if (!command) return false;
    if (event.type === "keyup") this.letGo(command);
    else if (!event.repeat) this.#press(command);
    return true;
  }

  letGo(command = this.#held): void {
    if (command !== this.#held) return;
    this.#held = undefined;
    clearTimeout(this.#timer);
  }

  #press(command: Command): void {
    this.send(command);
    if (!["L", "R", "D"].includes(command)) return;
    this.letGo();
    this.#held = command;
    const repeat = () => {
      this.#timer = window.setTimeout(repeat, REPEAT_EVERY);
      this.send(command);
    };
    this.#timer = window.setTimeout(repeat, REPEAT_DELAY);
  }

  #button(command: Command, key: string, path: string): HTMLElement {
    // A click with no pointer behind it comes from the keyboard or a screen reader.
    const node = button(key, (event) => event.detail || this.send(command), path);
    node.onpointerdown = () => this.#press(command);
    node.onpointerup = node.onpointerleave = node.onpointercancel = () => this.letGo(command);
    node.onmousedown = node.oncontextmenu = (event: Event) => event.preventDefault(); // the board keeps the focus
    return node;
  }

  /** Drag to move, tap to turn, flick down to drop. */
  #gesture(down: PointerEvent): void {
    const { node } = this.view.canvas;
    const size = this.view.canvas.cellRect([0, 0])?.width;
    if (down.pointerType === "mouse" || !size) return;
    const travel = ({ clientX, clientY }: PointerEvent) =>
      [(clientY - down.clientY) / size, (clientX - down.clientX) / size] as const;
    const sent = { rows: 0, columns: 0 };
    const ending = new AbortController();
    const listen = (type: "pointermove" | "pointerup" | "pointercancel", listener: (event: PointerEvent) => void) =>
      node.addEventListener(type, listener, { signal: ending.signal });
    listen("pointermove", (event) => {
      const [rows, columns] = travel(event);
      for (; sent.columns <= columns - 1; sent.columns++) this.send("R");
      for (; sent.columns >= columns + 1; sent.columns--) this.send("L");
      for (; sent.rows <= rows - 1; sent.rows++) this.send("D");
    });
    listen("pointerup", (event) => {
      const [rows, columns] = travel(event);
      if (Math.hypot(rows, columns) < 0.5 && !sent.rows && !sent.columns) this.send("T");
      else if (rows > 2 * Math.abs(columns) && rows / (event.timeStamp - down.timeStamp) > FLICK) this.send("X");
      ending.abort();
    });
    listen("pointercancel", () => ending.abort());
  }
}
