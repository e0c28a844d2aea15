"""Tracing C and C++ with this computer's compiler. Set CC and CXX to try another."""

import platform
import random
import shutil
import sys

import pytest

from blockfall.check.checker import conduct
from blockfall.check.run import Limits
from blockfall.check.source_files import File, Source
from blockfall.problems import format_named
from blockfall.replay import local
from blockfall.replay.c import decode, trace_c
from blockfall.replay.c.symbols import Symbols
from blockfall.replay.jobs import Job
from blockfall.replay.trace import MOST_EVENTS

pytestmark = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64") or not shutil.which("g++"),
    reason="tracing needs a compiler on x86-64 Linux",
)


def traces(source, *inputs, format="ccf"):
    with local.runner(format_named(format), 1) as run:
        return conduct(trace_c(source, inputs, Limits()), run)


def line_of(source, mark):
    return next(number for number, line in enumerate(source.lines, 1) if line.endswith(f"// {mark}"))


def accesses(trace, source, mark):
    return [event for event in trace.events if event.kind != "line" and event.line == line_of(source, mark)]


def values(trace, source, mark):
    return [(event.kind, event.value) for event in accesses(trace, source, mark)]


def variables(trace, source, mark, kind="line"):
    """What is in sight at each such event of the marked line."""
    found = []
    for at, event in enumerate(trace.events):
        if (event.kind, event.line) == (kind, line_of(source, mark)):
            now = {name: text for change in trace.changes if change.at <= at for name, text in change.variables.items()}
            found.append({name: text for name, text in now.items() if text is not None})
    return found


C = Source(
    "c",
    """#pragma GCC optimize("O3")
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int board[15][10], mmap, link, y1, read, write, open;
int down(int depth) {
    int twice = 2 * depth;
    if (depth) down(depth - 1);
    return twice; // returning
}
int main() {
    int n, unset, i;
    scanf("%d %d", &n, &board[2][3]); // scanned
    char small[3] = {0}; // declared
    short varying[n + 1];
    long long *heap = malloc(1 << 20);
    board[1][n] = -5; // global
    board[1][n] |= 4; // both
    small[n] = -2, varying[n] = -300, heap[n] = -7; // sizes
    memcpy(board[4], board[2], sizeof board[2]); // copied
    for (i = 0; i < 3; i++) mmap = i + 1, link = board[i][3]; // rounds
    for (i = 0; ; i++) { // loop
        if (i == 1) // test
            break; // break
        y1 = i; // rest
    }
    down(1); // called
    printf("%d\\n", board[4][3] + small[n] + varying[n]);
}
""",
)


@pytest.fixture(scope="module")
def c_traces():
    return traces(C, "1 9", "2 8\n", "1 9")


def test_accesses_have_their_values_and_the_output_is_unchanged(c_traces):
    trace = c_traces[0]
    assert (trace.run.output, trace.run.fault, trace.cut) == ("-293\n", None, False)
    assert values(trace, C, "global") == [("write", -5)]
    assert values(trace, C, "both") == [("read", -5), ("write", -1)]
    assert {("write", -2), ("write", -300), ("write", -7)} <= set(values(trace, C, "sizes"))


def test_what_the_library_stores_is_a_write_without_a_site(c_traces):
    (scanned,), (copied,) = (accesses(c_traces[0], C, mark) for mark in ("scanned", "copied"))
    assert (scanned.value, scanned.site, copied.value, copied.site) == (9, 0, 9, 0)
    assert copied.place - scanned.place == 2 * 10 * 4


def test_places_are_the_same_in_every_run_and_real_distances_apart(c_traces):
    first, second, again = c_traces
    assert first.events == again.events
    one, two = ([e.place for e in accesses(each, C, "sizes") if e.kind == "write"] for each in (first, second))
    assert [b - a for a, b in zip(one, two, strict=True)][::2] == [1, 8]


