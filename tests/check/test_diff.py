"""The key fact of a failure."""

import pytest

from blockfall import Board, Move, Piece
from blockfall.check.report import compared
from blockfall.check.suite import TestCase, suite
from blockfall.problems.problem import Case
from tests.check.programs import FALL, PAINT, PRINT, WRONG, ccf, checked, nthu, said, solution

SMALL = suite("ccf:height=8,width=5").format
READ = "pattern = ["


def board(foot):
    rows = foot.split("/")
    return Board(["....."] * (8 - len(rows)) + rows)


@pytest.mark.parametrize(
    ("before", "theirs", "words"),
    [
        (
            "#..../...../.....",
            "#..../##.../##...",
            "3 rows too low. It passed through the filled cell at row 6, column 1,",
        ),
        (".#.../.....", "##.../##.../.....", "1 row too low. It overlaps the filled cell at row 7, column 2, which"),
        (
            ".#...",
            "##...",
            "row 8, column 2, which should have stopped it. It went through the floor: 2 of",
        ),
        (".....", "##...", "Either the block went through the floor, or only part of it was drawn."),
        (
            ".....",
            "##.../##.../.....",
            "1 row too high. The cells just beneath it are empty: nothing is in its way down to the floor.",
        ),
        (
            "...#./...../#....",
            "##.../##.../...#./...../#....",
            "down to the filled cell at row 8, column 1. The filled cell at row 6, column 4 is beside its path",
        ),
        ("..#..", ".##../.##..", "1 column too far right. It overlaps the filled cell at row 8, column 3."),
        ("...#.", "##.../##...", "at row 8, column 4. That cell was filled in the input, and lies under a blank part"),
        (".....", ".....", "missing from your board. No filled cell stops it, so it should rest on the floor."),
    ],
)
def test_what_one_output_shows(before, theirs, words):
    test = TestCase(SMALL, [Case(board(before), (Move(Piece("..../..../##../##.."), 0),))])
    output = "\n".join(" ".join(row) for row in board(theirs).rows).replace(".", "0").replace("#", "1")
    assert words in said(compared(test, output).findings)


def printing(code):
    return ccf(PRINT, f"board = {code}\n{PRINT}")


def reading(code):
    return ccf(READ, f"board = {code}\n{READ}")


@pytest.mark.parametrize(
    ("source", "finding"),
    [
        (printing("board[1:] + [[1] * 10]"), "Your whole board is shifted 1 row up."),
        (printing("[[0] * 10] * 2 + board[:13]"), "Your whole board is shifted 2 rows down."),
        (printing("[[0] + row[:9] for row in board]"), "Your whole board is shifted 1 column to the right."),
        (printing("[row[1:] + row[:1] for row in board]"), "Your whole board is shifted 1 column to the left."),
        (printing("board[::-1]"), "Your whole board is flipped upside down."),
        (printing("[row[::-1] for row in board]"), "Your whole board is flipped left to right."),
        (printing("zip(*board)"), "Your whole board is transposed, with rows and columns swapped."),
        (reading("board[1:] + [[0] * 10]"), "shifted 1 row up."),
        (
            reading("[row[1:] + [0] for row in board]"),
            "all the cells that the input had are shifted 1 column to the left.",
        ),
        (reading("[row[::-1] for row in board]"), "all the cells that the input had are flipped left to right."),
    ],
)
def test_a_whole_board_that_has_moved(source, finding):
    (only,) = checked(source).findings
    assert only.say().endswith(finding)


@pytest.mark.parametrize(
    ("source", "words", "not_words"),
    [
        (ccf("int(input()) - 1", "int(input()) + 1"), "2 columns too far right", "shifted"),
        (ccf(FALL, FALL + "top -= 1\n"), "1 row too high", "shifted"),
        (ccf(PAINT, PAINT + "for r in range(top): board[r][left] = 1\n"), "should be empty are filled", "shifted"),
        (solution("ccf_bits.py", "<< 150", "<< 160"), "It went through the floor", "Either"),
        (
            ccf(PAINT, "for r, c in cells:\n    board[top + r][left + c] |= r == cells[-1][0] and c == 1\n"),
            "should be filled are empty",
            "floor",
        ),
        (ccf("if board[top + r]", "if c and board[top + r]"), "filled cell at row", "floor"),
        (ccf("pattern[r][c] == 1", "pattern[c][r] == 1"), "the block transposed", "rests"),
    ],
)
def test_a_look_alike_is_ruled_out(source, words, not_words):
    findings = said(checked(source).findings)
    assert words in findings and not_words not in findings


def test_erased_cells_of_a_field_are_not_a_block_that_moved():
    source = next(source for format, name, source in WRONG if (format, name) == ("nthu", "erases-board"))
    findings = said(checked(source, "nthu").findings)
    assert "under a blank part of that block’s box" in findings and " too " not in findings


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("grid[::-1]", "flipped upside down"),
        ("[row[::-1] for row in grid]", "flipped left to right"),
        ("zip(*grid)", "transposed"),
    ],
)
def test_a_whole_field_that_has_moved(code, words):
    assert f"Your whole board is {words}" in said(
        checked(nthu("for row in grid:", f"for row in {code}:"), "nthu").findings
    )
