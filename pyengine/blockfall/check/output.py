"""Making sense of what a program printed."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Final, Literal, NamedTuple

from ..board import Board
from ..cells import EMPTY, FILLED
from ..messages import Message, message

if TYPE_CHECKING:
    from .suite import TestCase

PUNCTUATION = re.compile(r"""[,;|\[\](){}'"]""")
GAPS = re.compile(rf"\s|{PUNCTUATION.pattern}")
WORDS = re.compile(r"""[^-.0-9\s,;|\[\](){}'"]""")
"""Something that is no part of a row of numbers."""
MARKS = {"0": EMPTY, "1": FILLED}

ENDED: Final = "ended"
Answer = Board | Literal["ended"]
"""What an output says of one case: its board, or in some problems only that the game ended."""


class Output(NamedTuple):
    right: bool
    answers: Sequence[Answer | None]
    """None where it has no board of the right size."""
    flaws: tuple[Message, ...] = ()
    """What is wrong with it apart from the cells."""
    ignored: bool = False
    """Whether it has lines that were not compared."""


def read_output(test: "TestCase", output: str) -> Output:
    """The judge compares by token, unless the problem's own reading is more lenient."""
    if output == test.expected or (words := (text := output.removeprefix("\ufeff")).split()) == test.expected.split():
        return Output(True, test.answers)
    if not words:
        return Output(False, [None] * len(test.cases), (message("check.printed.nothing"),))
    return test.checks.read_output(test, text)


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def read_digits(test: "TestCase", text: str) -> Output:
    """One board of 0 and 1, with or without spaces between them."""
    right = test.results[0].board
    height, width, spaced = right.height, right.width, len(test.expected.split()) > right.height
    lines = lines_of(text)
    if sum(len(row := GAPS.sub("", line)) == width and row.isdigit() for line in lines) < height:
        lines = [part for line in lines for part in _without_prompt(line, height * width, width)]
    words = " ".join(lines).split()

    def board(cells: Sequence[str]) -> Board:
        marks = "".join(MARKS.get(cell, cell if len(cell) == 1 and cell.isdigit() else "?") for cell in cells)
        return Board(marks[first : first + width] for first in range(0, len(marks), width))

    bare = [GAPS.sub("", line) for line in lines]
    rows = [at for at, line in enumerate(bare) if len(line) == width and line.isdigit()]
    if len(cells := "".join(bare)) == height * width and cells.isdigit():
        return Output(False, [board(cells)], _spacing(lines, right, spaced))
    if whole := next((at for at, line in enumerate(bare) if len(line) == height * width and line.isdigit()), 0):
        return Output(False, [board(bare[whole])], (_extra(lines[0]),))
    if len(words) == height * width and (len(rows) == len(lines) or len(lines) in (1, height)):
        return Output(False, [board(words)])

    # Something else was printed too. Prefer the right board wherever it is, and then the last one.
    windows = [rows[first : first + height] for first in range(len(rows) - height + 1)]
    wanted = [row.replace(" ", "") for row in test.expected.splitlines()]
    window = next((each for each in windows if [bare[at] for at in each] == wanted), None)
    if not window:
        before, found, after = f" {' '.join(words)}".partition(" ".join(test.expected.split()))
        if found:  # on a line of the board, as a prompt is
            return Output(False, [right], (_extra(before.strip() or after.strip()),))
    if window := window or (windows[-1] if windows else None):
        extra = next(line for at, line in enumerate(lines) if at not in window)
        flaws = _extra(extra), *_spacing([lines[at] for at in window], right, spaced)
        return Output(False, [board("".join(bare[at] for at in window))], flaws)
    size = message("check.printed.words", lines=len(lines), words=len(words), height=height, width=width)
    return Output(False, [None], (size,))


def _without_prompt(line: str, *counts: int) -> list[str]:
    """A line in two, if it is so many digits with words before or after them. A prompt ends with no line break."""
    for count in counts:
        for step in (-1, 1):
            if found := re.match(rf"(?:(?:{GAPS.pattern})*[0-9]){{{count}}}", line[::step]):
                digits, rest = found[0][::step].strip(), line[::step][found.end() :][::step].strip()
                if WORDS.search(rest):
                    return [digits, rest][::step]
    return [line]


def _spacing(lines: list[str], board: Board, spaced: bool) -> tuple[Message, ...]:
    """`spaced` says whether the problem wants a space between cells."""
    words = " ".join(lines).split()
    if any(map(PUNCTUATION.search, lines)):
        return (message("check.printed.punctuation" + ".packed" * (not spaced), text=_short(lines[0])),)
    if spaced:
        return (message("check.printed.no-spaces"),) if len(words) < board.height * board.width else ()
    return (message("check.printed.packed", width=board.width),) if {*map(len, words)} != {board.width} else ()


def read_rows(test: "TestCase", text: str) -> Output:
    """Boards written in their own marks, among any other lines that the expected output has."""
    marks = {EMPTY, *(move.piece.letter for case in test.cases for move in case.moves)}
    lines = lines_of(text)
    found = [row if marks.issuperset(row := GAPS.sub("", line)) else None for line in lines]
    if prompted := after_prompts(test, lines, found, marks):
        return prompted
    rows = [row for row in found if row]
    right, answers, flaws, _ = split_rows(test, rows)
    return Output(False, answers, first_difference(test, text) if right or not rows else flaws)


def after_prompts(test: "TestCase", lines: list[str], rows: Sequence[str | None], marks: set[str]) -> Output | None:
    """The output, if the rows that it lacks are at the ends of other lines. `rows` is the row that each line is."""
    widths = [result.board.width for result in test.results for _ in result.board.rows]
    if sum(map(bool, rows)) >= len(widths):
        return None
    found, prompts, mark = list[str](), [], f"[{re.escape(''.join(marks))}]"
    for line, row in zip(lines, rows, strict=True):
        if row:
            found.append(row)
        elif len(found) < len(widths) and (end := re.match(rf"(?: ?{mark}){{{widths[len(found)]}}}", line[::-1])):
            found.append(end[0][::-1].replace(" ", ""))
            prompts.append(line[: -end.end()].strip())
    output = split_rows(test, found)
    return Output(False, output.answers, (_extra(prompts[0]),)) if prompts and not output.flaws else None


def first_difference(test: "TestCase", text: str) -> tuple[Message, ...]:
    """The first line that is not as expected, spacing aside."""
    for found, wanted in zip_longest(lines_of(text), lines_of(test.expected), fillvalue=""):
        if not wanted:
            return (_extra(found),)
        if found.split() != wanted.split():
            return (message(f"check.printed.{'line' if found else 'ends'}", text=_short(found), wanted=_short(wanted)),)
    return ()


def split_rows(test: "TestCase", rows: list[str]) -> Output:
    """The boards in a list of all their rows, and whether those are right."""
    rights = [result.board for result in test.results]
    boards: list[Board | None] = []
    at = 0
    for right in rights:
        boards.append(board_like(right, rows[at : at + right.height]))
        at += right.height
    if at == len(rows) and None not in boards:
        return Output(boards == rights, boards)
    if len(rows) > at and _in_order(rights, rows):
        return Output(False, rights, (message("check.printed.extra-rows", count=len(rows) - at),))
    if rows == ["".join(column) for right in rights for column in zip(*right.rows, strict=True)]:
        return Output(False, boards, (message("check.whole.board", how="check.whole.transposed"),))
    key = "check.printed.rows" if at != len(rows) else "check.printed.widths"
    return Output(False, boards, (message(key, count=len(rows), needed=at),))


def board_like(right: Board, rows: list[str]) -> Board | None:
    """None unless the rows are of the right board's size."""
    return Board(rows) if [len(row) for row in rows] == [right.width] * right.height else None


def _in_order(boards: Sequence[Board], rows: list[str]) -> bool:
    text, at = "\n" + "\n".join(rows) + "\n", 0
    for board in boards:
        if (at := text.find(f"\n{board}\n", at)) < 0:
            return False
        at += len(str(board)) + 1
    return True


def _extra(line: str) -> Message:
    return message("check.printed.extra", text=_short(line))


def _short(text: str) -> str:
    return "".join(mark if mark.isprintable() else " " for mark in text[:40]) + "…" * (len(text) > 40)
