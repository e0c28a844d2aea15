// A figure of the lesson: an element with its steps computed ahead of time, and buttons for its other scenes.
import { type BlockFall, h } from "../../core";

export interface Scene {
  input: string;
  steps: string;
  step: number;
  outline?: string;
  /** Its button's words: a key of the catalogue, or the same text in every language. */
  key?: string;
  text?: string;
}

export function figure(scenes: Scene[], label: string, withTable: boolean): HTMLElement {
  const board = h("block-fall");
  const buttons = scenes.map((scene) =>
    h("button", { type: "button", say: scene.key, onclick: () => show(scene) }, scene.text),
  );
  const show = (scene: Scene) => {
    for (const [index, node] of buttons.entries()) node.ariaPressed = String(scenes[index] === scene);
    board.setAttribute("outline", scene.outline ?? "");
    if (board.frame) {
      board.load(scene.input, scene).catch(() => {}); // what was shown stays
    } else {
      board.textContent = scene.input;
      board.setAttribute("steps", scene.steps);
      board.setAttribute("step", String(scene.step));
    }
  };
  if (scenes[0]) show(scenes[0]);
  const choices = scenes.length > 1 && h("div", { class: "row scenes" }, ...buttons);
  return h("figure", { label }, choices, withTable && table(board), board);
}

/** `cnt` and `low` as the steps go by. The element's own table would bring the complete programs with it. */
function table(board: BlockFall): HTMLElement {
  const body = h("tbody");
  board.addEventListener("blockfall-step", () => {
    const lines = board.frame?.table ?? [];
    if (!lines.length) return; // the last step has no block, and the values that it was painted from stay
    const row = (name: string, index: 0 | 1 | 2) =>
      h("tr", {}, h("th", { scope: "row" }, name), ...lines.map((line) => h("td", {}, String(line[index] ?? "–"))));
    body.replaceChildren(row("j", 0), row("cnt[j]", 2), row("low[j]", 1));
  });
  return h("table", { label: "learn.paint.table" }, body);
}
