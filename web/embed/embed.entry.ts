// embed.html: one element that fills the frame, with its input and attributes taken from the address.
import { Failure, h, language } from "../core";
import { isOwnFile } from "../page/address";

const ATTRIBUTES = ["format", "steps", "case", "step", "theme", "autoplay", "detail", "mode", "seed", "outline"];

function show(): void {
  const params = new URLSearchParams(location.hash.slice(1));
  const src = params.get("src");
  const attributes = Object.fromEntries(ATTRIBUTES.map((name) => [name, params.get(name)]));
  document.documentElement.lang = language(params.get("lang") ?? navigator.language);
  const board = h("block-fall", { ...attributes, fit: true, src: src && isOwnFile(src) && src });
  // The element drops one leading line end, as HTML's <pre> does; this one keeps the line numbers true.
  board.append(`\n${params.get("input") ?? ""}`);
  if (src && !isOwnFile(src)) board.expect(() => Promise.reject(new Failure("failure.foreign-src", { file: src })));
  document.querySelector("block-fall")?.remove();
  document.querySelector("main")?.append(board);
}

addEventListener("hashchange", show);
// Events do not leave a frame by themselves.
addEventListener("blockfall-result", (event) => {
  if (parent !== window) parent.postMessage({ type: event.type, detail: (event as CustomEvent).detail }, "*");
});
show();
