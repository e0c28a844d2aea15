// The box of an editable one-file page.
import { engine } from "../engine/client";
import { button, h } from "../lib/dom";
import { explain, InputError, retryAll } from "../lib/failure";
import { isVariant, offeredBy, PROBLEMS } from "../lib/formats";
import { tell } from "../lib/messages";
import { type Asking, Query, type Result } from "../lib/query";
import { tabStorage } from "../lib/storage";
import { Store, same } from "../lib/store";
import type { BlockFall } from "../player/element";
import { digest } from "../player/frames";
import { Figure, type Input } from "./figure";

interface State {
  /** What the box and the list of formats hold, once the reader has changed either. */
  typed?: Input;
  /** Of showing that in the figure. */
  result?: Result<Input, void>;
}

const TYPING_PAUSE = 200;

/** The input that a reload has kept. */
function draft(key: string): Input | undefined {
  const { text, format } = Object(tabStorage.json(key));
  return typeof text === "string" ? { text, format: typeof format === "string" ? format : undefined } : undefined;
}

export function editor(board: BlockFall): HTMLElement {
  const figure = new Figure(board);
  const { original } = figure;
  const key = `editable.${digest(location.pathname + original.text)}`;

  const box = h("textarea", { id: "input", rows: 19, wrap: "off", spellcheck: "false", "aria-describedby": "problem" });
  const names = PROBLEMS.map(({ name: value }) => h("option", { value, say: `format.${value}` }));
  const formats = h("select", { label: "notes.format" }, h("option", { value: "", say: "notes.detect" }), ...names);
  const problem = h("p", { id: "problem", role: "status" });
  const [old, unsaved] = [h("p", { class: "hint" }), h("p", { class: "hint", role: "status" })];
  const retry = button("player.retry", retryAll);
  const offer = h("button", { type: "button" });
  const restore = button("notes.restore", () => {
    // As an edit of the box, so that Ctrl-Z takes it back.
    box.focus();
    box.select();
    document.execCommand("insertText", false, original.text);
    store.set({ typed: original });
  });
  if (!original.text) tell(box, "notes.placeholder", "placeholder");

  const show = async (input: Input, asking: Asking) => {
    await new Promise((resume) => setTimeout(resume, TYPING_PAUSE));
    asking.signal.throwIfAborted();
    await figure.show(input, asking);
  };
  const query = new Query(show, (result) => store.set({ result }));
  const store = new Store<State>({ typed: draft(key) }, ({ typed, result }, before) => {
    const { text, format = "" } = typed ?? original;
    const edited = typed !== undefined && !same(typed, original);
    const failure = result?.status === "failed" ? result : undefined;
    const bad = failure?.error instanceof InputError;
    query.ask(typed);
    if (typed !== before.typed) tabStorage.set(key, edited ? JSON.stringify(typed) : undefined);
    if (box.value !== text) box.value = text;
    for (const value of [original.format, format].filter(isVariant)) {
      if (![...formats.options].some((each) => each.value === value)) formats.append(h("option", { value }, value));
    }
    formats.value = format;
    const offered = failure && offeredBy(explain(failure.error));
    offer.hidden = !offered;
    offer.onclick = () => store.set({ typed: { text: box.value, format: offered } });
    tell(offer, offered ? { key: "watch.use-format", args: { format: offered } } : null);
    box.ariaInvalid = String(bad);
    figure.element.closest("main")?.classList.toggle("old", Boolean(typed) && result?.status !== "done");
    figure.element.inert = Boolean(failure);
    tell(problem, failure ? explain(failure.error) : null);
    tell(old, failure ? "notes.old" : null);
    tell(unsaved, edited && tabStorage.failing ? "notes.unsaved" : null);
    retry.hidden = !failure || bad;
    restore.hidden = !edited;
  });

  box.oninput = formats.oninput = () => store.set({ typed: { text: box.value, format: formats.value || undefined } });
  box.onfocus = () => engine.start(); // so that it is ready by the first edit
  store.set();
  const head = h("div", { class: "head" }, h("label", { for: "input", say: "notes.input" }), formats);
  return h("div", { class: "input" }, head, box, problem, old, offer, retry, restore, unsaved);
}
