"""The `picture` format."""

import pytest

import blockfall
from blockfall import Board, InputError
from blockfall.problems import random_input
from tests.engine.test_as_typed import ANY_FORMAT, KICKSTART, NTHU, each_line
from tests.helpers import with_line

CLEAN = """\
.oo..
..o..
.....
##.x.
"""
OUTPUT = """\
.....
.....
.oo..
##ox.
"""
# A `#` before a row is a cell, `...` above it is a short row, and an unlabelled output is more rows.
UNSUITED = ("marked # ", "marked #", "output after", "an ellipsis")
TYPED = {
    **{name: lay(CLEAN) for name, lay in ANY_FORMAT.items() if name not in UNSUITED},
    "capitals": CLEAN.upper(),
    "spaces between cells": " ".join(CLEAN),
    "commas between cells": "\n".join(map(",".join, CLEAN.split())),
    "slashes": "/".join(CLEAN.split()),
    "spaced slashes": " / ".join(CLEAN.split()),
    "a board's repr": repr(Board(CLEAN)),
    "a list": f"rows = {CLEAN.split()}",
    "a string whose first row is not indented": '"""' + CLEAN.replace("\n", "\n    ") + '"""',
    "other marks": CLEAN.translate(str.maketrans(".#ox", "·■○×")),
    "chinese full stops": CLEAN.replace(".", "。"),
    "a word processor's dots": CLEAN.replace("...", "…"),
    "walls": "+-----+\n" + each_line("|{line}|")(CLEAN) + "+-----+\n",
    "numbered rows and columns": "  12345\n" + each_line("{n} {line}")(CLEAN),
    "a markdown heading": f"# Week 3\n{CLEAN}Where does it land?",
    "a heading as long as a row": f"Board\n{CLEAN}",
    "a floor": CLEAN + "=====",
    "a size above": f"4 5\n{CLEAN}",
    "a remark": with_line(CLEAN, 1, ".oo..   <- the block"),
    "a remark that starts with one letter": with_line(CLEAN, 1, ".oo.. // a block"),
    "a remark that starts with a number": with_line(CLEAN, 1, ".oo.. // 1st row"),
    "a remark in the first person": with_line(CLEAN, 1, ".oo..  # I think"),
    "a comment between": with_line(CLEAN, 3, "# the stack\n....."),
}


@pytest.mark.parametrize("name", TYPED)
def test_as_typed(name):
    assert blockfall.solve(TYPED[name]) == OUTPUT


@pytest.mark.parametrize(
    ("text", "format", "after"),
    [
        ("o./../.#", None, "../../o#"),
        ("o./../.#", "picture:clears=yes", "../../.."),
        ("#./o./../#.", None, "#./../o./#."),  # it starts where it is drawn, beneath the ledge
        ("oo/#o/.o/../..", None, "oo/#o/.o/../.."),
        ("../x#", None, "../x#"),
        ("o", "picture", "o"),
        ("o" * 200 + ("/" + "." * 200) * 199, None, ("." * 200 + "/") * 199 + "o" * 200),
    ],
    ids=range(7),
)
def test_the_drop(text, format, after):
    assert Board(blockfall.solve(text, format)) == Board(after)


def test_separate_groups_fall_as_one_with_a_warning():
    text = "o..\n..o\n...\n..#\n"
    (warning,) = blockfall.read(text).warnings
    assert (warning.message.key, warning.line, warning.column) == ("warning.picture-apart", 2, 3)
    assert Board(blockfall.solve(text)) == Board(".../o../..o/..#")


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        (with_line(CLEAN, 3, "...."), 3, "row 3 of the picture 4 cells, but row 1 has 5"),
        (with_line(CLEAN, 1, ".oo..."), 1, "row 1 of the picture 6 cells, but row 2 has 5"),
        (with_line(CLEAN, 4, "##"), 4, "2 cells"),
        ("Figure:\n" + with_line(CLEAN, 2, "..0.."), 3, "line 3 has “0”"),
        (with_line(CLEAN, 1, ".@@.."), 1, "line 1 has “@”"),
        (with_line(CLEAN, 1, "@@@@."), 1, "line 1 has “@”"),
        (with_line(CLEAN, 1, ".**.."), 1, "line 1 has “*”"),
        (with_line(CLEAN, 1, "****."), 1, "line 1 has “*”"),
        (with_line(CLEAN, 4, "##_x."), 4, "line 4 has “_”"),
        (with_line(CLEAN, 1, ".oo.. block"), 1, "may be data or a remark"),
        (CLEAN + "##### floor", 5, "may be data or a remark"),
        (with_line(CLEAN, 4, "#p.x."), 4, "line 4 has “p”"),
        (with_line(CLEAN, 4, "# p . x ."), 4, "line 4 has “p”"),
        (CLEAN + "iiii.", 5, "line 5 has “i”"),
        (CLEAN + "XXHHH", 5, "line 5 has “H”"),
        (with_line(CLEAN, 4, "## x."), 4, "write an empty cell as “.”"),
        (" oo\n##", 2, "write an empty cell as “.”"),
        (CLEAN + "\n" + CLEAN, 6, "a second picture starts on line 6"),
        (with_line(CLEAN, 3, "and then\n....."), 4, "a second picture"),
        ("o\n" + ".\n" * 200, 201, "more than 200 rows or columns"),
        ("o" * 201 + "\n" + "." * 201, 1, "more than 200 rows or columns"),
        ("Words.\n" * 1998 + CLEAN, 2001, "is too long for a picture"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_error_names_the_line_and_the_cause(text, line, said):
    with pytest.raises(InputError) as caught:
        blockfall.solve(text)
    assert (caught.value.line, said in str(caught.value)) == (line, True), str(caught.value)


@pytest.mark.parametrize(
    "text",
    [blockfall.solve(NTHU), "....\n.oo.\n.oo.\niiii\n", blockfall.solve(KICKSTART), "Case #1:\n....\nxxx.\n", "..."],
)
def test_another_problems_output_is_not_taken_for_a_picture(text):
    with pytest.raises(InputError) as caught:
        blockfall.solve(text)
    assert "picture" not in caught.value.remark.message.key


def test_a_broken_nthu_input_keeps_its_own_error():
    with pytest.raises(InputError, match="“0 0 0” is missing"):
        blockfall.solve("1\n4 4\n2 2 0\noo\noo\n")


def test_its_sentences_speak_of_no_judge_and_no_shift():
    said = [step.message.say() for step in blockfall.steps(CLEAN)]
    assert (said[0][:22], said[-1]) == ("The block starts here.", "Done. This is the board after the drop.")
    assert [step.message.say() for step in blockfall.steps("../#.")] == ["No block is falling."]


def test_a_random_input_is_written_as_it_is_read():
    for seed in range(20):
        problem = blockfall.read(text := random_input("picture", seed))
        assert (problem.format.write_input(problem.cases), problem.warnings) == (text, ())
        assert not problem.cases[0].board.full_rows()


@pytest.mark.parametrize("spaced", [False, True])
def test_one_wrong_mark_is_never_read_and_is_blamed_on_its_own_line(spaced):
    text = "\n".join(map(" ".join, CLEAN.split())) if spaced else CLEAN
    for at in (at for at, mark in enumerate(text) if not mark.isspace()):
        for slip in ("", *"p0-=:,*|(?"):
            with pytest.raises(InputError) as caught:
                blockfall.solve(text[:at] + slip + text[at + 1 :], "picture")
            assert caught.value.line == text.count("\n", 0, at) + 1, (at, slip)
