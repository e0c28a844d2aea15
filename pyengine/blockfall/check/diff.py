"""Saying what can be seen in one wrong board, with no guess at the cause."""

from collections.abc import Iterator
from typing import NamedTuple

from ..board import Board
from ..cells import EMPTY, FILLED, Cell
from ..drop import Block
from ..messages import Message, message
from ..problems.format import Format
from .model import simulate
from .suite import TestCase


class Diff(NamedTuple):
    remarks: tuple[Message, ...]
    outline: tuple[Cell, ...]
    """Where the program's block ended up, as far as can be told."""


def differing(right: Board, theirs: Board) -> list[Cell]:
    return [(r, c) for r in range(right.height) for c in range(right.width) if right.rows[r][c] != theirs.rows[r][c]]


def plain(board: Board) -> Board:
    """A program that adds its block to the board prints 2 where they overlap; that is a filled cell."""
    return Board(row.replace("2", FILLED) for row in board.rows)


def diff(test: TestCase, index: int, theirs: Board) -> Diff:
    """What is wrong with a program's board for the test's case at `index`."""
    format, case, digits = test.format, test.cases[index], test.checks.digits
    (right,) = simulate(format, [case], ())
    odd = [(r, c) for r, c in theirs.cells if theirs.rows[r][c] != FILLED] if digits else []
    remarks = [message("check.seen.odd", **_place(format, odd[0]))] if odd else []
    theirs = plain(theirs) if digits else theirs
    cells = differing(right.board, theirs)
    if not cells:
        return Diff(tuple(remarks), ())

    if format.rules.clears and (full := theirs.full_rows()) and not right.board.full_rows():
        remarks.append(message("check.seen.full-row", row=full[-1] + format.origin))
    moved_down = test.results[index].rows > 0  # then no block is where it came to rest
    for number in range(0 if moved_down else len(right.blocks), 0, -1):
        block, which = right.blocks[number - 1], "block" if format.one_block else "numbered"
        others = right.board.painted(block.cells, EMPTY)
        if theirs == others:
            return Diff((message(f"check.seen.{which}.missing", number=number), *remarks), ())
        if moved := next((each for each in _places(block, others) if _drawn(others, each, theirs)), None):
            ways = (moved.top - block.top, "low", "high"), (moved.left - block.left, "right", "left")
            said = [
                message(f"check.seen.{which}.{more if by > 0 else less}", number=number, count=abs(by))
                for by, more, less in ways
                if by
            ]
            return Diff((*said, *remarks), _inside(moved, others))

    lost = [cell for cell in cells if not theirs.filled(*cell)]
    gained = [cell for cell in cells if not right.board.filled(*cell)]
    changed = [cell for cell in cells if theirs.filled(*cell) and right.board.filled(*cell) and cell not in odd]
    for key, group in (("lost", lost), ("gained", gained), ("changed", changed)):
        if group:
            remarks.append(message(f"check.seen.{key}", count=len(group), **_place(format, group[0])))
    added = [cell for cell in theirs.cells if not case.board.filled(*cell)]
    return Diff(tuple(remarks), () if moved_down else tuple(added if format.one_block else gained + changed))


def _place(format: Format, cell: Cell) -> dict[str, int]:
    return {"row": cell[0] + format.origin, "column": cell[1] + format.origin}


def _places(block: Block, board: Board) -> Iterator[Block]:
    """Other places for a block: in its own columns first, and the nearest first."""
    for columns in sorted(range(-board.width, board.width + 1), key=abs):
        for rows in sorted(range(-board.height, board.height + 1), key=abs):
            if rows or columns:
                yield block.moved(rows, columns)


def _inside(block: Block, board: Board) -> tuple[Cell, ...]:
    return tuple((r, c) for r, c in block.cells if 0 <= r < board.height and 0 <= c < board.width)


def _drawn(others: Board, block: Block, theirs: Board) -> bool:
    """Whether `theirs` is `others` with this block on it. One cell at the side could be anything."""
    cells, letter = _inside(block, others), block.piece.letter
    if any(theirs.rows[r][c] != letter for r, c in cells) or not cells:
        return False
    whole_width = all(0 <= c < others.width for _, c in block.cells)
    return (whole_width or len(cells) > 1) and others.painted(cells, letter) == theirs
