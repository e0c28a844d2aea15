"""Where to look, found with real runs. In these programs `// here` or `# here` marks the lines of the mistake."""

import shutil

import pytest

from blockfall.check.checker import conduct
from blockfall.check.program import attempt
from blockfall.check.run import Limits, Run
from blockfall.check.source_files import File, Source
from blockfall.check.suite import suite
from blockfall.replay.hints import Hints, find_hints
from blockfall.replay.hints.evidence import read_trees
from blockfall.replay.hints.roles import column_lines, statements
from blockfall.replay.hints.trials import Trial, trials_of
from blockfall.replay.jobs import Done, Job, run_all
from blockfall.replay.local import runner
from tests.check.programs import SOLUTIONS
from tests.replay.test_hints_shared import assert_true

needs_gcc = pytest.mark.skipif(not shutil.which("g++"), reason="there is no C++ compiler")

PYTHON = """\
board = [list(map(int, input().split())) for _ in range(15)]
pattern = [list(map(int, input().split())) for _ in range(4)]
left = int(input()) - 1

def fits(top):
    for r in range(4):
        for c in range(4):
            if pattern[r][c] and (top + r > 14 or board[top + r][left + c]):
                return False
    return True

top = 0
while fits(top + 1):
    top += 1
for r in range(4):
    for c in range(4):
        if pattern[r][c]:
            board[top + r][left + c] = 1
for row in board:
    print(*row)
"""
PAINT = "if {}:\n            board[top + r][left + c] = {}"

C = """\
#include <stdio.h>
int board[20][10], low[4], read, y1;
int main() {
    int pattern[4][4], i, j, fall = 99;
    for (i = 0; i < 150; i++) scanf("%d", &board[i / 10][i % 10]);
    for (i = 0; i < 16; i++) scanf("%d", &pattern[i / 4][i % 4]);
    scanf("%d", &read);
    for (j = 0; j < 4; j++) {
        y1 = -1;
        for (i = 0; i < 4; i++)
            if (pattern[i][j]) y1 = i;
        if (y1 < 0) continue;
        for (i = 4; i < 15; i++)
            if (board[i][read - 1 + j]) break;
        if (i - y1 - 1 < fall) fall = i - y1 - 1;
    }
    for (i = 0; i < 16; i++)
        board[fall + i / 4][read - 1 + i % 4] |= pattern[i / 4][i % 4];
    for (i = 0; i < 150; i++)
        printf("%d%c", board[i / 10][i % 10], i % 10 < 9 ? ' ' : '\\n');
    return 0;
}
"""

# Much that an edit must not break: macros, constants, templates, lambdas, references, labels and unsynced streams.
HEADER = """\
#pragma once
#include <vector>
#define rep(i, n) for (int i = 0; i < (n); i++)
const int H = 15, W = 10;
template <class T> T twice(T &x) { return x + x; }
struct Cell { int r, c; bool operator<(const Cell &o) const { return r < o.r; } };
class Game {
 public:
  std::vector<std::vector<bool>> grid;
  std::vector<Cell> cells;
  static int one() { return 1; }
  Game() : grid(H, std::vector<bool>(W)), top(0) {}
  bool fits(int down) const;
  int top;
};
"""
GAME = """\
#include "game.h"
bool Game::fits(int down) const {
  for (const auto &cell : cells)
    if (cell.r + down >= H || grid[cell.r + down][cell.c]) return false;
  return true;
}
"""
MAIN = """\
#include <iostream>
#include <algorithm>
#include <string>
#include "game.h"
using namespace std;
typedef long long ll;
void bump(int &x) { x++; }
signed main() {
  ios::sync_with_stdio(false); cin.tie(0);
  Game game;
  const int box = 4;
  static int spare[box * box] = {1, 2};
  char mark; ll wide = 0; short narrow = 1;
  rep(r, H) rep(c, W) { cin >> mark; game.grid[r][c] = mark == '1'; }
  rep(r, box) rep(c, box) {
    cin >> mark;
    switch (mark) { case '0' + 1: game.cells.push_back({r, c}); break; default: break; }
  }
  int left; cin >> left;
  int &alias = left;
  wide = max(wide, wide + 1) + min(narrow, narrow) + twice(spare[1]);
  for_each(game.cells.begin(), game.cells.end(), [=](Cell &cell) { cell.c += alias - Game::one(); });
again:
  if (game.fits(game.top + 1)) { bump(game.top); goto again; }
  for (auto [r, c] : game.cells) game.grid[r + game.top][c] = true;
  int r = 0;
  do {
    string line = "";
    rep(c, W) line += game.grid[r][c] ? "1 " : "0 ";
    cout << line << endl;
  } while (++r < H);
}
"""
SEVERAL = Source.joined("cpp", [File("main.cpp", MAIN), File("game.cpp", GAME), File("game.h", HEADER)])


def changed(text, old, new):
    assert text.count(old) == 1
    return text.replace(old, new)


def hints_for(source, format="ccf"):
    """The hints, and whether the unchanged program got wrong each input that it was given for them."""
    inputs, verdicts = suite(format), {}
    with runner(inputs.format) as run:
        tests = {test.text: test for test in map(inputs.__getitem__, range(700))}

        def noted(job):
            answers = run(job)
            if job.source == source and not job.traced:
                for text, done in zip(job.inputs, answers, strict=False):
                    verdicts.setdefault(text, attempt(tests[text], done.run).verdict != "accepted")
            return answers

        failing = next(tests[text] for text in tests if noted(Job(source, [text], Limits(0.25))) and verdicts[text])
        verdicts.clear()
        return conduct(find_hints(source, inputs, failing), noted), verdicts