def test_every_line_that_runs_is_an_event(c_traces):
    lines = [event.line for event in c_traces[0].events if event.kind == "line"]
    expected = [line_of(C, mark) for mark in ("loop", "test", "rest", "loop", "test", "break", "called")]
    assert lines[lines.index(expected[0]) :][:7] == expected
    assert lines.count(line_of(C, "rounds")) == 4


def test_variables_are_those_in_sight_and_up_to_date(c_traces):
    trace = c_traces[0]
    (before,), (after,) = variables(trace, C, "scanned"), variables(trace, C, "declared")
    assert (before["n"], after["n"], after["unset"]) == ("?", "1", "?")
    assert not {"board", "small", "heap"} & after.keys()
    seen = [(each["i"], each["mmap"]) for each in variables(trace, C, "rounds", "read")]
    assert list(dict.fromkeys(each for each in seen if int(each[1]) == int(each[0]) + 1)) == [
        ("0", "1"),
        ("1", "2"),
        ("2", "3"),
    ]
    returning = variables(trace, C, "returning")
    assert [(each["depth"], each["twice"], "n" in each) for each in returning] == [("0", "0", False), ("1", "2", False)]


CPP = Source.joined(
    "cpp",
    [
        File(
            "game.h",
            """#include <vector>
struct Game {
    std::vector<std::vector<int>> rows;
    int depth;
    Game() : rows(15, std::vector<int>(10)), depth(0) {}
    void paint(int column);
};""",
        ),
        File(
            "game.cpp",
            """#include "game.h"
void Game::paint(int column) {
    depth = 14;
    rows[depth][column] = 1; // painted
}""",
        ),
        File(
            "main.cpp",
            """#include <algorithm>
#include <memory>
#include <string>
#include "game.h"
struct Point { int x, y; };
int main() {
    static auto shared = std::make_shared<int>(1);
    Game game;
    game.paint(2);
    long ones = std::count(game.rows[14].begin(), game.rows[14].begin() + 3, 1); // counted
    game.rows[0][2] = 0;
    game.rows[0] = game.rows[14]; // assigned
    std::string word = "ab";
    std::vector<std::pair<int, bool>> pairs;
    pairs.emplace_back(1, true);
    Point point = {3, -4};
    char letter = 'x';
    auto add = [&](int more) {
        return point.x + more; // added
    };
    return add(ones) - 4; // last
}""",
        ),
    ],
)


def test_classes_and_containers_in_several_files():
    (trace,) = traces(CPP, "")
    assert trace.run.fault is None
    painted = accesses(trace, CPP, "painted")[-1]
    assert (painted.kind, painted.value) == ("write", 1)
    row = [
        (e.place - painted.place, e.value) for e in accesses(trace, CPP, "counted") if abs(e.place - painted.place) < 40
    ]
    assert row == [(-8, 0), (-4, 0), (0, 1)]
    assert values(trace, CPP, "assigned") == [("write", 1)]
    assert variables(trace, CPP, "painted") == [{"depth": "14", "column": "2"}]
    expected = {"word": '"ab"', "pairs": "[(1, true)]", "point": "{x: 3, y: -4}", "letter": "'x'", "ones": "1"}
    assert expected.items() <= variables(trace, CPP, "last")[0].items()
    assert [change.variables["pairs"] for change in trace.changes if change.variables.get("pairs")][-1] == "[(1, true)]"
    assert {"more": "1", "point": "{x: 3, y: -4}"}.items() <= variables(trace, CPP, "added")[0].items()


ENDINGS = Source(
    "c",
    """#include <stdio.h>
#include <stdlib.h>
struct { int board[3], after; } all;
int deep(int n) { int room[4000]; room[n % 2] = n; return deep(n + 1) + room[0]; }
int main() {
    int how, *nowhere = 0;
    scanf("%d", &how);
    all.after = 7;
    for (int i = 2; i < 4; i++) all.after += all.board[i]; // astray
    if (how == 1) nowhere[3] = 1; // null
    if (how == 2) how = all.board[how << 27]; // far
    if (how == 3) abort(); // abort
    if (how == 4) all.board[1] = 5, exit(0); // exit
    if (how == 5) deep(0);
    while (how == 6); // endless
    while (how == 7) all.board[0]++;
}
""",
)


