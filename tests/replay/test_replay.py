"""What a replay shows and says, on small Python programs whose every look is known."""

import subprocess
import sys

import pytest

from blockfall.check.run import Limits, Run
from blockfall.check.source_files import File, Source
from blockfall.errors import InputError
from blockfall.messages import Message
from blockfall.problems.ccf.examples import ccf_input
from tests.check.programs import solution
from tests.replay.claims import false_claims
from tests.replay.replaying import notes, replayed, sentence

READ = """\
b = [list(map(int, input().split())) for _ in range(15)]
p = [list(map(int, input().split())) for _ in range(4)]
x = int(input()) - 1
cells = [(r, c + x) for r in range(4) for c in range(4) if p[r][c]]
"""
FALL = "while all(r + d < 14 and not b[r + d + 1][c] for r, c in cells):"
PAINT = "for r, c in cells: b[r + d][c] = 1"
PRINT = "for row in b: print(*row)"
SQUARE = "..../.##./.##./...."
EMPTY = ccf_input("..........", SQUARE, 2)
LEDGE = ccf_input("..#....... .......... .......... ..........", SQUARE, 2)
"""The square falls in columns 3 and 4, and (12, 3) stops it."""
BESIDE = ccf_input(".#........ .......... .......... ..........", SQUARE, 2)


def program(fall=FALL, paint=PAINT, output=PRINT, before="d = 0"):
    """Its lines 6, 7, 8 and 9 are the test, the move, the painting and the printing."""
    return f"{READ}{before}\n{fall}\n    d += 1\n{paint}\n{output}\n"


def test_a_step_is_one_row_of_the_fall():
    made = replayed(program(), LEDGE)
    *fall, paint = steps = [frame["traced"] for frame in made.frames]
    assert [step["looks"] for step in fall[:8]] == [[(d + 2, 2), (d + 2, 3), (d + 3, 2), (d + 3, 3)] for d in range(8)]
    assert fall[8]["looks"] == [(10, 2), (10, 3), (11, 2)] and len(fall) == 9
    assert [frame["box"][0] for frame in made.frames] == [*range(9), 8]
    assert (paint["lines"], paint["paints"]) == ([8], [(9, 2), (9, 3), (10, 2), (10, 3)])
    assert {line for step in steps for line in step["lines"]} == {6, 7, 8}
    assert ("d", "3", True) in fall[3]["variables"] and ("x", "1", False) in fall[3]["variables"]
    assert sentence(made, 8) == "The program looks at (11, 3), (11, 4), (12, 3), and finds (12, 3) filled."
    assert (made.fact, made.steps["program"]["opens"], notes(made)) == (None, 0, [])


def test_a_single_look_has_the_variables_of_that_moment():
    parts = replayed(program(), LEDGE).frames[2]["traced"]["parts"]
    values = [{name: text for name, text, _ in part["variables"]} for part in parts]
    looks = [[(int(each["r"]) + int(each["d"]) + 1, int(each["c"]))] for each in values]
    assert looks == [part["looks"] for part in parts] and len(parts) == 4
    assert Message(**parts[0]["message"]).say() == "Line 6 looks at (5,\xa03), and finds it empty."


PARTINGS = {
    "(12, 3) is filled and stops the block, but no line looked at it.": (
        program("while all(r + d < 14 and (c == 2 or not b[r + d + 1][c]) for r, c in cells):"),
        LEDGE,
        8,
    ),
    "(12, 3) is filled and stops the block. Line 6 looks at it, yet the program puts its block 4 rows lower.": (
        program("while all(r + d < 14 and b[r + d + 1][c] != 2 for r, c in cells):"),
        LEDGE,
        8,
    ),
    "Line 6 tries to look at (16, 3), beneath the floor, and that fails.": (
        program("while all(not b[r + d + 1][c] for r, c in cells):"),
        EMPTY,
        12,
    ),
    "The floor stops the block here, but line 6 looks at (16, 3), beneath the floor, and finds it empty.": (
        program(FALL.replace("14", "15"), output=PRINT.replace("b:", "b[:15]:"), before="d = 0; b.append([0] * 10)"),
        EMPTY,
        12,
    ),
    "Line 6 finds (12, 2) filled, which is not in the block's way. The program then puts its block 4 rows too high.": (
        program("while d < 12 and not any(b[d + 3][x + c] for c in range(4)):"),
        BESIDE,
        8,
    ),
    "The program puts its block 1 row too high, where nothing stops it.": (
        program(FALL.replace("14", "13")),
        EMPTY,
        12,
    ),
    "The program puts its block 1 column too far right.": (program(paint=PAINT.replace("[c]", "[c + 1]")), LEDGE, 9),
    "Line 8 empties (12, 3), which was filled in the input.": (
        program(paint="for k in range(16): b[d + k // 4][x + k % 4] = p[k // 4][k % 4]"),
        LEDGE,
        9,
    ),
    "The program ends with no block added to the board.": (program(paint="pass"), LEDGE, 9),
    "The program paints the block in the right place, but what it prints is not the expected output.": (
        program(output="for row in b: print(row)"),
        LEDGE,
        10,
    ),
    "The program crashes at line 8.": (program(paint="print(1 // (d - 8))"), LEDGE, 9),
}