def assert_found(source, format="ccf", among=1):
    hints, verdicts = hints_for(source, format)
    marked = {number for number, line in enumerate(source.lines, 1) if line.endswith(" here")}
    assert marked & {*hints.lines[:among]}
    assert len({*hints.lines}) == len(hints.lines) <= 3
    if hints.shared and format == "ccf":
        tried = hints.shared[0].args["tried"]  # the runner may have answered for a few more
        assert_true(hints.shared, dict([*verdicts.items()][:tried]))
    return hints


@pytest.mark.parametrize(
    ("old", "new", "trait"),
    [
        ("(top + r > 14 or board[top + r][left + c]):", "board[top + r][left + c]:  # here", "floor-alone"),
        (PAINT.format("pattern[r][c]", "1"), PAINT.format("top + r < 15", "pattern[r][c]  # here"), "cell-in-box"),
        ("while fits(top + 1):", "while top < 11 and fits(top + 1):  # here", "box-past-floor"),
    ],
)
def test_a_python_mistake_is_found_and_what_is_said_of_its_inputs_is_true(old, new, trait):
    hints = assert_found(Source("python", changed(PYTHON, old, new)))
    assert hints.shared[0].args["trait"] == f"hints.trait.{trait}"


def test_a_wrong_idea_that_no_edit_mends_still_gets_the_search():
    scan = "top = 14\nwhile not fits(top):  # here\n    top -= 1  # here"
    hints = assert_found(
        Source("python", changed(PYTHON, "top = 0\nwhile fits(top + 1):\n    top += 1", scan)), among=3
    )
    assert hints.shared[0].args["trait"] == "hints.trait.room-beneath"


def test_a_block_in_the_wrong_columns_gets_the_line_that_computes_them():
    trimmed = "given = int(input())\nleft = given - min(row.index(1) for row in pattern if 1 in row)  # here"
    source = changed(PYTHON, "left = int(input()) - 1", trimmed)
    assert_found(Source("python", source), among=3)
    assert column_lines(statements(read_trees(Source("python", source)))) == [4]


def test_python_in_two_files_that_reads_its_own_way():
    rules, _, rest = PYTHON.partition("top = 0\n")
    rules = "import os\nlines = iter(os.read(0, 9999).decode().splitlines())\ninput = lambda: next(lines)\n" + rules
    rules = changed(rules, "int(input()) - 1", "int(input())  # 列 here")
    files = [File("main.py", f"from rules import *\ntop = 0\n{rest}exit()\n"), File("rules.py", rules)]
    assert_found(Source.joined("python", files))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("int(input()) - 1", 'int(input("Column: ")) - 1  # here'),
        ("print(*row)", "print(row)  # here"),
        ("    top += 1", "    top += 1\n    print(top)  # here"),
    ],
)
def test_a_failure_of_layout_points_at_the_printing(old, new):
    assert_found(Source("python", changed(PYTHON, old, new)))


@needs_gcc
def test_a_missing_test_in_c_is_found_though_globals_have_the_names_of_the_library():
    text = changed(C, "        if (y1 < 0) continue;\n", "")
    text = changed(text, "fall = i - y1 - 1;", "fall = i - y1 - 1;  // here")
    assert_found(Source("c", text), among=3)


@needs_gcc
def test_a_slip_in_one_of_several_cpp_files_is_found_with_one_build_of_the_edits():
    text = changed(SEVERAL.text, "down >= H ||", "down >= H - 1 ||")
    source = Source("cpp", changed(text, "return false;", "return false;  // here"))
    inputs, built = suite(), set()
    with runner(inputs.format) as run:
        hints = conduct(find_hints(source, inputs, inputs[0]), lambda job: built.add(job.source) or run(job))
    assert source.lines[hints.lines[0] - 1].endswith("here")
    (edited,) = built - {source}
    assert edited.files[0].text.startswith(MAIN[: MAIN.index("using")].rstrip())


@pytest.mark.parametrize("name", ["ccf_bits.py", "kickstart_grid.py", "nthu_ds_grid.py"])
def test_with_no_edit_switched_on_a_program_does_as_before(name):
    inputs = suite({"c": "ccf", "k": "kickstart", "n": "nthu-ds"}[name[0]])
    source, tests = Source("python", (SOLUTIONS / name).read_text(encoding="utf-8")), [inputs[1], inputs[5]]
    trials = trials_of(source, read_trees(source), inputs.format)
    with runner(inputs.format) as run:
        outputs = conduct(trials.run([Trial((), test) for test in tests], 20_000), run)
        plain = conduct(run_all(Job(source, [test.text for test in tests], Limits())), run)
    assert outputs == [done.run.output for done in plain]
    assert len(trials.edits) > 100


def test_edits_that_do_not_build_are_given_up():
    source, built = Source("c", C), set()
    trials = trials_of(source, read_trees(source), suite().format)

    def refuse(job):
        built.add(job.source)
        return [Done(Run(fault="compile-error"))]

    assert conduct(trials.run([Trial((), suite()[0])], 1000), refuse) == []
    assert 1 < len(built) <= 3


def test_a_program_that_cannot_be_built_or_does_not_fail_gets_no_hints():
    inputs = suite()
    with runner(inputs.format) as run:
        assert conduct(find_hints(Source("python", "def f(:\n"), inputs, inputs[0]), run) == Hints()
        assert conduct(find_hints(Source("python", PYTHON), inputs, inputs[0]), run) == Hints()


@pytest.mark.parametrize("text", [MAIN, HEADER, C])
def test_any_part_of_a_c_program_can_be_read(text):
    for end in range(0, len(text), 23):
        for part in (text[:end], text[end:], text[:end] + text[end + 7 :]):
            source = Source("cpp", part)
            trials = trials_of(source, read_trees(source), suite().format)
            assert all(0 < edit.line <= len(source.lines) for edit in trials.edits)
