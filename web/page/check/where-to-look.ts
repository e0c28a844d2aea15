// The hints in a check's result. They come late, so they are its last part, and move nothing above them.
import type { FoundHints } from "../../engine/bridge";
import { button, h } from "../../lib/dom";
import { explain, retryAll } from "../../lib/failure";
import type { State } from "./state";

export function whereToLook(hints: NonNullable<State["hints"]>, goToLine: (line: number) => void): HTMLElement[] {
  const title = h("h3", { say: "check.look" });
  if (hints.status === "done") return [title, ...found(hints.value, hints.question.source, goToLine)];
  if (hints.status === "pending") return [title, h("p", { class: "hint", say: "check.look.working" })];
  if (hints.status === "cancelled") return [title, h("p", { class: "hint", say: "check.look.stopped" })];
  return [
    title,
    h("p", { class: "hint", say: "check.look.failed" }),
    h("p", { class: "problem", say: explain(hints.error) }),
    h("div", {}, button("player.retry", retryAll)),
  ];
}

function found({ lines, shared }: FoundHints, source: string, goToLine: (line: number) => void): HTMLElement[] {
  const code = source.split("\n");
  const entry = (line: number) =>
    h(
      "button",
      { type: "button", "data-line": line, onclick: () => goToLine(line) },
      h("span", { class: "mark", "aria-hidden": "true" }),
      h("strong", { say: { key: "check.look.line", args: { line } } }),
      " ",
      h("code", {}, code[line - 1]?.trim()),
    );
  const facts = shared.map((fact) => h("p", { say: fact }));
  if (!lines.length) return [h("p", { class: "hint", say: "check.look.none" }), ...facts];
  const list = h("ol", {}, ...lines.map((line) => h("li", {}, entry(line))));
  return [list, h("p", { class: "hint", say: `check.look.${lines.length > 1 ? "lines" : "one-line"}` }), ...facts];
}