def test_a_trace_survives_every_ending():
    usual, null, far, aborted, exited, deep, *endless = traces(ENDINGS, *"01234567")
    stray = accesses(usual, ENDINGS, "astray")
    assert any((a.site, a.place + 4, 7) == (b.site, b.place, b.value) for a in stray for b in stray)
    for trace, mark, kind in (null, "null", "write"), (far, "far", "read"), (aborted, "abort", "line"):
        last = trace.events[-1]
        assert (trace.run.fault, last.kind, last.line, last.value) == (
            "runtime-error",
            kind,
            line_of(ENDINGS, mark),
            None,
        )
    assert (exited.run.fault, values(exited, ENDINGS, "exit")[-1]) == (None, ("write", 5))
    assert (deep.run.fault, deep.events[-1].line, deep.cut) == ("runtime-error", 4, False)
    assert [(trace.cut, len(trace.events)) for trace in endless] == [(True, MOST_EVENTS)] * 2


def test_a_program_that_uses_the_problems_files():
    source = Source(
        "c",
        """#include <stdio.h>
int cells[2];
int main(int count, char **words) {
    fscanf(fopen("tetris.data", "r"), "%d", cells); // scanned
    fprintf(fopen("tetris.final", "w"), "%d", cells[0]);
}
""",
    )
    (trace,) = traces(source, "6", format="nthu-ds")
    assert (trace.run.output, values(trace, source, "scanned")) == ("6", [("write", 6)])


def test_a_program_that_does_not_compile_is_refused_as_in_a_check():
    (trace,) = traces(Source("c", "int main() {\n    oops\n}\n"), "")
    assert (trace.run.fault, trace.run.line, trace.events) == ("compile-error", 2, [])


def test_a_compiler_without_the_hooks_gives_the_plain_run(tmp_path, monkeypatch):
    compiler = tmp_path / "cc"
    compiler.write_text('#!/bin/sh\ncase "$*" in *-fsanitize*) exit 1;; esac\nexec gcc "$@"\n')
    compiler.chmod(0o755)
    monkeypatch.setenv("CC", str(compiler))
    (trace,) = traces(C, "1 9")
    assert (trace.run.output, trace.events, list(trace.changes)) == ("-293\n", [], [])


def test_damaged_debugging_information_only_makes_the_trace_poorer():
    with local.runner(format_named("ccf"), 1) as run:
        (done,) = run(Job(C, ["1 9"], Limits(), traced=True))
    rng, start = random.Random(1), len(done.symbols) * 2 // 3
    for _ in range(60):
        damaged = bytearray(done.symbols)
        for _ in range(30):
            damaged[rng.randrange(start, len(damaged))] = rng.randrange(256)
        trace = decode(done, Symbols(bytes(damaged), C.lines))
        assert ("write", -5) in values(trace, C, "global")
        assert all(change.at <= len(trace.events) for change in trace.changes)


def test_a_copy_into_reused_memory_is_a_write_but_freeing_is_none():
    source = Source(
        "c",
        """#include <stdlib.h>
#include <string.h>
int row[10] = {0, 0, 0, 0, 0, 1};
int main() {
    int *old = malloc(40), *other = malloc(40), *new;
    for (int i = 0; i < 10; i++) old[i] = 2, other[i] = 1;
    free(old); // freed
    new = malloc(40), memcpy(new, row, 40), free(other); // copied
    return new[5] - 1;
}
""",
    )
    (trace,) = traces(source, "")
    assert (values(trace, source, "freed"), values(trace, source, "copied")) == ([], [("write", 1)])
