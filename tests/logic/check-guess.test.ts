import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { edited, suggested, toDraft, withFile } from "../../web/page/check/draft";
import { guess } from "../../web/page/check/guess";

const C = "#include <stdio.h>\nint main(void) { return 0; }";
const TEXTS = [
  [C, "c"],
  ["main()\n{\n  print(1);\n}", "c"],
  ["#include <stdio.h>\n/*\nfor x in y:\n*/\nint main()\n{\n}", "c"],
  ["#include <stdio.h>\nbool full;\nint main() { return 0; }", "cpp"],
  ["#include <stdio.h>\n#include <stdbool.h>\nbool full; // std::\nint main() { return 0; }", "c"],
  ["#include <stdio.h>\nstruct Cell { int r; };\nCell cells[4];\nint main() {}", "cpp"],
  ["#include <stdio.h>\ntypedef struct Cell { int r; } Cell;\nCell cells[4];\nint main() {}", "c"],
  ["#include<cstdio>\nint main()\n{\n}", "cpp"],
  ["#include <vector>\nclass Board {\n public:\n  int count;\n};", "cpp"],
  ["print(input())", "python"],
  ["a = [input().split() for _ in range(15)]\nwhile a:  # fall\n    a.pop()", "python"],
  ["n = 15;\nwhile n:\n    n -= 1;", "python"],
  ['# include "the floor"\n#include <stdio.h>\nx = 1', "python"],
  ['"""\n#include <stdio.h>\nint main() {\n}\n"""\nprint(f"({1}) {2}")', "python"],
  ["package main\nfunc main() {\n}", "other"],
];

test("a program's language is told from its text", () => {
  for (const [text, language] of TEXTS) assert.deepEqual(guess(text), { language, sure: true }, text);
});

test("each solution's text says what its name says", () => {
  for (const folder of [
    "tests/check/solutions",
    ...["ccf", "nthu"].map((name) => `pyengine/blockfall/problems/${name}/solutions`),
  ]) {
    const names = readdirSync(folder).filter((name) => /\.(py|c|cpp|java)$/.test(name));
    assert.ok(names.length);
    for (const name of names) {
      assert.deepEqual(guess(readFileSync(`${folder}/${name}`, "utf8")), guess("", name), name);
    }
  }
});

test("text with no sign of C does not stay C", () => {
  const draft = edited(toDraft({}), C);
  assert.deepEqual([draft.language, edited(draft, "").language, edited(draft, "x").language], ["c", "c", "python"]);
});

test("a file's name holds through small edits", () => {
  const draft = withFile(toDraft({}), C.replaceAll("\n", "\r\n"), "Main.CPP");
  assert.deepEqual([draft.program, edited(draft, `${C}\n// more`).language], [C, "cpp"]);
});

test("a chosen language stays, and another is only suggested", () => {
  const chosen = toDraft({ language: "cpp", chosen: true });
  const drafts = [edited(chosen, C), edited(chosen, "print(1)"), withFile(chosen, "x", "a.py"), edited(chosen, "int")];
  assert.deepEqual(
    drafts.map((draft) => [draft.language, suggested(draft)]),
    [undefined, "python", "python", undefined].map((language) => ["cpp", language]),
  );
});
