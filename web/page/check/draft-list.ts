// The drafts of other tabs and earlier visits, and those that were replaced.
import { button, h } from "../../lib/dom";
import { language, say, tell } from "../../lib/messages";
import type { Model } from "./model";
import type { SavedDraft } from "./saved-drafts";
import type { State } from "./state";

const MOST_PREVIEWED = 160;

export class DraftList {
  readonly #summary = h("summary");
  readonly #list = h("ul");
  readonly node: HTMLDetailsElement;

  constructor(private readonly model: Model) {
    const remove = button("check.delete-drafts", () => {
      if (confirm(say("check.delete-drafts.sure"))) model.deleteOtherDrafts();
    });
    const foot = h("div", { class: "notice bare" }, h("p", { class: "hint", say: "check.drafts-hint" }), remove);
    this.node = h("details", { class: "drafts" }, this.#summary, h("div", { class: "body" }, this.#list, foot));
  }

  render({ others }: State, before?: State): void {
    if (others === before?.others) return;
    this.node.hidden = !others.length;
    tell(this.#summary, { key: "check.drafts", args: { count: others.length } });
    this.#list.replaceChildren(...others.map((saved) => h("li", {}, this.#entry(saved))));
  }

  #entry({ draft, time }: SavedDraft): HTMLElement {
    const program = draft.program.trim();
    const when = new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
    const size = program ? { key: "check.lines", args: { count: program.split("\n").length } } : "check.pasted";
    const preview = (program || Object.values(draft.outputs).join("\n")).slice(0, MOST_PREVIEWED);
    const [name, settings] = draft.format.split(":");
    const onclick = () => {
      this.node.open = false;
      this.#summary.focus({ preventScroll: true });
      this.model.openDraft(draft);
    };
    return h(
      "button",
      { type: "button", onclick },
      h(
        "span",
        { class: "hint" },
        `${when} · `,
        h("span", { say: `format.${name}` }),
        settings && ` (${settings})`,
        " · ",
        h("span", { say: size }),
      ),
      h("code", {}, preview),
    );
  }
}
