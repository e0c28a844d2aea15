// What blockfall.js shares, as the global `Blockfall`, with the scripts that load on demand.

export { button, h, icon, sheet } from "./dom";
export { engine, type Progress } from "./engine/client";
export { explain, Failure, InputError } from "./failure";
export { BlockFall } from "./player/element";
export { measure } from "./player/geometry";
export { decodeFile, fetchText } from "./player/input";
export { miniature } from "./player/miniature";
export type { LoadOptions, Mode, ModeParts } from "./player/mode";
export { Pen } from "./player/pen";
export { paintBlock, paintBoard } from "./player/picture";
export { type Cell, expand, type Frame, type Layout, type Reel } from "./player/reel";
export type { View } from "./player/view";
export { need, provide, scriptUrl } from "./scripts";
export {
  addWords,
  type Language,
  language,
  type Message,
  type Remark,
  say,
  tell,
  translate,
  useLanguage,
} from "./words";
