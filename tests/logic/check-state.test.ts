import assert from "node:assert/strict";
import { test } from "node:test";
import { retryAll } from "../../web/lib/failure";
import { inputOf, outputOf } from "../../web/page/check/draft";
import { LANGUAGE_IDS } from "../../web/page/check/guess";
import { FORMATS } from "../../web/page/check/problems";
import { currentAnswers, formatOf, isRunning, standing } from "../../web/page/check/state";
import { browser } from "./check-browser";
import { seeded, turn } from "./helpers";

const programs = (model) => model.state.others.map(({ draft }) => draft.program);

test("the first release's draft opens, once", () => {
  const released = {
    "check.program": "int x;",
    "check.language": "c",
    "check.format": "nthu",
    "check.thorough": "true",
  };
  const { open, values } = browser(released);
  open(new Map(), true).close();
  assert.equal(values.get("check.program"), "int x;", "it stays until it has been stored anew");
  const tab = open();
  const { program, language, format, thorough } = tab.state.draft;
  assert.deepEqual([program, language, format, thorough], ["int x;", "c", "nthu", true]);
  tab.edit("int y;");
  assert.equal(open().state.draft.program, "int y;");
});

test("damaged storage gives what is left of it", () => {
  for (const drafts of ["3", '{"a":1}', '[null,7,{"draft":{"program":5,"format":"x","outputs":{"a":1}}}]']) {
    const { draft, others } = browser({ "check-drafts": drafts }).open().state;
    assert.deepEqual([draft.program, draft.format, draft.outputs, others], ["", FORMATS[0], {}, []]);
  }
});

test("typing and reloading make no more drafts, and push out no other tab's", () => {
  const { open } = browser();
  const closed = open();
  closed.edit("closed");
  closed.close();
  let tab = open();
  for (let count = 1; count < 200; count++) {
    tab.edit("x".repeat(100 * count));
    if (count % 10) continue;
    tab.close();
    tab = open(tab.session);
  }
  assert.deepEqual(programs(tab), ["closed"]);
});

test("a draft that is too large for the room left does not push out smaller ones", () => {
  const { open } = browser();
  for (const program of ["small", ...[..."abc"].map((letter) => letter.repeat(1e6))]) {
    const tab = open();
    tab.edit(program);
    tab.close();
  }
  assert.deepEqual(
    programs(open()).map((program) => program.slice(0, 5)),
    ["bbbbb", "small"],
  );
});

test("the editor's own undo brings back the problem and the language", () => {
  const tab = browser().open();
  tab.choose("cpp");
  tab.set({ format: "nthu" });
  tab.openExample();
  assert.deepEqual([tab.state.draft.language, tab.state.draft.format], ["python", "ccf"]);
  tab.edit("");
  assert.deepEqual([tab.state.draft.language, tab.state.draft.format], ["cpp", "nthu"]);
});

test("a file that comes late does not replace typing", async () => {
  const { open, jobs } = browser();
  const tab = open();
  tab.openFiles([{ name: "a.py", text: "file" }]);
  tab.edit("typed");
  jobs[0].finish();
  await turn();
  assert.equal(tab.state.draft.program, "typed");
});

test("after any actions, a result answers the screen or is old, and no draft is lost", async () => {
  const seen = new Set();
  for (let seed = 1; seed <= 200; seed++) await walk(seed, seen);
  const all = ["current done", "current pending", "current failed", "current cancelled", "old done", "old cancelled"];
  assert.deepEqual([...seen].sort(), [...all, "warning"].sort());
});

