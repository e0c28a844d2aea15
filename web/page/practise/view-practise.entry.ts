// The Practise view: one element in predict mode, whose set is named in the address.
import words from "../../../pyengine/blockfall/locales/en/practise.json";
import { addWords, button, h, type Message, need, provide, sheet, tell } from "../../core";
import blocksCss from "../../predict/blocks.css";
import type { PredictScript } from "../../predict/predict.entry";
import { type Progress, tally } from "../../predict/progress";
import { hashOf } from "../address";
import { copyButton } from "../clipboard";
import { recall, remember } from "../storage";
import type { MakeView } from "../views";
import css from "./view-practise.css";
import { Worksheet } from "./worksheet";
import worksheetCss from "./worksheet.css";

addWords(words);

const make: MakeView = (root, page) => {
  document.adoptedStyleSheets.push(sheet(css + worksheetCss + blocksCss));
  const board = h("block-fall", { mode: "predict" });
  // On a phone held sideways the question goes beside the board.
  const low = matchMedia("(max-height: 480px)");
  const fit = () => board.toggleAttribute("fit", low.matches);
  low.addEventListener("change", fit);
  fit();
  const worksheet = new Worksheet();
  const title = h("h2");
  const sets = h("ul");
  const history = h(
    "section",
    { class: "card history", hidden: true },
    h("h2", { say: "practise.progress" }),
    sets,
    h("p", { class: "hint", say: "practise.kept" }),
  );
  let seed = "";
  let progress: Progress | undefined;

  const link = (view: string, params: { seed?: string }, say: Message | string) => {
    const onclick = (event: MouseEvent) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      page.go(view, params);
    };
    return h("a", { href: hashOf({ view, ...params }), onclick, say });
  };
  const showHistory = () => {
    const items = progress?.sets.map((set) => {
      const counts = { key: "practise.so-far", args: tally(progress?.of(set) ?? []) };
      const name = link("practise", { seed: set }, { key: "practise.set", args: { set } });
      return h("li", {}, name, h("span", { class: "hint", say: counts }));
    });
    sets.replaceChildren(...(items ?? []));
    history.hidden = !items?.length;
  };
  const follow = async () => {
    await worksheet.load(seed);
    progress = (await need<PredictScript>("predict")).progress;
    progress.addEventListener("change", showHistory);
    showHistory();
  };
  const anotherSeed = (): string => {
    const another = String(1000 + Math.floor(Math.random() * 9000));
    return another === seed ? anotherSeed() : another;
  };

  const tools = h(
    "section",
    { class: "card" },
    title,
    h("p", { class: "hint", say: "practise.about" }),
    h(
      "div",
      { class: "row" },
      button("practise.new", () => page.go("practise", { seed: anotherSeed() })),
      copyButton(() => new URL(hashOf({ view: "practise", seed }), location.href).href, "practise.link"),
      button("practise.print", () => worksheet.print(seed)),
    ),
    worksheet.problem,
    link("learn", {}, "practise.lesson"),
  );
  // The board shows a failure to load, and has the button to retry.
  const followQuietly = () => follow().catch(() => {});
  board.addEventListener("blockfall-result", () => progress || followQuietly());

  return {
    show() {
      const wanted = page.address.get("seed")?.trim() || recall("practise-seed") || "1";
      page.address.set({ seed: wanted });
      if (wanted === seed) return;
      seed = wanted;
      remember("practise-seed", seed);
      tell(title, { key: "practise.set", args: { set: seed } });
      board.setAttribute("seed", seed);
      if (!board.isConnected) root.append(board, h("div", { class: "aside" }, tools, history), worksheet.node);
      followQuietly();
    },
  };
};

provide("view-practise", make);
