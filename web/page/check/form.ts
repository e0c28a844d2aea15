// The card where a program is given: the editor, its language and problem, and the buttons.
import type { CheckReport } from "../../engine/bridge";
import { hashOf } from "../../lib/address";
import { button, h } from "../../lib/dom";
import { explain, InputError, retryAll } from "../../lib/failure";
import { isVariant } from "../../lib/formats";
import { say, tell } from "../../lib/messages";
import { answerTo } from "../../lib/query";
import { same } from "../../lib/store";
import { copyButton } from "../clipboard";
import { openButton } from "../file-opener";
import { ProblemForm } from "../problem-form";
import { isPythonAsC, suggested } from "./draft";
import { DraftList } from "./draft-list";
import { Editor, type Mark } from "./editor";
import { LANGUAGE_IDS, type LanguageId } from "./guess";
import { LANGUAGES } from "./languages";
import type { Model } from "./model";
import { FORMATS, filesOf } from "./problems";
import { hintsQuestion } from "./replay-state";
import { currentAnswers, formatOf, isRunning, namesOf, type State } from "./state";

export class Form {
  readonly editor: Editor;
  readonly node: HTMLElement;
  readonly #problemForm: ProblemForm;
  readonly #link = copyButton(() => linkTo(this.model.state.draft.format), "check.copy-link");
  readonly #files = h("p", { class: "hint" });
  readonly #badFormat = h("p", { role: "alert" });
  readonly #languages = h(
    "select",
    { name: "check.language", label: "check.language" },
    ...LANGUAGE_IDS.map((value) => {
      const { name } = LANGUAGES[value];
      return h("option", { value, say: name ? undefined : "check.other-language" }, name);
    }),
  );
  readonly #thorough = h("input", { type: "checkbox", role: "switch" });
  readonly #panel = h("div", { class: "panel" });
  readonly #example = button("check.example", () => this.model.openExample());
  readonly #notice = h("p", { role: "status" });
  readonly #undo = button("check.undo", () => this.model.undo());
  readonly #suggestion = h("p", { role: "status" });
  readonly #switch = h("button", { type: "button" });
  readonly #problem = h("p", { class: "problem", role: "alert" });
  readonly #retry = button("player.retry", retryAll);
  readonly #check = Object.assign(
    button("check.check", () => this.model.check()),
    { className: "primary" },
  );
  readonly #stop = button("check.stop", () => this.model.stop());
  readonly #drafts: DraftList;

  constructor(private readonly model: Model) {
    this.editor = new Editor(model.state.draft.program, (text) => model.edit(text));
    this.#drafts = new DraftList(model);
    const formats = h("select", { name: "check.format", label: "check.format" });
    this.#problemForm = new ProblemForm(formats, FORMATS, (text) => model.chooseFormat(text), {
      list: this.#languages,
      button: this.#link,
    });
    this.#problemForm.node.append(this.#files, this.#badFormat);
    tell(this.#link, "check.copy-link.hint", "title");
    this.#languages.onchange = () => model.choose(this.#languages.value as LanguageId);
    this.#thorough.onchange = () => model.set({ thorough: this.#thorough.checked });
    this.#switch.onclick = () => model.choose(suggested(model.state.draft) ?? model.state.draft.language);
    const open = openButton((files) => model.openFiles(files), true);
    const words = [h("span", { say: "check.thorough" }), " ", h("span", { class: "hint", say: "check.thorough-hint" })];
    const thorough = h("label", { class: "row" }, this.#thorough, h("span", {}, ...words));
    this.node = h(
      "div",
      { class: "card form" },
      h("div", { class: "row" }, h("h2", { say: "check.program" }), this.#example, ...open),
      this.#problemForm.node,
      this.editor.node,
      h("p", { class: "hint keys", id: "check-keys", say: "check.keys" }),
      h("div", { class: "notice replaced" }, this.#notice, this.#undo),
      h("div", { class: "notice suggestion" }, this.#suggestion, this.#switch),
      this.#panel,
      h("div", { class: "notice bare" }, this.#problem, this.#retry),
      h("div", { class: "row actions" }, this.#check, this.#stop, thorough),
      this.#drafts.node,
    );
  }

  /** With no `before`, it draws everything. */
  render(state: State, before?: State): void {
    const { draft, replaced, opening, refusal } = state;
    const focused = this.node.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
    const language = LANGUAGES[draft.language];
    if (draft.program !== before?.draft.program) this.editor.show(draft.program);
    if (draft.language !== before?.draft.language) this.editor.highlight(language.highlighting());
    const marks = marksOf(state);
    if (!before || !same(marks, marksOf(before))) this.editor.mark(marks);
    const hint = state.hints !== before?.hints && marks.find(({ severity }) => severity === "hint");
    if (hint) this.editor.reveal(hint.line);
    if (draft !== before?.draft) {
      this.#languages.value = draft.language;
      this.#thorough.checked = draft.thorough;
      const panel = isPythonAsC(draft) ? undefined : language.panel?.(draft.format);
      if (!panel?.parentNode) this.#panel.replaceChildren(panel ?? "");
      this.#suggest(suggested(draft));
    }
    this.#renderProblem(state);

    const waiting = opening?.status === "pending";
    const failure = opening?.status === "failed" ? opening.error : undefined;
    const name = namesOf(opening?.question ?? []);
    tell(this.#notice, waiting ? { key: "check.opening", args: { name } } : (replaced?.notice ?? null));
    this.#undo.hidden = waiting || !replaced;
    tell(this.#problem, refusal ?? (failure ? explain(failure) : null));
    const failures = [failure, state.doubtful?.status === "failed" && state.doubtful.error];
    this.#retry.hidden = failures.every((error) => !error || error instanceof InputError);
    this.#stop.hidden = !isRunning(state);
    this.#drafts.render(state, before);

    if (before && refusal && refusal !== before.refusal && !state.doubtful) {
      if (this.#switch.hidden) this.editor.goTo();
      else this.#switch.focus();
    } else if (focused && (!focused.isConnected || focused.closest("[hidden]"))) {
      this.#check.focus({ preventScroll: true });
    }
  }

  #renderProblem(state: State): void {
    const { draft, doubtful } = state;
    const format = formatOf(state);
    this.#problemForm.render(format);
    this.#link.ariaDisabled = String(Boolean(doubtful));
    // The example brings its own problem, which must not take the place of settings that a teacher has sent.
    this.#example.hidden = Boolean(draft.program.trim()) || isVariant(format) || Boolean(doubtful);
    const files = filesOf(format);
    tell(this.#files, files ? { key: "check.files-or-streams", args: files } : null);
    const failed = doubtful?.status === "failed";
    const reading = doubtful ? { key: "check.reading-format", args: { format } } : null;
    this.#badFormat.className = failed ? "problem" : "hint";
    tell(this.#badFormat, failed ? explain(doubtful.error) : reading);
  }

  #suggest(language: LanguageId | undefined): void {
    const name = language && LANGUAGES[language].name;
    const words = (key: string) => (name ? { key, args: { name } } : `${key}.other`);
    tell(this.#suggestion, language ? words("check.looks-like") : null);
    tell(this.#switch, words("check.switch"));
    this.#switch.hidden = !language;
  }
}

/** It names even the usual problem, since whoever opens it may have a draft for another. */
function linkTo(format: string): string {
  return new URL(hashOf({ view: "check", format }), location.href).href;
}

function marksOf(state: State): Mark[] {
  const [answer, warning] = currentAnswers(state);
  const question = answer && hintsQuestion(state);
  const hinted = (question && answerTo(question, state.hints)?.lines) ?? [];
  const hints = hinted.map((line): Mark => ({ line, severity: "hint", text: say("check.look.mark") }));
  return [...(answer?.diagnostics ?? lineOf(answer?.report, "error")), ...lineOf(warning, "warning"), ...hints];
}

function lineOf(report: CheckReport | null | undefined, severity: Mark["severity"]): Mark[] {
  if (!report?.line) return [];
  return [{ line: report.line, severity, text: report.detail || report.findings.map((each) => say(each)).join(" ") }];
}