@pytest.mark.parametrize("fact", PARTINGS)
def test_it_opens_where_the_two_part(fact):
    source, text, step = PARTINGS[fact]
    made = replayed(source, text)
    assert (sentence(made), made.steps["program"]["opens"]) == (fact, step)
    assert false_claims(made) == []


def test_the_check_of_claims_can_fail():
    source, text, step = PARTINGS[next(iter(PARTINGS))]
    made = replayed(source, text)
    made.frames[step]["traced"]["looks"].append((11, 2))
    made.frames[-1]["traced"]["painted"].pop()
    assert false_claims(made) == ["the last picture is the output", "fact.unseen in step 8"]


def test_a_cell_that_was_seen_in_an_untraced_way_is_not_called_unseen():
    hidden = "d = 0; from operator import getitem"
    fall = "while d < 12 and not b[d + 3][3] and not getitem(b[d + 1], 2):"
    assert sentence(replayed(program(fall, before=hidden), LEDGE)) == (
        "(12, 3) is filled and stops the block, but the program puts its block 2 rows lower."
    )


def test_a_negative_index_is_drawn_where_it_went():
    made = replayed(program("while d < 12 and not b[d + 3][x - 2]:"), EMPTY)
    assert made.frames[0]["traced"]["looks"] == [(3, 9)]


def test_an_endless_loop_is_cut_and_says_so():
    made = replayed(program(FALL + " pass\nif 1:"), LEDGE)
    assert made.steps["program"]["found"] and notes(made) == ["steps", "cut"] and len(made.frames) < 50
    assert sentence(made) == "The program is still running where the trace ends."
    assert false_claims(made) == []


def test_no_except_keeps_a_cut_program_going():
    assert notes(replayed("while True:\n    try:\n        while True: x = 1\n    except: pass\n"))[-1] == "cut"


def test_the_memory_of_the_caller_does_not_count_against_the_program():
    limits = Limits(megabytes=64)
    held = b"x" * (2 * limits.megabytes * 2**20)
    made = replayed("import time\ntime.sleep(0.3)\nprint(1)\n", limits=limits)
    del held
    assert made.trace.run == Run("1\n")


def test_without_a_board_there_are_still_lines_and_variables():
    source = "rows = [input().count('1') for _ in range(15)]\nn = 0\nfor i in range(2):\n    n += 5\n"
    made = replayed(source)
    assert not made.steps["program"]["found"] and notes(made) == ["no-board"]
    assert [frame["traced"]["lines"] for frame in made.frames[:-1]] == [[1], [2], [3], [4], [3], [4], [3]]
    assert ("n", "10", True) in made.frames[5]["traced"]["variables"]
    assert false_claims(made) == []


def test_the_text_of_the_input_is_not_taken_for_the_board():
    assert not replayed(solution("ccf_bits.py")).steps["program"]["found"]


@pytest.mark.parametrize("turn", ["b.reverse()", "b = b[::-1]"])
def test_a_board_that_is_turned_over_and_back_is_drawn_the_right_way_up(turn):
    upside_down = program(FALL.replace("b[r + d + 1]", "b[13 - r - d]"), PAINT.replace("r + d", "14 - r - d"))
    made = replayed(upside_down.replace("d = 0", f"d = 0; {turn}").replace(PRINT, f"{turn}\n{PRINT}"), LEDGE)
    plain = replayed(program(), LEDGE)
    for marks in ("looks", "paints", "erases"):
        assert [each["traced"][marks] for each in made.frames] == [each["traced"][marks] for each in plain.frames]


