// The Share dialog. Python makes the figure, as it does for the command line; this adds the site's address.
import words from "../../../pyengine/blockfall/locales/en/share.json";
import { engine } from "../../engine/client";
import { Handle } from "../../engine/handle";
import { button, h, sheet } from "../../lib/dom";
import { RECORD } from "../../lib/formats";
import { addWords, language } from "../../lib/messages";
import { readOptions, writeOptions } from "../../lib/options";
import { provide } from "../../lib/scripts";
import { storage, tabStorage } from "../../lib/storage";
import type { Store } from "../../lib/store";
import { followHost, isDark } from "../../player/host";
import type { OpenShare } from "../views";
import { choices } from "./choices";
import { oneFile, pictures } from "./downloads";
import { MAKERS, save } from "./files";
import { preview } from "./preview";
import { published } from "./published";
import { recall, remember } from "./remembered";
import { type Services, session } from "./session";
import css from "./share.css";
import { isLocal } from "./site-address";
import { snippets } from "./snippets";
import type { State } from "./state";
import { status } from "./status";

addWords(words);
document.adoptedStyleSheets.push(sheet(css));
const CROSS = "M6 6l12 12M18 6 6 18";

/** The part of the state that comes from outside the dialog, and may change while it is open. */
function surroundings(): Pick<State, "page" | "address" | "unsaved"> {
  return {
    page: { lang: language(), dark: isDark(document.body) },
    address: storage.get("published") ?? "",
    unsaved: storage.failing || tabStorage.failing,
  };
}

function servicesOf(handle: Handle): Services {
  return {
    prepare: (number, asking) => handle.call("share.prepare", { case: number }, asking),
    parts: (question, asking) => handle.call("share.snippets", question, asking),
    file: (question, asking) => MAKERS[question.kind](handle, question, asking),
    save,
  };
}

/** Fills the dialog, and returns what draws it. Links from the teacher's own computer are dead, so there the file leads. */
function fill(dialog: HTMLDialogElement, store: Store<State>): (state: State) => void {
  const local = isLocal(location.href);
  const [figure, options, notes, texts] = [preview(store), choices(store), status(), snippets()];
  const [file, images, address] = [oneFile(store, local), pictures(store), published()];
  const [lead, ...rest] = local
    ? [file.node, images.node, address.node, ...texts.nodes]
    : [...texts.nodes, file.node, images.node];
  const close = button("share.close", () => dialog.close(), CROSS);
  dialog.append(
    h("div", { class: "row head" }, h("h2", { id: "share-title", say: "share.title" }), close),
    h(
      "div",
      { class: "body" },
      h("div", { class: "ways" }, lead, notes.node),
      h("div", { class: "figure" }, options.node, figure.node),
      h("div", { class: "ways" }, ...rest),
    ),
  );
  return (state) => {
    for (const part of [figure, options, notes, texts, file, images, address]) part.render(state);
  };
}

/** The board may be asking about the input, or playing it, so its own frame says nothing of what is shared. */
const open: OpenShare = (board, page, { text, format, ...place }) => {
  if (document.querySelector("dialog.share")) return;
  board.pause();
  const { outline, ...own } = readOptions((name) => board.getAttribute(name) ?? page.address.get(name));
  const fromPage = { caption: own.caption, detail: writeOptions(own).detail ?? "" };
  const first: State = {
    input: {
      text,
      format,
      outline,
      isRecord: own.mode === "play" || (board.source?.text === text && board.shown?.format === RECORD),
    },
    choices: recall(fromPage),
    place,
    ...surroundings(),
    closed: false,
    wanted: [],
    files: {},
  };
  const handle = new Handle((handle, options) => engine.call("share.open", { handle, text, format }, options));
  const store = session(first, servicesOf(handle), (state, before) => {
    if (state.choices !== before.choices) remember(state.choices, fromPage);
    render(state);
  });
  const dialog = h("dialog", { class: "share", "aria-labelledby": "share-title" });
  const render = fill(dialog, store);

  const closing = new AbortController();
  const { signal } = closing;
  const follow = () => store.set(surroundings());
  followHost(follow, signal);
  for (const area of [storage, tabStorage]) area.addEventListener("change", follow, { signal });
  addEventListener("popstate", () => dialog.close(), { signal }); // the Back button changes what is behind it
  // Not a click: a drag that selects text and ends outside would count as one.
  dialog.onpointerdown = (event) => event.target === dialog && dialog.close();
  dialog.onclose = () => {
    closing.abort();
    store.set({ closed: true });
    handle.release();
    dialog.remove();
  };
  store.set();
  document.body.append(dialog);
  dialog.showModal();
};

provide("share", open);
