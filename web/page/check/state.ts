// The Check view's state, and what follows from it.
import type { CheckReport, FoundHints, MadeReplay, NamedInput, ProgramRun } from "../../engine/bridge";
import type { Message } from "../../lib/messages";
import { answerTo, type Result } from "../../lib/query";
import { same } from "../../lib/store";
import type { Diagnostic } from "../../runners/run";
import { type Draft, inputOf, outputOf } from "./draft";
import type { LanguageId } from "./guess";
import { CHECKED } from "./problems";
import type { SavedDraft } from "./saved-drafts";

/** Each holds everything that its result depends on. */
export type ProgramQuestion = Pick<Draft, "program" | "language" | "format" | "thorough">;
export type OutputQuestion = { format: string; input: string; output: string };
export type Question = ProgramQuestion | OutputQuestion;

/** A program that has been run. */
export type Checked = { source: string; language: Exclude<LanguageId, "other">; format: string };
export type HintsQuestion = Checked & { text: string };
/** A `text` of null is the problem's sample. `checked` is what the program did with it in the check. */
export type ReplayQuestion = Checked & { text: string | null; checked?: ProgramRun };

export interface Answer {
  /** There is none for a language that cannot run here. */
  report?: CheckReport;
  /** The compiler's own, to mark in place of the report's line. */
  diagnostics?: Diagnostic[];
  /** What follows: the second pass, or pasting the output of a program that cannot run here. */
  next?: "warnings" | "paste";
}

/** What one file holds, or several joined. */
export interface Opened {
  text: string;
  language?: LanguageId;
}

export interface State {
  draft: Draft;
  others: SavedDraft[];
  /** The draft that a file, the example or another draft has just replaced, and what to say of that. */
  replaced?: { draft: Draft; notice: Message };
  opening?: Result<File[], Opened>;
  /** A format that was asked for and may be bad. Nothing is checked, for the draft's or any other, while it is here. */
  doubtful?: Result<string, string>;
  /** Those of a format with settings. */
  handInputs?: Result<string, string[]>;
  /** Why Check did not start. */
  refusal?: Message;
  result?: Result<Question, Answer>;
  /** The second pass. Its value is null if it found nothing. */
  warning?: Result<ProgramQuestion, CheckReport | null>;
  hints?: Result<HintsQuestion, FoundHints>;
  /** While the replay is open: the `id` of its input, or `OWN`. */
  choice?: string;
  replay?: Result<ReplayQuestion, MadeReplay>;
  /** The problem's own inputs, by format. The first is its sample. */
  named?: Result<string, NamedInput[]>;
  saving?: Result<MadeReplay, unknown>;
  /** Whether Check is the view on the screen. */
  visible: boolean;
}

/** The format on the screen. */
export const formatOf = ({ doubtful, draft }: State): string => doubtful?.question ?? draft.format;

/** The inputs to run a program on by hand, once they are known. */
export const handInputsOf = ({ draft, handInputs }: State): string[] | undefined =>
  CHECKED[draft.format]?.inputs ?? answerTo(draft.format, handInputs);

export function programQuestion({ program, language, format, thorough }: Draft): ProgramQuestion {
  return { program, language, format, thorough };
}

export function outputQuestion(draft: Draft): OutputQuestion {
  return { format: draft.format, input: inputOf(draft), output: outputOf(draft) };
}

/** An `old` result is of the same problem and language, so it helps in mending the program. A `foreign` one does not. */
export function standing({ draft, result, doubtful }: State): "current" | "old" | "foreign" {
  const question = result?.question;
  if (question && doubtful) return "foreign";
  if (!question || same(question, "program" in question ? programQuestion(draft) : outputQuestion(draft))) {
    return "current";
  }
  const related = "program" in question && question.language === draft.language && question.format === draft.format;
  return related ? "old" : "foreign";
}

/** The key of the sentence that says why the result is old, if it is. */
export function outdatedBy(state: State): string | null {
  const question = state.result?.question;
  if (standing(state) === "current") return null;
  return `check.outdated${question && "program" in question && question.program !== state.draft.program ? "" : ".thorough"}`;
}

export const isRunning = ({ result, warning, hints, replay }: State) =>
  [result, warning, hints, replay].some((each) => each?.status === "pending");

export const namesOf = (files: File[]) => files.map(({ name }) => name).join(", ");

/** The verdict and the warning of the program on the screen. */
export function currentAnswers({ draft, result, warning }: State): [Answer?, (CheckReport | null)?] {
  const question = programQuestion(draft);
  return [answerTo<Question, Answer>(question, result), answerTo(question, warning)];
}
