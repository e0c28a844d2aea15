// The programming languages of the Check view. A new one is one more entry in `LANGUAGES`.
import { python } from "@codemirror/lang-python";
import type { Extension } from "@codemirror/state";
import type { Message } from "../../core";
import { C, CPP } from "../../cpp/languages";
import { pythonRunner } from "../../runner/python/runner";
import type { Runner } from "../../runner/run";

export interface ProgrammingLanguage {
  /** The option's value, which is also stored. */
  id: string;
  /** A name that is the same in every language, or a message. */
  name: string | Message;
  /** File names that settle the matter. */
  files: RegExp;
  /** How sure it is that the text is in this language: 0 for no sign of it. The highest wins. */
  likeness(text: string): number;
  highlighting(): Extension;
  /** Without one, the student is offered pasting the output. */
  runner?: Runner;
  /** Shown beneath the editor while the language is chosen. `command` gives the CLI's check of a file. */
  panel?(command: (file: string) => string): HTMLElement;
}

const PYTHON: ProgrammingLanguage = {
  id: "python",
  name: "Python",
  files: /\.pyw?$/i,
  likeness: (text) => (/^[ \t]*(def \w+\(.*:|for .+ in .+:|import [\w, ]+|from \w+ import .+)$/m.test(text) ? 2 : 0),
  highlighting: python,
  runner: pythonRunner(),
};

const OTHER: ProgrammingLanguage = {
  id: "other",
  name: { key: "check.other-language" },
  files: /\.(java|js|ts|go|rs|cs|kt|rb|pas)$/i,
  likeness(text) {
    if (/\bstatic\s+void\s+[mM]ain\b|^import java\.|^package main\b|^fn main\b/m.test(text)) return 9;
    return /\)[ \t]*\{[ \t]*$|^[ \t]*\};[ \t]*$/m.test(text) ? 1 : 0;
  },
  highlighting: () => [],
};

/** The first is the default. For a file's name, the first that matches wins. */
export const LANGUAGES: [ProgrammingLanguage, ...ProgrammingLanguage[]] = [PYTHON, CPP, C, OTHER];

/** The `current` language stays unless another is more likely. */
export function guess(current: ProgrammingLanguage, text: string, fileName = ""): ProgrammingLanguage {
  const named = LANGUAGES.find((language) => language.files.test(fileName));
  const start = text.slice(0, 20_000);
  return (
    named ?? LANGUAGES.reduce((best, each) => (each.likeness(start) > best.likeness(start) ? each : best), current)
  );
}
