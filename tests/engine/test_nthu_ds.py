"""Reading the input of NTHU's Data Structures project."""

import pytest

import blockfall
from blockfall import InputError
from blockfall.problems import format_named, random_input
from blockfall.text import limits
from tests.engine.test_as_typed import ANY_FORMAT
from tests.helpers import EXAMPLES, SHARED, needs_shared, with_line

CLEAN = "6 5\nI2 1\nO 4\nT1 1\nL3 4\nEnd\n"
OUTPUT = blockfall.solve(CLEAN)
TYPED = {
    **{name: lay(CLEAN) for name, lay in ANY_FORMAT.items()},
    "small letters": CLEAN.lower(),
    "capitals": CLEAN.upper(),
    "colons": CLEAN.replace(" ", ": ").replace("6:", "6"),
    "a size with a cross": with_line(CLEAN, 1, "6×5"),
    "a labelled size": with_line(CLEAN, 1, "rows = 6, cols = 5"),
    "a label between": with_line(CLEAN, 1, "Size: 6 5\nBlocks:"),
    "file names": f"tetris.data\n{CLEAN}tetris.final\n{OUTPUT}",
    "a block in a question": f"Why does T1 1 land there?\n{CLEAN}Is it L3 4 that ends it?",
    "a comment between": with_line(CLEAN, 3, "# now 2 rows\nO 4"),
    "a heading glued on": f"{CLEAN.rstrip()}样例输出{OUTPUT}",
    "an old input in comments": "# 4 4\n# O 1\n# End\n" + CLEAN,
}


@needs_shared
def test_the_handouts_example():
    folder = SHARED / "cases" / "nthu-ds"
    assert (
        blockfall.solve((folder / "tetris.data").read_bytes()).split() == (folder / "tetris.final").read_text().split()
    )


@pytest.mark.parametrize("name", TYPED)
def test_as_typed(name):
    assert blockfall.read(TYPED[name]) == blockfall.read(CLEAN, "nthu-ds")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (with_line(CLEAN, 6, None), "“End” is missing after line 5"),
        (with_line(CLEAN, 6, "Output\n" + OUTPUT), "“End” is missing after line 5"),
        (with_line(CLEAN, 6, OUTPUT.replace("0", "0 ").replace("1", "1 ")), "“End” is missing after line 5"),
        (with_line(CLEAN, 6, "Why does it print 3 rows?"), "“End” is missing after line 5"),
        (CLEAN + "O 1\n", "line 7 has a block after “End”"),
        (with_line(CLEAN, 1, "41 5"), "at most 40 rows and 15 columns"),
        (with_line(CLEAN, 1, "6 16"), "line 1 asks for a field 6 high and 16 wide"),
        (with_line(CLEAN, 6, "O 1\n" * 996 + "End"), "line 1001 has block 1000"),
    ],
    ids=range(8),
)
def test_a_broken_promise_runs_with_a_warning(text, said):
    problem = blockfall.read(text)
    (warning,) = problem.warnings
    assert said in warning.say()
    assert problem.cases[0].moves[:4] == blockfall.read(CLEAN).cases[0].moves


@pytest.mark.parametrize(
    ("line", "typed", "said"),
    [
        (1, None, "size, such as “10 5” (rows, columns), must come before line 1"),
        (1, "6", "line 1 has 1 number; the input starts with 2"),
        (1, "6 5 4", "line 1 has 3 numbers"),
        (1, "6 five", "line 1 has “five”"),
        (1, "six 5", "line 1 has “six 5”"),
        (1, "0 5", "each side must be from 1 to 200"),
        (1, "6 999", "each side must be from 1 to 200"),
        (2, "I3 1", "line 2 has “I3” where a shape or “End” should be; the shapes are T1–T4, L1–L4"),
        (2, "12 1", "line 2 has “12” where a shape"),
        (2, "II 1", "line 2 has “II” where a shape"),
        (3, "0 4", "line 3 has “0” where a shape"),
        (3, "O4", "line 3 has “O4” where a shape"),
        (3, "O", "line 3 has no column after “O”"),
        (3, "O four", "line 3 has “four” where a whole number"),
        (3, "O 2.5", "line 3 has “2.5” where a whole number"),
        (3, "O 4 -1", "line 3 has another number after the column"),
        (3, "O 5", "line 3 puts the block at column 5, so it reaches column 6; the columns are 1 to 5"),
        (3, "O 0", "line 3 puts the block at column 0"),
        (3, "// O 4", "line 3 may be data or a remark"),
        (3, "then O 4 falls", "line 3 has “then”"),
        (5, "L3", "line 5 has no column"),
        (7, CLEAN, "a second input starts on line 7"),
    ],
)
@pytest.mark.parametrize("heading", ["", "Input\n"])
def test_an_error_names_the_line_and_the_cause(line, typed, said, heading):
    with pytest.raises(InputError) as caught:
        blockfall.solve(heading + with_line(CLEAN, line, typed))
    assert caught.value.line == line + bool(heading)
    assert said.replace(f"line {line}", f"line {caught.value.line}") in str(caught.value)


def test_a_field_with_no_blocks():
    assert blockfall.solve("2 3\nEnd") == "000\n000\n"


def test_too_many_blocks_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "BLOCKS", 3)
    with pytest.raises(InputError, match="by line 5 the input has more than 3 blocks"):
        blockfall.solve(CLEAN)


def test_the_examples_show_what_their_notes_say():
    assert 2 in [len(step.full) for step in blockfall.steps(EXAMPLES["two-rows-vanish"])]
    steps = blockfall.steps(EXAMPLES["saved-by-a-clear"])
    saves = [(step.number, len(step.full)) for step in steps if step.message.key == "step.clear-saves"]
    assert saves == [(4, 1)]
    assert not steps.result.ended


def test_a_random_input_clears_rows():
    for seed in range(10):
        problem = blockfall.read(random_input("nthu-ds", seed))
        assert (problem.format, problem.warnings) == (format_named("nthu-ds"), ())
        assert next(problem.results()).rows >= 2