def test_a_board_that_is_rearranged_in_place_is_not_drawn():
    turn = "for k in range(75): b[k // 5][k % 5], b[k // 5][9 - k % 5] = b[k // 5][9 - k % 5], b[k // 5][k % 5]"
    mirrored = program(before=f"d = 0\n{turn}", output=f"{turn}\n{PRINT}").replace("][c]", "][9 - c]")
    made = replayed(mirrored.replace("p[r][9 - c]", "p[r][c]"), LEDGE)
    assert sentence(made, -1).endswith("is right.") and not made.steps["program"]["found"]


def test_a_program_with_no_statement_runs_no_line():
    assert [frame["traced"]["lines"] for frame in replayed("# nothing\n").frames] == [[]]


def test_a_board_that_is_not_the_output_is_not_drawn():
    made = replayed(program(output="for row in b: print(*row[::-1])"), LEDGE)
    assert not made.steps["program"]["found"] and notes(made) == ["self-check"]


def test_another_problem_gets_lines_and_variables():
    made = replayed("n = int(input())\nprint(n // 0)\n", format="nthu")
    assert (notes(made), sentence(made)) == (["other-problem"], "The program crashes at line 2.")


def test_a_program_that_answers_in_a_file():
    made = replayed("size = open('tetris.data').readline()\nopen('tetris.final', 'w').write('01')\n", format="nthu-ds")
    assert made.output == "01" and len(made.frames) == 3


@pytest.mark.parametrize("size", [(5, 4), (6, 4), (8, 6), (30, 20)])
def test_a_board_of_any_size(size):
    height, width = size
    source = program().replace("range(15)", f"range({height})").replace("< 14", f"< {height - 1}")
    made = replayed(source, format=f"ccf:height={height},width={width}")
    assert made.steps["program"]["found"] and false_claims(made) == []
    assert sentence(made, -1).endswith("Its output is right.")


def test_a_program_of_several_files():
    rule = File("rule.py", f"def depth(b, cells):\n    d = 0\n    {FALL}\n        d += 1\n    return d\n")
    main = File("main.py", f"import rule\n{READ}d = rule.depth(b, cells)\n{PAINT}\n{PRINT}\n")
    made = replayed(Source.joined("python", [rule, main]), LEDGE)
    assert made.frames[1]["traced"]["lines"] == [4, 5] and sentence(made, -1).endswith("right.")


def test_it_says_when_the_traced_run_differs_from_the_checked_one():
    assert notes(replayed(program(), LEDGE, checked=Run("other"))) == ["differs"]
    assert notes(replayed(program(), LEDGE, checked=Run(replayed(program(), LEDGE).output))) == []


def test_a_program_that_cannot_be_built_is_refused():
    with pytest.raises(InputError, match="cannot be built"):
        replayed("print(\n")


UNCHANGED = """\
from collections import defaultdict, deque
from dataclasses import dataclass
import sys
@dataclass
class Point:
    row: int
    cells: list[int]
class Loud(list):
    def __repr__(self): print("repr"); return "Loud"
loud, point, table, queue = Loud([1, 2, 3, 4]), Point(1, [5, 6, 7, 8]), defaultdict(list), deque([1, 2, 3, 4])
b = [[1, 2, 3, 4], [5, 6, 7, 8]]
b[0][1:3] = [9]; del b[1][0]; b += [[0] * 4]; b[0], b[1] = b[1], b[0]; table[3].append(4); point.cells += [9]
first, *rest = b[0]
text, seen = "abcdef", {(1, 2), (3, 4)}
try: b[7][0]
except IndexError as error: print(error)
try: one, two = b[0]
except ValueError as error: print(str(error)[:25])
print(b, first, rest, type(b) is list, max(b[0], b[1]), max(b[0]), sum(b, []), list(reversed(text)), "-".join(text))
print(text.find("c", 1), text.count("d"), 6 in b[0], b[0] == [6, 7, 8], seen & {(1, 2)}, seen.isdisjoint([(3, 4)]))
print(dict(table), table.get(9), point, queue.popleft(), [*zip(*b)], sorted(text, reverse=True), f"{b[0][-1]=}")
def min(*any): return "own"
print(min(b), __name__, sys.stdin.buffer.readline(), list(map(str, b[0])), list(enumerate(b[0], 1)), loud[0])
sys.stdout.buffer.write(b"")
sys.exit()
"""


def test_the_traced_program_does_what_the_plain_one_does():
    made = replayed(UNCHANGED)
    plain = subprocess.run([sys.executable, "-c", UNCHANGED], input=made.test.text, capture_output=True, text=True)
    assert (made.trace.run.fault, made.output) == (None, plain.stdout) and plain.stdout.count("\n") == 6
