// The programming languages of the Check view. guess.ts tells them apart.
import { cpp } from "@codemirror/lang-cpp";
import { python } from "@codemirror/lang-python";
import type { Extension } from "@codemirror/state";
import { compilerPanel, cRunner } from "../../runners/cpp/runner";
import { pythonRunner } from "../../runners/python/runner";
import type { LanguageId } from "./guess";
import { cliCommand } from "./problems";
import { SharedRunner } from "./shared-runner";

/** In milliseconds: about what it costs to start Python again. */
const PYTHON_GRACE = 1500;

interface ProgrammingLanguage {
  /** The same in every language. Without one it is "Another language". */
  name?: string;
  highlighting(): Extension;
  /** Without one, the student is offered pasting the output. */
  shared?: SharedRunner;
  /** Shown beneath the editor while the language is chosen. */
  panel?(format: string): HTMLElement;
}

function compiled(id: "c" | "cpp", name: string): ProgrammingLanguage {
  const panel = (format: string) => compilerPanel(cliCommand(format, `main.${id}`));
  return { name, highlighting: cpp, shared: new SharedRunner(cRunner(id)), panel };
}

export const LANGUAGES: Record<LanguageId, ProgrammingLanguage> = {
  python: { name: "Python", highlighting: python, shared: new SharedRunner(pythonRunner(), PYTHON_GRACE) },
  cpp: compiled("cpp", "C++"),
  c: compiled("c", "C"),
  other: { highlighting: () => [] },
};
