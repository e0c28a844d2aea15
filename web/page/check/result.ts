// The card that shows a check's progress, and then its report.
import { button, explain, h, icon, type Message, tell } from "../../core";
import type { Page } from "../views";
import { boards } from "./boards";
import { listing } from "./listing";
import type { Report } from "./report";

const [TICK, CROSS] = ["m5 12.5 4.5 4.5L19 7.5", "M6 6l12 12M18 6 6 18"];

export class Result {
  /** What a screen reader is told. */
  readonly #headline = h("div", { class: "headline", role: "status" });
  readonly #body = h("div", { class: "body" });
  readonly #bar = h("progress", { label: "check.working" });
  readonly #doing = h("p", { class: "hint" });
  readonly #progress = h("div", { class: "progress", hidden: true }, this.#bar, this.#doing);
  readonly #outdated = h("p", { class: "outdated", say: "check.outdated", hidden: true });
  readonly node = h(
    "section",
    { class: "card result", label: "check.result" },
    this.#outdated,
    this.#headline,
    this.#body,
    this.#progress,
  );

  constructor(
    private readonly page: Page,
    private readonly goToLine: (line: number) => void,
  ) {}

  get hasVerdict(): boolean {
    return "verdict" in this.node.dataset;
  }

  /** The verdict is of another text or problem than the form now holds. */
  set outdated(outdated: boolean) {
    this.#outdated.hidden = !outdated || !this.hasVerdict;
  }

  /** Anything that is not a verdict. */
  say(title: string, ...body: HTMLElement[]): void {
    this.#replace([h("h2", { say: title })], body);
  }

  progress(message: Message | string, fraction?: number): void {
    this.#progress.hidden = false;
    tell(this.#doing, message);
    if (fraction === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = fraction;
  }

  endProgress(): void {
    this.#progress.hidden = true;
  }

  /** Our failure, not the program's. */
  fail(error: unknown): void {
    this.#replace([h("h2", { say: "check.failed" }), h("p", { class: "problem", say: explain(error) })], []);
  }

  show(report: Report, ...actions: HTMLElement[]): void {
    const { verdict, mistake } = report;
    const title = h("h2", {}, icon(verdict === "accepted" ? TICK : CROSS), h("span", { say: `verdict.${verdict}` }));
    const named = mistake && [
      h("p", { class: "hint", say: "check.known-mistake" }),
      h("h3", { say: mistake.title }),
      h("p", { say: mistake.why }),
    ];
    this.#replace(
      [title, ...account(report), named && h("div", { class: "mistake", "data-mistake": mistake.name }, ...named)],
      [...this.#evidence(report, actions), ...notes(report)],
    );
    this.node.dataset.verdict = verdict;
  }

  /** What the second pass found, beneath the verdict. */
  warn(report: Report): void {
    // Beneath a failure's boards it would be out of sight.
    const near = this.node.dataset.verdict === "accepted";
    this.#headline.append(h("p", { class: near && "unseen", say: report.findings[0] }));
    const title = h("h3", { say: "check.warning" });
    const parts = [title, ...account(report), ...this.#evidence(report, []), ...notes(report)];
    this.#body.append(h("div", { class: "caution body" }, ...parts));
  }

  #replace(headline: (HTMLElement | null)[], body: HTMLElement[]): void {
    // The button that led here may be among what is replaced.
    const hadFocus = this.node.contains(document.activeElement);
    delete this.node.dataset.verdict;
    this.outdated = false;
    this.endProgress();
    this.#headline.replaceChildren(...headline.filter((node) => node !== null));
    this.#body.replaceChildren(...body);
    this.node.tabIndex = -1;
    if (hadFocus) this.node.focus({ preventScroll: true });
  }

  #evidence(report: Report, actions: HTMLElement[]): HTMLElement[] {
    const { trial, comparison, line, verdict } = report;
    const buttons = [...actions];
    if (line) {
      const onclick = () => this.goToLine(line);
      buttons.push(h("button", { type: "button", say: { key: "watch.show-line", args: { line } }, onclick }));
    }
    const row = () => h("div", { class: "row" }, ...buttons);
    if (!trial || (verdict === "accepted" && !report.shrunk)) return buttons.length ? [row()] : [];

    const outline = comparison?.outline.join(" ");
    const request = { input: trial.input, format: trial.format, case: comparison?.case, outline };
    const step = button("check.step-through", () => this.page.watch(request));
    step.className = "primary";
    buttons.unshift(step);
    const texts = [listing("check.input", trial.input), listing("check.expected", trial.expected)];
    if (report.got) texts.push(listing("check.got", report.got));
    const misprinted = verdict === "wrong-answer" && (report.spoiled || !comparison?.differing.length);
    const where = { key: "check.in-case", args: { case: comparison?.case ?? 1, count: trial.cases } };
    return [
      report.shrunk && h("h3", { say: "check.smallest" }),
      trial.cases > 1 && verdict === "wrong-answer" && h("p", { say: where }),
      comparison && (comparison.differing.length > 0 || !misprinted) && boards(trial, comparison),
      row(),
      h(
        "details",
        { open: misprinted },
        h("summary", { say: "check.as-text" }),
        h("div", { class: "listings" }, ...texts),
      ),
    ].filter((node) => node instanceof HTMLElement);
  }
}

function notes(report: Report): HTMLElement[] {
  return report.notes.map((note) => h("p", { class: "hint", say: note }));
}

function account({ findings, detail }: Report): HTMLElement[] {
  const said: HTMLElement[] = findings.map((finding) => h("p", { say: finding }));
  return detail ? [...said, h("pre", { class: "detail", lang: "en" }, detail)] : said;
}
