// The Play view: one element in play mode. The address holds the game's record, so a reload resumes it.
import { h, provide, sheet } from "../../core";
import type { MakeView } from "../views";
import css from "./view-play.css";

const make: MakeView = (root, page) => {
  document.adoptedStyleSheets.push(sheet(css));
  const board = h("block-fall", { mode: "play", fit: true });
  const recordOf = (event: Event) => (event as CustomEvent<{ record: string; over?: boolean }>).detail.record;
  let record: string | undefined;
  board.addEventListener("blockfall-game", (event) => {
    record = recordOf(event);
    // A game that has not begun is not worth resuming.
    if (root.isConnected) page.address.set({ game: board.step ? record : undefined });
  });
  board.addEventListener("blockfall-replay", (event) => {
    event.preventDefault();
    page.watch({ input: recordOf(event) });
  });
  return {
    show() {
      const [game, seed] = [page.address.get("game"), page.address.get("seed")];
      if (seed) board.setAttribute("seed", seed);
      if (game && game !== record) board.textContent = game;
      else if (board.step) page.address.set({ game: record });
      if (!board.isConnected) root.append(board);
      board.ready.then(
        () =>
          document.activeElement?.matches("body, nav a") && board.focus({ preventScroll: true, focusVisible: false }),
        () => {},
      );
    },
  };
};

provide("view-play", make);
