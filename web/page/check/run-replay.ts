// Python makes the replay and finds the hints; a runner runs the programs that it asks for; this carries the jobs.
import type { FoundHints, MadeReplay, ReplayTurn } from "../../engine/bridge";
import { engine } from "../../engine/client";
import type { Asking } from "../../lib/query";
import { LANGUAGES } from "./languages";
import type { HintsQuestion, ReplayQuestion } from "./state";

export function makeReplay(question: ReplayQuestion, asking: Asking): Promise<MadeReplay> {
  return doJobs("replay", question, asking, (handle) => engine.call("replay.start", { handle, ...question }, asking));
}

export function findHints(question: HintsQuestion, asking: Asking): Promise<FoundHints> {
  return doJobs("hints", question, asking, (handle) => engine.call("replay.hints", { handle, ...question }));
}

export const namedInputs = (format: string, { signal }: Asking) =>
  engine.call("programs.inputs", { format }, { signal });

async function doJobs<Purpose extends "replay" | "hints">(
  purpose: Purpose,
  { language }: ReplayQuestion | HintsQuestion,
  asking: Asking,
  start: (handle: string) => Promise<ReplayTurn>,
): Promise<NonNullable<ReplayTurn[Purpose]>> {
  const handle = engine.newHandle();
  const last = await LANGUAGES[language].shared
    ?.use(purpose, asking, async (session) => {
      let turn = await start(handle);
      while (turn.job) {
        const { source, traced, ...batch } = turn.job;
        const runs = await session.run({ source, kind: traced ? "traced" : "plain" }, batch);
        // With no signal: aborting a slow step would restart Python, and lose the work that is waiting its turn.
        turn = await engine.call("replay.resume", { handle, runs });
      }
      return turn;
    })
    .finally(() => engine.release(handle));
  const made = last?.[purpose];
  if (!made) throw new Error(`no ${purpose} for ${language}`);
  return made;
}
