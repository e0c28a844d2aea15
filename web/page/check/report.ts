// The parts of a check's report, as elements.
import type { CheckReport } from "../../engine/bridge";
import { button, h, icon } from "../../lib/dom";
import type { Page } from "../views";
import { boards } from "./boards";
import { listing } from "./listing";
import { CHECKED } from "./problems";

const [TICK, CROSS] = ["m5 12.5 4.5 4.5L19 7.5", "M6 6l12 12M18 6 6 18"];

export interface Links {
  watch: Page["watch"];
  goToLine(line: number): void;
}

/** The verdict, what happened, and the mistake's name. */
export function headline(report: CheckReport): HTMLElement[] {
  const { verdict, mistakes } = report;
  const title = h("h2", {}, icon(verdict === "accepted" ? TICK : CROSS), h("span", { say: `verdict.${verdict}` }));
  const count = mistakes.length;
  const named = mistakes.map((mistake, index) =>
    h(
      "div",
      { class: "mistake", "data-mistake": mistake.name },
      h("p", {
        class: "hint",
        say: count > 1 ? { key: "check.mistake-of", args: { number: index + 1, count } } : "check.known-mistake",
      }),
      h("h3", { say: mistake.title }),
      h("p", { say: mistake.why }),
    ),
  );
  return [title, ...findings(report), ...(count ? [h("div", { class: "body mistakes" }, ...named)] : [])];
}

export function findings(report: CheckReport): HTMLElement[] {
  const said: HTMLElement[] = report.findings.map((finding) => h("p", { say: finding }));
  return report.detail ? [...said, h("pre", { class: "detail", lang: "en" }, report.detail)] : said;
}

/**
 * The failing input, what can be done with it, and the notes. They are in use until `signal` aborts. A `replay` button
 * comes before all other actions.
 */
export function details(
  report: CheckReport,
  links: Links,
  signal: AbortSignal,
  { replay, actions = [], isWarning }: { replay?: HTMLElement; actions?: HTMLElement[]; isWarning?: boolean },
): HTMLElement[] {
  const { test, diff, line, verdict } = report;
  const notes = report.notes.map((note) => h("p", { class: "hint", say: note, "data-note": note.key }));
  const row = h("div", { class: "row next" }, replay, ...actions);
  if (line) {
    const onclick = () => links.goToLine(line);
    row.append(h("button", { type: "button", say: { key: "watch.show-line", args: { line } }, onclick }));
  }
  if (!test || (verdict === "accepted" && !isWarning)) return row.firstChild ? [row, ...notes] : notes;

  // A format would stay for whatever is pasted there next, so it is named only where it cannot be detected.
  const format = CHECKED[test.format]?.detected ? undefined : test.format;
  const request = { input: test.input, format, case: diff?.case, outline: diff?.outline.join(" ") };
  const step = button("check.step-through", () => links.watch(request));
  if (replay) replay.after(step);
  else row.prepend(Object.assign(step, { className: "primary" }));
  const texts = [listing("check.input", test.input), listing("check.expected", test.expected)];
  if (report.got) texts.push(listing("check.got", report.got));
  const misprinted = verdict === "wrong-answer" && (report.spoiled || !diff?.differing.length);
  const where = { key: "check.in-case", args: { case: diff?.case ?? 1, count: test.cases } };
  return [
    (report.shrunk || isWarning) && h("h3", { say: isWarning ? "check.cli.warned-input" : "check.smallest" }),
    diff && test.cases > 1 && verdict === "wrong-answer" && h("p", { say: where }),
    row,
    diff && (diff.differing.length > 0 || !misprinted) && boards(diff, signal),
    h(
      "details",
      { open: misprinted },
      h("summary", { say: "check.as-text" }),
      h("div", { class: "listings" }, ...texts),
    ),
    ...notes,
  ].filter((node) => node instanceof HTMLElement);
}
