// The box for the student's program.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { say } from "../../lib/messages";
import type { Diagnostic } from "../../runners/run";

export type Mark = Omit<Diagnostic, "severity"> & { severity?: Diagnostic["severity"] | "hint" };

export class Editor {
  readonly #words = new Compartment();
  readonly #highlighting = new Compartment();
  readonly #view: EditorView;

  constructor(text: string, onChange: (text: string) => void) {
    this.#view = new EditorView({
      doc: text,
      extensions: [
        lintGutter(),
        lineNumbers(),
        history(),
        bracketMatching(),
        indentOnInput(),
        indentUnit.of("    "),
        syntaxHighlighting(classHighlighter),
        keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
        this.#words.of(words()),
        this.#highlighting.of([]),
        EditorView.clipboardInputFilter.of(withoutWrapping),
        // The view opens a dropped file, whatever its encoding.
        EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
      ],
    });
  }

  get node(): HTMLElement {
    return this.#view.dom;
  }

  /** Undo brings back what was there. */
  show(insert: string): void {
    if (insert === this.#view.state.doc.toString()) return;
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    const annotations = isolateHistory.of("full");
    this.#view.dispatch({ changes, annotations, selection: { anchor: 0 }, effects: EditorView.scrollIntoView(0) });
  }

  highlight(extension: Extension): void {
    this.#view.dispatch({ effects: this.#highlighting.reconfigure(extension) });
  }

  retranslate(): void {
    this.#view.dispatch({ effects: this.#words.reconfigure(words()) });
  }

  mark(diagnostics: Mark[]): void {
    const marks = diagnostics.map(({ line, column, text, severity = "error" }) => {
      const { start, to } = this.#line(line, column);
      return { from: start, to, severity, message: text, markClass: severity === "hint" ? "cm-hinted" : undefined };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  /** Scrolls the editor, but not the page, unless the line is in sight or the student is at work there. */
  reveal(line: number): void {
    const { scrollDOM: box, hasFocus } = this.#view;
    const { top, bottom } = this.#view.lineBlockAt(this.#line(line).start);
    const inSight = top >= box.scrollTop && bottom <= box.scrollTop + box.clientHeight;
    if (!inSight && !hasFocus) box.scrollTop = top - box.clientHeight / 2;
  }

  /** With no line, just takes the focus. */
  goTo(line?: number): void {
    if (line) {
      const anchor = this.#line(line).start;
      this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    }
    this.#view.focus();
  }

  /** From the column, or from the first word, to the end of a line. */
  #line(number: number, column?: number): { start: number; to: number } {
    const { doc } = this.#view.state;
    const { from, to, text } = doc.line(Math.max(1, Math.min(number, doc.lines)));
    const offset = column ? Math.min(column, text.length) - 1 : text.search(/\S/);
    return { start: from + Math.max(0, offset), to };
  }
}

/** Blogs and chats hand code over in a Markdown fence, and indented with no-break spaces. */
function withoutWrapping(pasted: string): string {
  return (/^\s*```.*\r?\n([\s\S]*\n)```\s*$/.exec(pasted)?.[1] ?? pasted).replaceAll("\xa0", " ");
}

function words(): Extension {
  const attributes = { "aria-label": say("check.program"), "aria-describedby": "check-keys", tabindex: "0" };
  return [
    placeholder(`${say("check.program-hint")} ${say("check.files.several")}`),
    EditorView.contentAttributes.of(attributes),
  ];
}