async function walk(seed, seen) {
  const random = seeded(seed);
  const pick = (items) => items[random(items.length)];
  const { open, jobs } = browser();
  const tabs = [open()];
  /** Programs that were replaced or left in a closed tab, and that nobody has gone on with. */
  const left = new Set();
  const log = [];
  let written = 0;
  const fresh = () => pick([`print(${++written})`, `int main() { return ${++written}; }`]);
  const edit = (tab, program) => {
    const { draft, replaced } = tab.state;
    tab.edit(program);
    assert.equal(tab.state.draft.program, program);
    if (draft.chosen && program !== replaced?.draft.program) assert.equal(tab.state.draft.language, draft.language);
    tab.earlier = draft.program;
  };
  const replacing = (tab, replace) => {
    left.add(tab.state.draft.program);
    replace();
  };
  const actions = {
    paste: (tab) => edit(tab, fresh()),
    type: (tab) => edit(tab, `${tab.state.draft.program} // ${++written}`),
    undo: (tab) => edit(tab, tab.earlier ?? ""),
    choose: (tab) => tab.choose(pick(LANGUAGE_IDS)),
    problem: (tab) => tab.set({ format: pick(FORMATS) }),
    thorough: (tab) => tab.set({ thorough: !tab.state.draft.thorough }),
    check: (tab) => tab.check(),
    stop: (tab) => tab.stop(),
    output: (tab) => tab.pasteOutput(`output ${++written}`),
    compare: (tab) => tab.compare(),
    next: (tab) => tab.nextInput(),
    example: (tab) => replacing(tab, () => tab.openExample()),
    other: (tab) => tab.state.others.length && replacing(tab, () => tab.openDraft(pick(tab.state.others).draft)),
    async file(tab) {
      const before = tab.state.draft;
      replacing(tab, () => tab.openFiles([{ name: pick(["a.py", "a.c"]), text: fresh() }]));
      jobs.pop().finish();
      await turn();
      if (random(2)) return;
      tab.undo();
      assert.deepEqual(tab.state.draft, before);
    },
    finish: () => jobs.splice(random(jobs.length), 1)[0]?.finish(),
    fail: () => jobs.splice(random(jobs.length), 1)[0]?.fail(),
    retry: retryAll,
    reload(tab) {
      tab.close();
      const reloaded = open(tab.session);
      assert.equal(JSON.stringify(reloaded.state.draft, sorted), JSON.stringify(tab.state.draft, sorted));
      tabs[tabs.indexOf(tab)] = reloaded;
    },
    newTab: () => tabs.push(open()),
    duplicate: (tab) => tabs.push(open(new Map(tab.session))),
    close(tab) {
      left.add(tab.state.draft.program);
      tab.close();
      tabs.splice(tabs.indexOf(tab), 1);
      if (!tabs.length) tabs.push(open());
    },
  };
  const names = [...Object.keys(actions), "check", "check", "finish", "finish", "finish"];
  for (let step = 0; step < 60; step++) {
    const [name, tab] = [pick(names), tabs.at(random(4) ? -1 : random(tabs.length))];
    const [drafts, held] = [new Map(tabs.map((each) => [each, each.state.draft])), tab.state.draft.program];
    log.push(name);
    try {
      await actions[name](tab);
      await turn();
      if (["paste", "type", "undo"].includes(name)) left.delete(held);
      for (const each of tabs) {
        if (each !== tab && drafts.has(each)) assert.equal(each.state.draft, drafts.get(each));
        const kept = new Set(["", each.state.draft.program, ...programs(each)]);
        for (const program of [...left, ...tabs.map(({ state }) => state.draft.program)])
          assert.ok(kept.has(program), program);
        assertResult(each.state, seen);
      }
    } catch (error) {
      throw new Error(`seed ${seed}, after ${log.join(", ")}`, { cause: error });
    }
  }
  for (const tab of tabs) tab.close();
}

const sorted = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);

function assertResult(state, seen) {
  const { draft, result } = state;
  const { program, language, format, thorough } = draft;
  const onScreen = [
    { program, language, format, thorough },
    { format, input: inputOf(draft), output: outputOf(draft) },
  ].map((question) => JSON.stringify(question));
  const [answer, warning] = currentAnswers(state);
  for (const report of [answer?.report, warning]) if (report) assert.equal(JSON.stringify(report.about), onScreen[0]);
  if (state.warning) assert.equal(state.warning.question, result.question);
  if (warning) seen.add("warning");
  if (!result) return;
  seen.add(`${standing(state)} ${result.status}`);
  const about = result.status === "done" ? result.value.report.about : result.question;
  assert.equal(standing(state), onScreen.includes(JSON.stringify(about)) ? "current" : "old");
  if (standing(state) === "old")
    assert.deepEqual([about.language, about.format, isRunning(state)], [language, format, false]);
}

test("settings are kept with the draft, and a result goes when they change", async () => {
  const { open, jobs } = browser();
  const tab = open();
  tab.edit("print(1)");
  tab.chooseFormat("CCF: width=8, height=12");
  tab.check();
  await turn();
  jobs.pop().finish();
  await turn();
  assert.equal(currentAnswers(tab.state)[0].report.about.format, "ccf:height=12,width=8");
  assert.equal(open().state.draft.format, "ccf:height=12,width=8");
  tab.chooseFormat("ccf:height=12");
  assert.equal(tab.state.result, undefined);
});

test("nothing is checked while a format is bad, and the draft does not take it", async () => {
  const tab = browser().open();
  tab.edit("print(1)");
  tab.check();
  tab.chooseFormat("ccf:height=3");
  await turn();
  tab.check();
  const { result, refusal, doubtful, draft } = tab.state;
  assert.deepEqual([result, refusal.key, doubtful.status], [undefined, "check.mend-format", "failed"]);
  assert.deepEqual([formatOf(tab.state), draft.format], ["ccf:height=3", "ccf"]);
  tab.chooseFormat("ｎｔｈｕ");
  await turn();
  assert.deepEqual([formatOf(tab.state), tab.state.doubtful], ["nthu", undefined]);
});

test("the inputs to run by hand are those of the settings on the screen", async () => {
  const { open, jobs } = browser();
  const tab = open();
  tab.set({ pasting: true });
  for (const format of ["ccf:width=5", "ccf:width=6"]) {
    tab.chooseFormat(format);
    await turn();
  }
  assert.equal(inputOf(tab.state.draft), "");
  for (const job of jobs.reverse()) job.finish();
  await turn();
  assert.equal(inputOf(tab.state.draft), "first ccf:width=6");
  tab.nextInput();
  assert.equal(inputOf(tab.state.draft), "second ccf:width=6");
});
