// The page's frame: its header, the language, and which view is shown. The address is its state.
import words from "../../pyengine/blockfall/locales/en/page.json";
import rules from "../../pyengine/blockfall/locales/en/rules.json";
import type { Params } from "../lib/address";
import { button, h } from "../lib/dom";
import { explain, onRetry, retryAll } from "../lib/failure";
import { LANGUAGES, useLanguage } from "../lib/languages";
import { Latest } from "../lib/latest";
import { addWords, language, say, tell, translate } from "../lib/messages";
import { readOptions } from "../lib/options";
import { Query, type Result } from "../lib/query";
import { need } from "../lib/scripts";
import { storage, tabStorage } from "../lib/storage";
import { Address } from "./address";
import { guardDoubleTaps } from "./double-tap";
import { inputFormatName, type MakeView, type Page, type PageView, VIEWS } from "./views";
import { WATCH_PARAMS } from "./watch/link";
import { makeWatch } from "./watch/watch";

addWords({ ...words, ...rules });

const address = new Address();
const views = new Map<string, { root: HTMLElement; view: PageView }>();
let shown: { root: HTMLElement; view: PageView } | undefined;

const page: Page = {
  address,
  go(view, params = {}) {
    // The input stays in the address from view to view, so that a reload anywhere keeps it.
    const lasting = [...WATCH_PARAMS, "lang", "theme"];
    const dropped = address.names().filter((name) => !lasting.includes(name));
    const cleared: Params = Object.fromEntries(dropped.map((name) => [name, undefined]));
    const format = { format: undefined, [inputFormatName(view)]: address.get(inputFormatName(address.get("view"))) };
    address.push({ ...cleared, ...format, view: view === "watch" ? undefined : view, ...params });
    showView();
    scrollTo(0, 0);
  },
  watch(request) {
    const cleared = WATCH_PARAMS.filter((name) => name !== "detail").map((name) => [name, undefined]);
    page.go("watch", { ...Object.fromEntries(cleared), ...request });
  },
};

const links = VIEWS.map((view) => {
  const onclick = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    page.go(view);
  };
  return h("a", { href: `#view=${view}`, say: `view.${view}`, onclick });
});
const languages: HTMLSelectElement = h(
  "select",
  {
    label: "page.language",
    onchange() {
      storage.set("lang", languages.value);
      address.set({ lang: languages.value });
      restyle();
    },
  },
  ...Object.entries(LANGUAGES).map(([value, name]) => h("option", { value, lang: value }, name)),
);
const unsaved = h("p", { class: "banner", role: "status" });
// In both languages, since the catalogue is what is missing.
const noLanguage = h(
  "p",
  { class: "banner", role: "alert", hidden: true },
  h("span", { lang: "zh-CN" }, "中文未能加载。"),
  h("span", { lang: "en" }, "Chinese could not be loaded. "),
  h("button", { type: "button", lang: "zh-CN", onclick: retryAll }, "重试 Retry"),
);
const main = h("main");
const footer = h(
  "footer",
  {},
  h("span", { say: "page.tagline" }),
  h("a", { href: "NOTICES.txt", say: "page.licences" }),
);
const header = h(
  "header",
  {},
  h("h1", {}, "Blockfall"),
  h("nav", { label: "page.views" }, ...links),
  languages,
  unsaved,
  noLanguage,
);
document.querySelector(".not-loaded")?.remove();
document.body.append(header, main, footer);

for (const area of [storage, tabStorage]) {
  area.addEventListener("change", () => tell(unsaved, storage.failing || tabStorage.failing ? "page.unsaved" : null));
}

const script = new Query((name: string) => need<MakeView>(`view-${name}`), showScript);

/** A view's script, on its way. */
function showScript(result?: Result<string, MakeView>): void {
  if (result?.status === "done") enter(result.question, result.value);
  else if (result?.status === "failed") {
    const problem = h("p", { role: "alert", say: explain(result.error) });
    main.replaceChildren(h("div", { class: "waiting" }, problem, button("player.retry", retryAll)));
  } else if (result) main.replaceChildren(h("p", { class: "waiting", role: "status", say: "player.loading" }));
}

function showView(): void {
  const name = VIEWS.find((each) => each === (address.get("view") ?? address.get("mode"))) ?? "watch";
  for (const [index, link] of links.entries()) link.ariaCurrent = VIEWS[index] === name ? "page" : null;
  if (shown !== views.get(name)) {
    shown?.view.hide?.();
    shown = undefined;
  }
  const here = name === "watch" || views.has(name);
  script.ask(here ? undefined : name);
  if (here) enter(name, makeWatch);
}

/** `make` is used on the first visit. Only one view is in the document, so its main board is the document's first. */
function enter(name: string, make: MakeView): void {
  const root = views.get(name)?.root ?? h("div", { class: `view-${name}` });
  if (!root.isConnected) main.replaceChildren(root);
  shown = views.get(name) ?? { root, view: make(root, page) };
  views.set(name, shown);
  translate(root);
  shown.view.show?.();
}

const translation = new Latest();

function restyle(): void {
  const html = document.documentElement;
  const options = readOptions((name) => address.get(name));
  const lang = options.lang ?? language(storage.get("lang") ?? navigator.language);
  html.dataset.theme = options.theme ?? "";
  html.lang = languages.value = lang;
  const retranslate = (came: boolean, signal: AbortSignal) => {
    noLanguage.hidden = came;
    if (!came) onRetry(restyle, signal);
    translate(document.body);
    document.title = say("page.title");
    shown?.view.retranslate?.();
    document.body.classList.remove("untranslated");
  };
  translation.run(() => useLanguage(lang), retranslate);
}

function follow(): void {
  restyle();
  showView();
}

document.body.classList.add("untranslated"); // rather than a flash of English
guardDoubleTaps();
address.addEventListener("change", follow);
follow();
