// The card that shows a check's progress, and then its report.
import type { CheckReport } from "../../engine/bridge";
import { button, h } from "../../lib/dom";
import { explain, InputError, retryAll } from "../../lib/failure";
import { Latest } from "../../lib/latest";
import { tell } from "../../lib/messages";
import { checkedProgram } from "./replay-state";
import { details, findings, headline, type Links } from "./report";
import { outdatedBy, type State } from "./state";
import { whereToLook } from "./where-to-look";

interface CardLinks extends Links {
  /** With no `input`, on the failing one or else the sample. */
  replay(input?: string): void;
  pasteOutput(): void;
  tryAnotherInput(): void;
}
type Contents = [headline: HTMLElement[], body: HTMLElement[]];

export class ResultCard {
  readonly #outdated = h("p", { class: "outdated", role: "status" });
  /** What a screen reader is told. */
  readonly #headline = h("div", { class: "headline", role: "status" });
  readonly #body = h("div", { class: "body" });
  readonly #bar = h("progress", { label: "check.working" });
  readonly #doing = h("p", { class: "hint" });
  readonly #progress = h("div", { class: "progress" }, this.#bar, this.#doing);
  readonly #look = h("div", { class: "body look", role: "status" });
  readonly node = h(
    "section",
    { class: "card result", label: "check.result", tabindex: -1 },
    this.#outdated,
    this.#headline,
    this.#body,
    this.#progress,
    this.#look,
  );
  readonly #drawn = new Latest();
  readonly #warned = new Latest();

  constructor(private readonly links: CardLinks) {}

  render(state: State, before: State): void {
    const { result, warning } = state;
    const stillWorking = result?.status === "pending" && before.result?.status === "pending";
    if (!this.#headline.firstChild || (result !== before.result && !stillWorking)) {
      // The button that led here may be among what is replaced.
      const hadFocus = this.node.contains(document.activeElement);
      const [head, body] = this.#contents(state, this.#drawn.next());
      this.#warned.cancel();
      this.#headline.replaceChildren(...head);
      this.#body.replaceChildren(...body);
      if (hadFocus) this.node.focus({ preventScroll: true });
    }
    const verdict = result?.status === "done" ? result.value.report?.verdict : undefined;
    if (warning !== before.warning && warning?.status === "done" && warning.value) {
      this.#warn(warning.value, verdict === "accepted");
    }

    this.#renderHints(state, before);

    const why = outdatedBy(state);
    const old = Boolean(why);
    tell(this.#outdated, why);
    this.node.classList.toggle("old", old);
    for (const each of this.node.querySelectorAll("button")) each.disabled = old;
    if (verdict && !old) this.node.dataset.verdict = verdict;
    else delete this.node.dataset.verdict;

    const pending = [result, warning].find((each) => each?.status === "pending");
    const { stage = "check.starting", done = 0, total = 0 } = pending?.progress ?? {};
    this.#progress.hidden = !pending;
    tell(this.#doing, pending ? { key: stage, args: { done, total } } : null);
    if (total) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
  }

  /** They wait for the second pass, whose warning would push them down. */
  #renderHints(state: State, before: State): void {
    const [hints, earlier] = [state, before].map((each) =>
      each.warning?.status === "pending" ? undefined : each.hints,
    );
    if (hints === earlier || (hints?.status === "pending" && earlier?.status === "pending")) return;
    if (this.#look.contains(document.activeElement)) this.node.focus({ preventScroll: true });
    this.#look.replaceChildren(...(hints ? whereToLook(hints, this.links.goToLine) : []));
  }

  #contents(state: State, signal: AbortSignal): Contents {
    const { result } = state;
    const title = (key: string) => h("h2", { say: key });
    if (!result) {
      const steps = ["run", "shrink", "name"].map((step) => h("li", { say: `check.intro.${step}` }));
      return [[title("check.intro")], [h("ol", {}, ...steps), h("p", { class: "hint", say: "check.intro.private" })]];
    }
    if (result.status === "pending") return [[title("check.working")], []];
    if (result.status === "cancelled") return [[title("check.stopped")], []];
    if (result.status === "failed") {
      const retry = result.error instanceof InputError ? [] : [h("div", {}, button("player.retry", retryAll))];
      return [[title("check.failed"), h("p", { class: "problem", say: explain(result.error) })], retry];
    }
    const { report, next } = result.value;
    const actions: HTMLElement[] = [];
    if (next === "paste") {
      actions.push(Object.assign(button("check.paste-instead", this.links.pasteOutput), { className: "primary" }));
    } else if ("output" in result.question && report?.verdict === "accepted") {
      actions.push(button("check.another-input", this.links.tryAnotherInput));
    }
    const replay = checkedProgram(state) && button("check.replay.open", () => this.links.replay());
    replay?.classList.add("primary");
    if (report) return [headline(report), details(report, this.links, signal, { replay, actions })];
    return [[title("check.cannot-run")], [h("p", { say: "check.cannot-run.why" }), h("div", {}, ...actions)]];
  }

  /** What the second pass found. It comes late, so it leaves the verdict's buttons where they are. */
  #warn(report: CheckReport, inSight: boolean): void {
    const summary = (props = {}) => h("p", { say: report.findings[0], ...props });
    this.#headline.append(summary({ class: "unseen" }));
    const mistakes = report.explains && this.#headline.querySelector<HTMLElement>(".mistakes");
    if (mistakes) {
      mistakes.style.minHeight = `${mistakes.offsetHeight}px`;
      const reason = report.notes[0] && h("p", { say: report.notes[0] });
      mistakes.replaceChildren(h("div", { class: "mistake" }, ...findings(report), reason));
      this.#body.querySelector("[data-note='check.evidence']")?.remove();
    } else if (!inSight) this.#body.querySelector(".next")?.after(summary()); // the rest is beneath the boards
    const replay = button("check.replay.this-input", () => this.links.replay("warning"));
    const parts = [
      ...findings(report),
      ...details(report, this.links, this.#warned.next(), { replay, isWarning: true }),
    ];
    this.#body.append(h("div", { class: "caution body" }, h("h3", { say: "check.warning" }), ...parts));
  }
}
