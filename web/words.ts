// Says messages from the catalogues that Python also reads; see pyengine/blockfall/messages.py for the templates.
import input from "../pyengine/blockfall/locales/en/input.json";
import player from "../pyengine/blockfall/locales/en/player.json";
import progress from "../pyengine/blockfall/locales/en/progress.json";
import steps from "../pyengine/blockfall/locales/en/steps.json";
import { need } from "./scripts";

export type Language = "en" | "zh-CN" | "zh-TW";
export interface Message {
  key: string;
  args?: Record<string, string | number>;
}
/** A message about a place in the input. */
export interface Remark extends Message {
  line: number;
  column: number;
  case: number | null;
}
type Words = Record<string, string>;

const english: Words = { ...input, ...player, ...progress, ...steps };
const catalogues: Partial<Record<Language, Words>> = { en: english };
/** What each node was told, by attribute; its text is under "". */
const told = new WeakMap<Element, Map<string, Message | string>>();

export function addWords(words: Words): void {
  Object.assign(english, words);
}

/** The catalogue for a language tag, or for a node: its `lang`, then the page's, then the browser's. */
export function language(of: string | Element = document.documentElement): Language {
  if (typeof of !== "string") {
    const marked = of.closest<HTMLElement>("[lang]:not([lang=''])")?.lang;
    return language(marked ?? (document.documentElement.lang || navigator.language));
  }
  if (!/^zh(\b|_)/i.test(of)) return "en";
  return /[-_](hant|tw|hk|mo)\b/i.test(of) && !/hans/i.test(of) ? "zh-TW" : "zh-CN";
}

/** Loads a language. If that fails, English stands in. */
export async function useLanguage(lang: Language): Promise<void> {
  catalogues[lang] ??= await need<Words>(`lang/${lang}`).catch(() => undefined);
}

export function say(message: Message | Remark | string, lang: Language = language()): string {
  if (typeof message === "string") return say({ key: message }, lang);
  const args: Message["args"] = "line" in message ? { line: message.line, ...message.args } : message.args;
  const template = catalogues[lang]?.[message.key] ?? english[message.key] ?? message.key;
  const text = template.replace(/\{(\w+)(?:\|([^|}]*)\|([^|}]*))?\}/g, (_, name, one, many) =>
    one === undefined ? args?.[name] : args?.[name] === 1 ? one : many,
  );
  const within = "case" in message && message.case;
  return within ? say({ key: "input.in-case", args: { case: within, text } }, lang) : text;
}

/** Sets a node's text, or an attribute, and remembers the message for `translate`. Null empties the text. */
export function tell(node: Element, message: Message | string | null, attribute = "", lang = language(node)): void {
  const messages = told.get(node) ?? new Map();
  told.set(node, messages);
  if (message) messages.set(attribute, message);
  else messages.delete(attribute);
  const text = message ? say(message, lang) : "";
  if (attribute) node.setAttribute(attribute, text);
  else if (node.textContent !== text) node.textContent = text; // a live region would repeat itself
}

/** Says again all that was told to the nodes beneath `root`. */
export function translate(root: Element): void {
  for (const node of [root, ...root.querySelectorAll("*")]) {
    for (const [attribute, message] of told.get(node) ?? []) tell(node, message, attribute);
  }
}
