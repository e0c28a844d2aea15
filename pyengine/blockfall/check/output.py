"""Making sense of what a program printed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..board import Board
from ..cells import EMPTY, FILLED
from ..messages import Message, message
from .suite import TestCase

PUNCTUATION = re.compile(r"""[,;|\[\](){}'"]""")
GAPS = re.compile(rf"\s|{PUNCTUATION.pattern}")
MARKS = {"0": EMPTY, "1": FILLED}


class Output(NamedTuple):
    right: bool
    boards: Sequence[Board | None]
    """The board that it shows for each case, or None where there is none of the right size."""
    flaws: tuple[Message, ...] = ()
    """What is wrong with it apart from the cells."""
    ignored: bool = False
    """Whether it has lines that were not compared."""


def read_output(test: TestCase, output: str) -> Output:
    if output == test.expected or (words := output.removeprefix("\ufeff").split()) == test.expected.split():
        return Output(True, test.boards)
    if not words:
        return Output(False, [None] * len(test.cases), (message("check.printed.nothing"),))
    lines = [line.strip() for line in output.removeprefix("\ufeff").splitlines() if line.strip()]
    return _fields(test, lines) if test.format.lettered else _digits(test, lines, words)


def _digits(test: TestCase, lines: list[str], words: list[str]) -> Output:
    """A board of 0 and 1, which the judge compares by token."""
    (right,) = test.boards
    height, width = right.height, right.width

    def board(cells: Sequence[str]) -> Board:
        marks = "".join(MARKS.get(cell, cell if len(cell) == 1 and cell.isdigit() else "?") for cell in cells)
        return Board(marks[first : first + width] for first in range(0, len(marks), width))

    bare = [GAPS.sub("", line) for line in lines]
    rows = [at for at, line in enumerate(bare) if len(line) == width and line.isdigit()]
    if len(cells := "".join(bare)) == height * width and cells.isdigit():
        return Output(False, [board(cells)], _spacing(lines, len(cells)))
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
        flaws = _extra(extra), *_spacing([lines[at] for at in window], height * width)
        return Output(False, [board("".join(bare[at] for at in window))], flaws)
    size = message("check.printed.words", lines=len(lines), words=len(words), height=height, width=width)
    return Output(False, [None], (size,))


def _spacing(lines: list[str], cells: int) -> tuple[Message, ...]:
    text = " ".join(lines)
    if PUNCTUATION.search(text):
        return (message("check.printed.punctuation", text=_short(lines[0])),)
    return (message("check.printed.no-spaces"),) if len(text.split()) < cells else ()


def _fields(test: TestCase, lines: list[str]) -> Output:
    """Lettered fields. The layout around them is only our reading, so nothing but their rows is compared."""
    own = {EMPTY, *(move.piece.letter for case in test.cases for move in case.moves)}
    widths = {board.width for board in test.boards}
    rows = []
    for line in lines:
        words = line.strip("|").split()
        row = "".join(words)
        if len(words) in (1, len(row)) and (
            (len(row) >= min(widths) and own.issuperset(row)) or (len(row) in widths and _drawn_otherwise(row))
        ):
            rows.append(row)
    ignored = len(rows) < len(lines)

    boards: list[Board | None] = []
    at = 0
    for right in test.boards:
        field = rows[at : at + right.height]
        at += right.height
        boards.append(Board(field) if [len(row) for row in field] == [right.width] * right.height else None)
    if at == len(rows) and None not in boards:
        return Output(boards == test.boards, boards, (), ignored)
    if len(rows) > at and _in_order(test.boards, rows):
        return Output(False, test.boards, (message("check.printed.extra-rows", count=len(rows) - at),), ignored)
    key = "check.printed.rows" if at != len(rows) else "check.printed.widths"
    return Output(False, boards, (message(key, count=len(rows), needed=at),), ignored)


def _drawn_otherwise(row: str) -> bool:
    """Whether this is a field's row with the wrong marks, rather than a line such as `wait...`."""
    return EMPTY in row and not re.fullmatch(r"[A-Za-z]*[A-Z][a-z]+\.+|\d+\.\d*", row)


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
