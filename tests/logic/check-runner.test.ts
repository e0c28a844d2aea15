import assert from "node:assert/strict";
import { test } from "node:test";
import { SharedRunner } from "../../web/page/check/shared-runner";
import { later, seeded, turn } from "./helpers";

/** A runner whose every call waits for the test. A run's output is the build that it was made with. */
function slowRunner(grace) {
  const [calls, log] = [[], []];
  let holds: string | undefined;
  const slow = (name, signal, finish) => {
    assert.deepEqual(
      calls.filter((call) => !call.signal.aborted),
      [],
      "one call at a time",
    );
    const { promise, resolve } = later();
    calls.push({ signal, finish: () => resolve(signal.aborted ? undefined : finish()) });
    log.push(name);
    return promise;
  };
  const preparing =
    (kind) =>
    (source, { signal }) => {
      holds = undefined;
      return slow(`${kind} ${source}`, signal, () => {
        if (source === "bad") return { run: { fault: "compile-error" } };
        holds = `${kind} ${source}`;
      });
    };
  const runner = {
    prepare: preparing("plain"),
    prepareTraced: preparing("traced"),
    prepareWarnings: async (...given) => !(await preparing("guarded")(...given)),
    run: (_, signal) => slow("run", signal, () => [{ output: holds }]),
  };
  const shared = new SharedRunner(runner, grace);
  const start = (purpose, ...builds) => {
    const control = new AbortController();
    const work = { abort: () => control.abort(), builds, answers: [], ended: false };
    shared
      .use(purpose, { signal: control.signal, onProgress() {} }, async (session) => {
        for (const [kind, source] of builds.map((build) => build.split(" "))) {
          const [run] = await session.run({ kind, source }, {});
          work.answers.push(run.output ?? run.fault);
        }
      })
      .then(
        () => (work.ended = "done"),
        (error) => (work.ended = error.name),
      );
    return work;
  };
  const finish = async (count = Number.POSITIVE_INFINITY) => {
    for (let done = 0; done < count && calls.length; done++) {
      calls.shift().finish();
      await turn();
    }
  };
  return { start, finish, calls, log };
}

const pause = () => new Promise((resume) => setTimeout(resume, 2));

test("a build is prepared once, and a refusal is answered with its run", async () => {
  const { start, finish, log } = slowRunner();
  const hints = start("hints", "plain a", "plain a", "traced a", "plain bad", "traced a");
  await finish();
  assert.deepEqual(hints.answers, ["plain a", "plain a", "traced a", "compile-error", "traced a"]);
  assert.deepEqual(log, ["plain a", "run", "run", "traced a", "run", "plain bad", "traced a", "run"]);
});

test("a replay waits for one call only, and the second pass and the hints go on after it", async () => {
  const { start, finish, log } = slowRunner();
  const [warnings, hints] = [start("warnings", "guarded a", "guarded a"), start("hints", "traced a")];
  await finish(1);
  const replay = start("replay", "traced a", "traced a");
  await finish(4);
  assert.deepEqual([replay.ended, warnings.ended, hints.ended], ["done", false, false]);
  await finish();
  assert.deepEqual([warnings.ended, hints.ended], ["done", "done"]);
  assert.equal(log.join(), "guarded a,run,traced a,run,run,guarded a,run,traced a,run");
});

test("an aborted run is let finish within the grace, and is stopped after it", async () => {
  for (const grace of [60_000, 0]) {
    const { start, finish, calls } = slowRunner(grace);
    const hints = start("hints", "plain a");
    await finish(1);
    const [{ signal }] = calls;
    hints.abort();
    const verdict = start("verdict", "plain b");
    await pause();
    assert.deepEqual([signal.aborted, calls.length], grace ? [false, 1] : [true, 2]);
    await finish();
    assert.deepEqual([hints.ended, hints.answers, verdict.answers], ["AbortError", [], ["plain b"]]);
  }
});

test("however work starts and is aborted, each run is of its own build, and all work ends", async () => {
  for (let seed = 1; seed <= 30; seed++) {
    const random = seeded(seed);
    const pick = (items) => items[random(items.length)];
    const { start, finish } = slowRunner(pick([0, 60_000]));
    const build = () => `${pick(["plain", "traced", "guarded"])} ${pick(["a", "b"])}`;
    const works = [];
    for (let step = 0; step < 40; step++) {
      const action = random(8);
      if (action < 2) works.push(start(pick(["verdict", "replay", "warnings", "hints"]), build(), build(), build()));
      else if (action > 2) await finish(1);
      else {
        pick(works)?.abort();
        await pause();
      }
    }
    await finish();
    for (const { builds, answers, ended } of works) {
      assert.match(String(ended), /done|AbortError/);
      assert.deepEqual(answers, ended === "done" ? builds : builds.slice(0, answers.length));
    }
  }
});
