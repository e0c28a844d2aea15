// What follows from the state for the hints and the replay.
import type { CheckReport, ProgramRun } from "../../engine/bridge";
import type { Message } from "../../lib/messages";
import { answerTo } from "../../lib/query";
import { ownInputOf } from "./draft";
import type { Checked, HintsQuestion, ReplayQuestion, State } from "./state";

export type ReplayedInput = Pick<ReplayQuestion, "text" | "checked">;

interface InputChoice extends ReplayedInput {
  id: string;
  name: Message | string;
}

export const OWN = "own";

/** The program of the result, if it has been run. */
export function checkedProgram({ result }: State): Checked | undefined {
  if (result?.status !== "done" || !("program" in result.question)) return undefined;
  const { program: source, language, format } = result.question;
  const verdict = result.value.report?.verdict;
  return verdict && verdict !== "compile-error" && language !== "other" ? { source, language, format } : undefined;
}

function failure({ result }: State): CheckReport | undefined {
  const report = result?.status === "done" ? result.value.report : undefined;
  return report?.verdict === "accepted" ? undefined : report;
}

function runOf({ got: output, verdict }: CheckReport): ProgramRun {
  return verdict === "accepted" || verdict === "wrong-answer" ? { output } : { output, fault: verdict };
}

/** There are none for a failure that the verdict or the second pass has explained. */
export function hintsQuestion(state: State): HintsQuestion | undefined {
  const [checked, text] = [checkedProgram(state), failure(state)?.test?.input];
  const explained = state.warning?.status === "done" && state.warning.value?.explains;
  return checked && text && !explained && !failure(state)?.no_hints ? { ...checked, text } : undefined;
}

/** The first is the one to open with. */
export function inputChoices(state: State): InputChoice[] {
  const { warning, named, draft } = state;
  const reported = (id: string, report?: CheckReport | null): InputChoice[] =>
    report?.test ? [{ id, name: `check.replay.input.${id}`, text: report.test.input }] : [];
  const failed = failure(state);
  const [sample, ...others] = answerTo(draft.format, named) ?? [];
  return [
    ...reported("failing", failed).map((choice) => ({ ...choice, checked: failed && runOf(failed) })),
    { id: "sample", name: sample?.name ?? "check.replay.input.first", text: null },
    ...reported("warning", warning?.status === "done" ? warning.value : undefined),
    { id: OWN, name: "check.replay.input.own", text: ownInputOf(draft) },
    ...others.map(({ name, text }, index) => ({ id: String(index), name, text })),
  ];
}

/** Whether the student has typed in their own input since it was replayed. */
export function isRetyped({ choice, replay, draft }: State): boolean {
  return choice === OWN && replay !== undefined && replay.question.text !== ownInputOf(draft);
}
