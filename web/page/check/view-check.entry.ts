// The Check view. Python chooses the inputs and judges the outputs; a runner runs the program; this joins them.
import words from "../../../pyengine/blockfall/locales/en/check.json";
import mistakes from "../../../pyengine/blockfall/locales/en/mistakes.json";
import { addWords, button, engine, h, type Message, provide, say, sheet } from "../../core";
import type { Diagnostic, Preparing, Runner } from "../../runner/run";
import { acceptDrops } from "../file-opener";
import type { MakeView, Page, PageView } from "../views";
import { ByHand } from "./by-hand";
import css from "./check.css";
import { conduct } from "./conduct";
import { Form } from "./form";
import type { Report } from "./report";
import { Result } from "./result";

addWords({ ...words, ...mistakes });

class CheckView implements PageView {
  readonly #form = new Form({
    check: () => this.#check(),
    stop: () => this.#stop(),
    edited: () => this.#noteChange(),
    format: () => {
      this.#noteChange();
      this.#byHand.refresh();
      this.#warm();
    },
  });
  readonly #byHand = new ByHand(
    () => this.#form.format,
    (report) => this.#compare(report),
  );
  readonly #result: Result;
  #work?: AbortController;
  #warming = false;
  /** What the check that is shown, or running, was of. */
  #checked?: { source: string; format: string };

  constructor(
    private readonly root: HTMLElement,
    page: Page,
  ) {
    this.#result = new Result(page, (line) => this.#form.editor.goTo(line));
    const steps = ["run", "shrink", "name"].map((step) => h("li", { say: `check.intro.${step}` }));
    this.#result.say("check.intro", h("ol", {}, ...steps), h("p", { class: "hint", say: "check.intro.private" }));
    root.append(this.#form.node, this.#result.node, this.#byHand.node);
    acceptDrops(root, (file) => this.#form.open(file));
  }

  show(): void {
    this.#warm();
    this.retranslate();
  }

  retranslate(): void {
    this.#form.editor.retranslate();
  }

  /** Has the inputs made while the student is still pasting, a few at a time so that nothing waits for it. */
  async #warm(): Promise<void> {
    if (this.#warming) return;
    this.#warming = true;
    let done: string | undefined;
    try {
      while (this.root.isConnected && !this.#work && done !== this.#form.format) {
        const { format } = this.#form;
        if (!(await engine.call<boolean>("check.warm", { format }))) done = format;
      }
    } catch {} // a check meets the same failure, and reports it
    this.#warming = false;
  }

  #check(): void {
    const { editor, language, format, thorough } = this.#form;
    const { runner } = language;
    const source = editor.text;
    if (runner && !source.trim()) {
      this.#form.complain("check.empty");
      editor.goTo();
      return;
    }
    editor.mark([]);
    this.#checked = { source, format };
    this.#begin(runner, async (preparing) => {
      const header = await engine.call<Report | null>("check.header", { source });
      preparing.signal.throwIfAborted();
      if (header || !runner) return this.#offerPasting(header);

      const refusal = await runner.prepare(source, preparing);
      preparing.signal.throwIfAborted();
      const report = refusal
        ? await engine.call<Report>("check.not_built", { run: refusal.run })
        : await conduct(runner, { format, thorough }, preparing);
      preparing.signal.throwIfAborted();
      if (!report) return;
      this.#result.show(report);
      this.#noteChange();
      this.#reveal();
      const marks = refusal?.diagnostics ?? marksOf(report, "error");
      if (editor.text === source) editor.mark(marks);

      if (refusal || !(await runner.prepareWarnings?.(source, preparing))) return;
      preparing.signal.throwIfAborted();
      const warning = await conduct(runner, { format, thorough, warnings: true }, preparing);
      if (!warning) return;
      this.#result.warn(warning);
      if (editor.text === source) editor.mark([...marks, ...marksOf(warning, "warning")]);
    });
  }

  #noteChange(): void {
    const { editor, format } = this.#form;
    const checked = this.#checked;
    this.#result.outdated = checked !== undefined && (checked.source !== editor.text || checked.format !== format);
  }

  #offerPasting(header: Report | null): void {
    const paste = Object.assign(
      button("check.paste-instead", () => this.#byHand.offer()),
      { className: "primary" },
    );
    if (header) this.#result.show(header, paste);
    else this.#result.say("check.cannot-run", h("p", { say: "check.cannot-run.why" }), h("div", {}, paste));
    this.#byHand.node.open = true;
    this.#reveal();
  }

  #compare(pending: Promise<Report>): void {
    this.#checked = undefined;
    this.#begin(undefined, async ({ signal }) => {
      const report = await pending;
      signal.throwIfAborted();
      const next = button("check.another-input", () => {
        this.#byHand.next();
        this.#byHand.offer();
      });
      this.#result.show(report, ...(report.verdict === "accepted" ? [next] : []));
      this.#reveal();
    });
  }

  /** Does one piece of work, in place of any other. */
  async #begin(runner: Runner | undefined, work: (preparing: Preparing) => Promise<void>): Promise<void> {
    this.#work?.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    signal.onabort = () => runner?.stop();
    const show = (message: Message | string, fraction?: number) => {
      if (!signal.aborted) this.#result.progress(message, fraction);
    };
    this.#form.running = true;
    this.#result.say("check.working");
    show("check.starting");
    try {
      await work({ signal, show });
    } catch (error) {
      if (signal.aborted) return;
      // A second pass that fails leaves the verdict standing.
      if (this.#result.hasVerdict) console.warn("Blockfall: the second pass failed", error);
      else this.#result.fail(error);
    }
    if (!signal.aborted) this.#end();
  }

  #stop(): void {
    this.#work?.abort();
    this.#end();
    if (!this.#result.hasVerdict) this.#result.say("check.stopped");
    this.#form.warm();
  }

  #end(): void {
    this.#work = undefined;
    this.#form.running = false;
    this.#result.endProgress();
    if (engine.phase === "ready") this.#warm();
  }

  /** On a narrow screen the result is beneath the editor. */
  #reveal(): void {
    const { top } = this.#result.node.getBoundingClientRect();
    const typing = this.#form.editor.node.contains(document.activeElement);
    if (!typing && (top < 0 || top > innerHeight / 2)) this.#result.node.scrollIntoView({ block: "start" });
  }
}

function marksOf({ line, detail, findings }: Report, severity: Diagnostic["severity"]): Diagnostic[] {
  return line ? [{ line, severity, text: detail || findings.map((finding) => say(finding)).join(" ") }] : [];
}

const make: MakeView = (root, page) => {
  document.adoptedStyleSheets.push(sheet(css));
  return new CheckView(root, page);
};

provide("view-check", make);
