// Shows steps that have a `program`: its code and variables beside the board, and its marks on it.
import sentences from "../../../pyengine/blockfall/locales/en/replay.json";
import words from "../../../pyengine/blockfall/locales/en/replay-view.json";
import { addWords } from "../../lib/messages";
import { provide } from "../../lib/scripts";
import type { Replay } from "../../player/state";
import type { View } from "../../player/view";
import { ReplaySource } from "./source";
import { Viewer } from "./viewer";

addWords({ ...sentences, ...words });

const viewers = new WeakMap<View, Viewer>();

provide("replay", {
  Source: ReplaySource,
  render(state, view: View) {
    const { shown } = state;
    let viewer = viewers.get(view);
    if (viewer && viewer.steps !== shown) {
      viewer.remove();
      viewers.delete(view);
      viewer = undefined;
    }
    if (!shown?.program) return state;
    viewer ??= new Viewer(view, shown, shown.program);
    viewers.set(view, viewer);
    return viewer.render(state);
  },
} satisfies Replay);
