// The page's frame: its header, the language, and which view is shown.
import words from "../../pyengine/blockfall/locales/en/page.json";
import { addWords, button, explain, h, language, need, say, translate, useLanguage } from "../core";
import { Address, type Params } from "./address";
import { recall, remember } from "./storage";
import { type MakeView, type Page, type PageView, VIEWS } from "./views";
import { makeWatch, WATCH_PARAMS } from "./watch/watch";

addWords(words);

const LANGUAGES = { en: "English", "zh-CN": "简体中文", "zh-TW": "繁體中文" };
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
    address.push({ ...cleared, view: view === "watch" ? undefined : view, ...params });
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
      remember("lang", languages.value);
      address.set({ lang: languages.value });
      restyle();
    },
  },
  ...Object.entries(LANGUAGES).map(([value, name]) => h("option", { value, lang: value }, name)),
);
const main = h("main");
const footer = h(
  "footer",
  {},
  h("span", { say: "page.tagline" }),
  h("a", { href: "NOTICES.txt", say: "page.licences" }),
);
document.body.append(
  h("header", {}, h("h1", {}, "Blockfall"), h("nav", { label: "page.views" }, ...links), languages),
  main,
  footer,
);

function viewName(): string {
  return VIEWS.find((name) => name === (address.get("view") ?? address.get("mode"))) ?? "watch";
}

async function showView(): Promise<void> {
  const name = viewName();
  for (const [index, link] of links.entries()) link.ariaCurrent = VIEWS[index] === name ? "page" : null;
  if (shown !== views.get(name)) shown?.view.hide?.();
  if (!views.has(name)) {
    shown = undefined;
    main.replaceChildren(h("p", { class: "waiting", role: "status", say: "player.loading" }));
    try {
      const make = name === "watch" ? makeWatch : await need<MakeView>(`view-${name}`);
      if (name !== viewName() || views.has(name)) return;
      const root = h("div", { class: `view-${name}` });
      main.replaceChildren(root);
      views.set(name, { root, view: make(root, page) });
    } catch (error) {
      const problem = h("p", { role: "alert", say: explain(error) });
      if (name === viewName())
        main.replaceChildren(h("div", { class: "waiting" }, problem, button("player.retry", showView)));
      return;
    }
  }
  shown = views.get(name);
  if (!shown) return;
  // Only one view is in the document, so its main board is the document's first.
  if (!shown.root.isConnected) main.replaceChildren(shown.root);
  translate(shown.root);
  shown.view.show?.();
}

async function restyle(): Promise<void> {
  const html = document.documentElement;
  html.dataset.theme = address.get("theme") ?? "";
  const lang = language(address.get("lang") ?? recall("lang") ?? navigator.language);
  html.lang = languages.value = lang;
  await useLanguage(lang);
  translate(document.body);
  document.title = say("page.title");
  shown?.view.retranslate?.();
  document.body.classList.remove("untranslated");
}

function follow(): void {
  restyle();
  showView();
}

document.body.classList.add("untranslated"); // rather than a flash of English
address.addEventListener("change", follow);
follow();
