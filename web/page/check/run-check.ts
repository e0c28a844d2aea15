// Python chooses the inputs and judges the outputs; a runner runs the program; this carries them between the two.
import type { CheckReport } from "../../engine/bridge";
import { engine } from "../../engine/client";
import type { Asking } from "../../lib/query";
import { LANGUAGES } from "./languages";
import type { Build, Session } from "./shared-runner";
import type { Answer, ProgramQuestion, Question } from "./state";

export async function answer(question: Question, asking: Asking): Promise<Answer> {
  const { signal } = asking;
  if ("output" in question) {
    const { format, input, output } = question;
    return { report: await engine.call("check.compare", { format, text: input, output }, { signal }) };
  }
  const { program: source, language, format } = question;
  const program = { source, language, format };
  const { shared } = LANGUAGES[language];
  const header = language === "python" ? null : await engine.call("check.header", program, { signal });
  if (header || !shared) return { report: header ?? undefined, next: !shared || header?.test ? "paste" : undefined };

  return shared.use("verdict", asking, async (session) => {
    const build = await buildOf(source, language, "plain", asking);
    let refusal = await session.prepare(build);
    // An error must quote the student's own text.
    if (refusal && build.source !== source) refusal = (await session.prepare({ ...build, source })) ?? refusal;
    if (refusal) {
      const { run, diagnostics } = refusal;
      return { report: await engine.call("check.not_built", { run, ...program }, { signal }), diagnostics };
    }
    const report = await runSuite(session, build, question, asking);
    return { report: report ?? undefined, next: shared.runner.prepareWarnings && "warnings" };
  });
}

/** The second pass. If it fails, the verdict stands. */
export async function findWarning(question: ProgramQuestion, asking: Asking): Promise<CheckReport | null> {
  const search = async (session: Session) => {
    const build = await buildOf(question.program, question.language, "guarded", asking);
    return (await session.prepare(build)) ? null : runSuite(session, build, question, asking);
  };
  try {
    return (await LANGUAGES[question.language].shared?.use("warnings", asking, search)) ?? null;
  } catch (error) {
    if (!asking.signal.aborted) console.warn("Blockfall: the second pass failed", error);
    return null;
  }
}

export const handInputs = (format: string, { signal }: Asking) => engine.call("check.by_hand", { format }, { signal });

export async function spellFormat(format: string, asking: Asking): Promise<string> {
  await handInputs(format, asking); // refuses a problem that has no checker
  return engine.call("watch.spec", { format }, { signal: asking.signal });
}

/** Has a problem's inputs made ahead of a check, a few at a time so that nothing waits for it. */
export async function makeInputs(format: string, { signal }: Asking): Promise<void> {
  while (await engine.call("check.warm", { format })) signal.throwIfAborted();
}

async function buildOf(source: string, language: string, kind: Build["kind"], { signal }: Asking): Promise<Build> {
  return {
    source: language === "cpp" ? await engine.call("check.to_build", { source, language }, { signal }) : source,
    kind,
  };
}

async function runSuite(
  session: Session,
  build: Build,
  { format, thorough, language, program: source }: ProgramQuestion,
  asking: Asking,
): Promise<CheckReport | null> {
  const { signal, onProgress } = asking;
  const warnings = build.kind === "guarded";
  const handle = engine.newHandle();
  try {
    const asked = { handle, format, thorough, warnings, source, language, rebuilds: true };
    let turn = await engine.call("check.start", asked, { signal });
    while (turn.batch) {
      const { inputs, stage, done, total, limits, files, program } = turn.batch;
      onProgress({ stage: warnings ? "progress.bounds" : `progress.check-${stage}`, done, total });
      const runs = await session.run(program ? await buildOf(program, language, "plain", asking) : build, {
        inputs,
        limits,
        files,
      });
      turn = await engine.call("check.resume", { handle, runs }, { signal });
    }
    return turn.report;
  } finally {
    engine.release(handle);
  }
}
