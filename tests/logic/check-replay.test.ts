import assert from "node:assert/strict";
import { test } from "node:test";
import { retryAll } from "../../web/lib/failure";
import { ownInputOf } from "../../web/page/check/draft";
import { inputChoices, isRetyped, OWN } from "../../web/page/check/replay-state";
import { isRunning, standing } from "../../web/page/check/state";
import { browser } from "./check-browser";
import { seeded, turn } from "./helpers";

/** A program's verdict is its first word. */
function reportOf({ program = "wrong-answer" }) {
  const [verdict] = program.split(" ");
  const failed = verdict !== "accepted" && verdict !== "compile-error";
  return failed ? { verdict, test: { input: `fails ${program}` } } : { verdict };
}

async function checked(program) {
  const { open, jobs } = browser({}, reportOf);
  const tab = open();
  const live = (name) => jobs.filter((job) => job.name === name && !job.signal.aborted);
  const end = async (name, how = "finish") => {
    jobs.splice(jobs.indexOf(live(name)[0]), 1)[0][how]();
    await turn();
  };
  tab.edit(program);
  tab.check();
  await end("answer");
  return { tab, open, jobs, live, end };
}

test("hints follow a failure, and a replay is offered for any program that ran", async () => {
  const asked = {};
  for (const verdict of ["accepted", "compile-error", "time-limit"]) {
    const { tab, live } = await checked(verdict);
    tab.replay.open();
    const replays = live("makeReplay").map(({ question }) => question.text);
    asked[verdict] = [live("findHints").map(({ question }) => question.text), replays];
  }
  assert.deepEqual(asked, {
    accepted: [[], [null]],
    "compile-error": [[], []],
    "time-limit": [["fails time-limit"], ["fails time-limit"]],
  });
});

test("a pasted output has no hints and no replay", async () => {
  const { tab, jobs, end } = await checked("accepted");
  tab.pasteOutput("0");
  tab.compare();
  await end("answer");
  tab.replay.open();
  assert.deepEqual([jobs, tab.state.choice], [[], undefined]);
});

test("hints that fail leave the verdict, and those that an edit cut short go on when it is undone", async () => {
  const { tab, live, end } = await checked("wrong-answer");
  const { result } = tab.state;
  await end("findHints", "fail");
  assert.deepEqual([tab.state.result, tab.state.hints.status], [result, "failed"]);
  retryAll();
  tab.edit("wrong-answer too");
  assert.deepEqual(live("findHints"), []);
  tab.edit("wrong-answer");
  assert.equal(live("findHints").length, 1);
  tab.stop();
  for (const program of ["wrong-answer too", "wrong-answer"]) tab.edit(program);
  assert.deepEqual([live("findHints"), tab.state.hints.status], [[], "cancelled"]);
});

test("a double tap makes one replay and saves one file", async () => {
  const { tab, jobs, end } = await checked("accepted");
  for (const [act, name] of [
    ["open", "makeReplay"],
    ["save", "saveReplay"],
  ]) {
    tab.replay[act]();
    tab.replay[act]();
    assert.equal(jobs.length, 1);
    await end(name);
  }
});

test("one's own input starts as a copy, and outlasts other inputs, another problem and a reload", async () => {
  const { tab, open, live, end } = await checked("accepted");
  tab.replay.open();
  await end("makeReplay");
  tab.replay.open(OWN);
  assert.equal(live("makeReplay")[0].question.text, "sample");
  await end("makeReplay");
  tab.replay.setOwnInput("mine");
  tab.replay.save();
  assert.deepEqual([isRetyped(tab.state), live("saveReplay")], [true, []]);
  tab.replay.open("0");
  await end("makeReplay");
  assert.equal(tab.state.replay.value.input, "example");
  tab.replay.open(OWN);
  assert.equal(live("makeReplay")[0].question.text, "mine");
  for (const format of ["nthu", "ccf"]) tab.set({ format });
  const { draft, replay } = open(tab.session).state;
  assert.deepEqual([ownInputOf(draft), replay], ["mine", undefined]);
});

test("after any actions, the hints and the replay are of the result's program, and nothing else runs", async () => {
  const seen = new Set();
  for (let seed = 1; seed <= 100; seed++) {
    const random = seeded(seed);
    const pick = (items) => items[random(items.length)];
    const { tab, jobs } = await checked("wrong-answer");
    const settle = (how) => () => jobs.splice(random(jobs.length), 1)[0]?.[how]();
    const actions = {
      edit: () => tab.edit(pick(["accepted", "wrong-answer", "wrong-answer", "compile-error"])),
      choose: () => tab.choose(pick(["python", "python", "c"])),
      problem: () => tab.chooseFormat(pick(["ccf", "ccf", "nthu", "nonsense"])),
      check: () => tab.check(),
      stop: () => tab.stop(),
      replay: () => tab.replay.open(),
      input: () => tab.replay.open(pick(inputChoices(tab.state)).id),
      type: () => tab.replay.setOwnInput(pick(["a", "b"])),
      close: () => tab.replay.close(),
      save: () => tab.replay.save(),
      finish: settle("finish"),
      fail: settle("fail"),
      retry: retryAll,
    };
    const names = [...Object.keys(actions), "check", "replay", "replay", ...Array(8).fill("finish")];
    const log = [];
    for (let step = 0; step < 60; step++) {
      log.push(pick(names));
      actions[log.at(-1)]();
      await turn();
      const { state } = tab;
      const where = `seed ${seed}, after ${log.join(", ")}`;
      for (const name of ["hints", "replay"]) {
        if (!state[name]) continue;
        const { question, value, status } = state[name];
        const { program, language, format } = state.result.value.report.about;
        const about = value?.about ?? question;
        assert.deepEqual([about.source, about.language, about.format], [program, language, format], where);
        seen.add(`${name} ${standing(state)} ${status}`);
      }
      if (state.saving) assert.equal(state.saving.question, state.replay.value, where);
      const running = jobs.filter(({ signal }) => !signal.aborted).map(({ name }) => name);
      assert.equal(running.includes("makeReplay"), state.replay?.status === "pending", where);
      if (standing(state) === "old") assert.deepEqual([running, isRunning(state)], [[], false], where);
    }
    tab.close();
  }
  const kinds = ["current pending", "current done", "current failed", "current cancelled", "old done", "old cancelled"];
  assert.deepEqual([...seen].sort(), kinds.flatMap((kind) => [`hints ${kind}`, `replay ${kind}`]).sort());
});
