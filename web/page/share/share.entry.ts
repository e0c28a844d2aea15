// The Share dialog. Python makes the figure, as it does for the command line; this adds the site's address.
import words from "../../../pyengine/blockfall/locales/en/share.json";
import { addWords, type BlockFall, button, explain, h, language, provide, sheet } from "../../core";
import { type Choices, makeChoices } from "./choices";
import { Downloads } from "./downloads";
import { Figure, type Options, type Parts } from "./figure";
import { Preview } from "./preview";
import { isLocal, Published } from "./published";
import css from "./share.css";
import { Snippets } from "./snippets";

addWords(words);
document.adoptedStyleSheets.push(sheet(css));
const CROSS = "M6 6l12 12M18 6 6 18";

class Share {
  readonly dialog = h("dialog", { class: "share", "aria-labelledby": "share-title" });
  readonly #closing = new AbortController();
  readonly #status = h("div", { class: "status", role: "status" });
  readonly #published = new Published(() => this.#refresh());
  readonly #snippets = new Snippets(this.#published);
  readonly #figure: Figure;
  readonly #choices: Choices;
  readonly #preview: Preview;
  readonly #downloads: Downloads;
  #asking = false;
  #stale = false;

  constructor(board: BlockFall) {
    const { dialog } = this;
    this.#figure = new Figure(board.input, board.source?.format);
    this.#choices = makeChoices(board, () => this.#refresh());
    this.#preview = new Preview(board, () => this.#refresh());
    this.#downloads = new Downloads(this.#figure, () => this.#options, this.#closing.signal, isLocal);
    const { file, pictures } = this.#downloads;
    const [lead, ...rest] = isLocal
      ? [file, pictures, this.#published.node, ...this.#snippets.nodes]
      : [...this.#snippets.nodes, file, pictures];
    const close = button("share.close", () => dialog.close(), CROSS);
    dialog.append(
      h("div", { class: "row head" }, h("h2", { id: "share-title", say: "share.title" }), close),
      h(
        "div",
        { class: "body" },
        h("div", { class: "ways" }, lead, this.#status),
        h("div", { class: "figure" }, this.#preview.node, this.#choices.node),
        h("div", { class: "ways" }, ...rest),
      ),
    );
    // Not a click: a drag that selects text and ends outside would count as one.
    dialog.onpointerdown = (event) => event.target === dialog && dialog.close();
    const leave = () => dialog.close();
    addEventListener("popstate", leave); // the Back button changes what is behind it
    dialog.onclose = () => {
      removeEventListener("popstate", leave);
      this.#closing.abort();
      this.#figure.release();
      dialog.remove();
    };
    this.#snippets.show();
    this.#say(h("p", { class: "hint", say: "share.working" }));
    this.#refresh();
  }

  get #options(): Options {
    const options = this.#choices.options();
    return { ...options, ...this.#preview.place, ...(options.mode === "watch" ? {} : { step: 0 }) };
  }

  /** One request at a time: typing and playing ask for far more than can be seen. */
  async #refresh(): Promise<void> {
    this.#stale = true;
    this.#snippets.wait();
    this.#downloads.refresh();
    if (this.#options.mode === "watch") this.#preview.show(this.#options);
    if (this.#asking) return;
    this.#asking = true;
    while (this.#stale && !this.#closing.signal.aborted) {
      this.#stale = false;
      const options = this.#options;
      try {
        const parts = await this.#figure.ask<Parts>("snippets", options, { lang: language() });
        if (!this.#stale) this.#show(parts, options);
      } catch (error) {
        this.#snippets.show();
        const retry = button("player.retry", () => this.#refresh());
        this.#say(h("p", { class: "problem", say: explain(error) }), retry);
      }
    }
    this.#asking = false;
    if (this.#closing.signal.aborted) this.#figure.release(); // the last request may have opened it again
  }

  #show(parts: Parts, options: Options): void {
    this.#preview.show(options, parts.input);
    this.#snippets.show(parts, String(options.caption));
    const notes = [parts.cut && "share.cut", !parts.attributes.steps && "share.needs-python"].filter(Boolean);
    this.#say(...notes.map((say) => h("p", { class: "hint", say: String(say) })));
  }

  #say(...nodes: HTMLElement[]): void {
    const text = nodes.map((node) => node.textContent).join("");
    if (text !== this.#status.textContent) this.#status.replaceChildren(...nodes); // a live region would repeat itself
  }
}

provide("share", (board: BlockFall) => {
  if (document.querySelector("dialog.share")) return;
  board.pause();
  const { dialog } = new Share(board);
  document.body.append(dialog);
  dialog.showModal();
});
