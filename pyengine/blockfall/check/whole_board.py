"""Seeing that a whole board is shifted, flipped or transposed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..board import Board
from ..cells import Cell
from ..messages import Message, message

FARTHEST = 4
"""The longest shift: a program may keep a box's height of spare rows."""
ENOUGH = 8
"""So many cells do not move together by chance."""


class Boards(NamedTuple):
    """Of one case."""

    before: Board
    right: Board
    theirs: Board
    block: int
    """How many cells the blocks add."""


class Motion(NamedTuple):
    name: str
    place: Callable[[int, int, int, int], Cell]
    """Where a row and a column go, on a board of a height and a width."""
    rows: int = 0
    columns: int = 0


def whole_board(shown: Boards, witness: Boards) -> tuple[Message, ...]:
    """What has happened to all the cells, or else to all that the input had.

    The smallest input has too few cells to tell, so the same must have happened in `witness`, a crowded one.
    """
    for subject in ("board", "input"):
        small, large = (
            (each.right, each.theirs, 0) if subject == "board" else (each.before, each.theirs, each.block)
            for each in (shown, witness)
        )
        if small[0].cells and _vacated(*large[:2]) > ENOUGH // 2:  # more than one block's move accounts for
            for motion in _motions():
                if _moved(*small, motion) is not None and (_moved(*large, motion) or 0) >= ENOUGH:
                    return _said(subject, motion)
    return ()


def _vacated(source: Board, theirs: Board) -> int:
    return sum(not theirs.filled(*cell) for cell in source.cells)


def _shift(rows: int, columns: int) -> Motion:
    return Motion("shift", lambda r, c, height, width: (r + rows, c + columns), rows, columns)


def _motions() -> Iterator[Motion]:
    yield Motion("upside-down", lambda r, c, height, width: (height - 1 - r, c))
    yield Motion("mirrored", lambda r, c, height, width: (r, width - 1 - c))
    yield Motion("half-turn", lambda r, c, height, width: (height - 1 - r, width - 1 - c))
    yield Motion("transposed", lambda r, c, height, width: divmod(c * height + r, width))
    steps = range(-FARTHEST, FARTHEST + 1)
    shifts = sorted(((rows, columns) for rows in steps for columns in steps), key=lambda by: abs(by[0]) + abs(by[1]))
    yield from (_shift(*by) for by in shifts[1:])


def _moved(source: Board, theirs: Board, added: int, motion: Motion) -> int | None:
    """How many cells of `source` are in `theirs` after the motion; None if it does not lead there.

    `theirs` may have `added` more cells, and anything at all along the edge that a shift leaves bare.
    """
    height, width, places = source.height, source.width, set()
    for row, column in source.cells:
        r, c = motion.place(row, column, height, width)
        if 0 <= r < height and 0 <= c < width:
            if theirs.rows[r][c] != source.rows[row][column]:
                return None
            places.add((r, c))
    others = [
        (r, c)
        for r, c in theirs.cells
        if (r, c) not in places and 0 <= r - motion.rows < height and 0 <= c - motion.columns < width
    ]
    return len(places) if len(others) <= added else None


def _said(subject: str, motion: Motion) -> tuple[Message, ...]:
    ways = (motion.rows, "down", "up"), (motion.columns, "right", "left")
    hows = [(more if by > 0 else less, abs(by)) for by, more, less in ways if by] or [(motion.name, 0)]
    return tuple(message(f"check.whole.{subject}", how=f"check.whole.{how}", count=count) for how, count in hows)
