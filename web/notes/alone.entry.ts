// For a one-file page that holds Python: the licences, and in an editable one a box for the input.
import words from "../../pyengine/blockfall/locales/en/notes.json";
import { addWords, type BlockFall, engine, explain, h, language, need, sheet, tell, useLanguage } from "../core";
import css from "./alone.css";

addWords(words);
document.adoptedStyleSheets.push(sheet(css));
const TYPING_PAUSE = 200;

async function inputBox(board: BlockFall): Promise<HTMLElement> {
  await board.ready.catch(() => {}); // the element shows why
  const attributes = { id: "input", rows: 21, wrap: "off", spellcheck: "false", "aria-describedby": "problem" };
  const box = h("textarea", attributes, board.input);
  const problem = h("p", { id: "problem", role: "status" });
  let timer = 0;
  let edits = 0;
  const load = async () => {
    const edit = ++edits;
    const fault = await board.load(box.value).then(() => null, explain);
    if (edit !== edits) return;
    tell(problem, fault);
    box.ariaInvalid = String(Boolean(fault));
  };
  box.oninput = () => {
    clearTimeout(timer);
    timer = window.setTimeout(load, TYPING_PAUSE);
  };
  box.onfocus = () => engine.start(); // so that it is ready by the first edit
  return h("div", { class: "input" }, h("label", { for: "input", say: "notes.input" }), box, problem);
}

addEventListener("DOMContentLoaded", async () => {
  await useLanguage(language());
  const notices = h("pre", { tabindex: 0 }, await need<string>("notices"));
  document.body.append(h("footer", {}, h("details", {}, h("summary", { say: "notes.licences" }), notices)));
  const board = document.querySelector<BlockFall>("[data-editable] block-fall");
  if (board) board.closest("main")?.append(await inputBox(board));
});
