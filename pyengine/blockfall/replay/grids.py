"""Finding where a program keeps the board, by running it on dense boards and looking for them in its memory."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..board import Board
from ..cells import Cell
from ..check.suite import TestCase
from ..piece import Move, Piece
from ..problems.format import Format
from ..problems.problem import Case
from ..rng import Rng
from .trace import Trace

BLANKS = (0, *b"0. ")
"""How programs write an empty cell."""
PIECE = Piece("..../.#../.##./..#.")
SPOILED = 10
"""One cell in so many may disagree, since the program may have painted or erased it."""
FEW = 60
STRIDES = 6
"""How many of the commonest distances between filled places are tried."""


class Grid(NamedTuple):
    """One copy of the board in a program's memory."""

    cells: Mapping[int, Cell]
    """By place."""
    start: int = 0
    down: int = 0
    across: int = 0
    """A cell's place is `start + row * down + column * across`. All are 0 where the rows lie about unevenly."""

    def beyond(self, place: int, board: Board) -> Cell | None:
        """The cell outside the board that a place stands for."""
        by_rows = abs(self.down) > abs(self.across)
        long, short = (self.down, self.across) if by_rows else (self.across, self.down)
        if not short or (place - self.start) % short or long % short:
            return None
        slots, length = abs(long // short), board.width if by_rows else board.height
        # Spare places between two lines are shared out between the end of one and the start of the next.
        before = (slots - length + by_rows) // 2
        line, slot = divmod((place - self.start) // short + before, slots)
        line *= 1 if long // short > 0 else -1
        return (line, slot - before) if by_rows else (slot - before, line)


def is_filled(value: int) -> bool:
    return value not in BLANKS


@lru_cache(maxsize=4)
def probes(format: Format) -> tuple[TestCase, ...]:
    """Two legal inputs: on one the block stops at once, and on the other it falls to the last row.

    There are none for a problem that is not one block on a given board.
    """
    if not (format.boxed and format.size):
        return ()
    (height, width), rng = format.size, Rng(12)
    left = (width - PIECE.width) // 3

    def dense(stop: int) -> TestCase:
        path = {(r, left + c) for r in range(stop) for c in (1, 2)} | {(stop, left + 1)}
        cells = {(r, c) for r in range(PIECE.height, height) for c in range(width) if rng.chance(55)} - path
        gaps = {(r, (left + 3 + r) % width) for r in range(height)}  # so that no row is full
        board = Board.empty(height, width).painted(cells - gaps | {(stop, left + 2)})
        return TestCase(format, [Case(board, (Move(PIECE, left),))])

    return dense(PIECE.height), dense(height - 1)


def find_grids(runs: Sequence[tuple[Board, Trace]]) -> list[Grid]:
    """The copies of the board that the traces of the probes show. Some may yet prove false."""
    even = sorted((found for board, trace in runs for found in _even_grids(board, trace)), key=lambda found: found[0])
    grids: list[Grid] = []
    for grid in (*(grid for _, grid in even), *(grid for board, trace in runs for grid in _listed_grids(board, trace))):
        if not any(grid.cells.keys() & each.cells.keys() for each in grids):
            grids.append(grid)
    return grids


def _even_grids(board: Board, trace: Trace) -> Iterator[tuple[int, Grid]]:
    """Two neighbouring rows, or columns, give the strides; then the other cells must agree. With how many do not."""
    values = {event.place: event.value for event in trace.events if event.kind != "line"}
    ones = {place for place, value in values.items() if value is not None and is_filled(value) and abs(value) < 128}
    common = Counter(b - a for a, b in pairwise(sorted(ones))).most_common(STRIDES)
    lower = [(r, c) for r in range(PIECE.height, board.height) for c in range(board.width)]
    filled = set(board.cells)
    height, width = board.height, board.width
    rows = [[(r, c) for c in range(width)] for r in range(height - 1, PIECE.height - 1, -1)]
    columns = [[(r, c) for r in range(PIECE.height, height)] for c in range(width - 1, -1, -1)]

    def starts(line: list[Cell], axis: int, stride: int) -> list[int]:
        """Where the line's cell 0 might be."""
        marks = sorted(((cell not in filled, cell[axis] * stride) for cell in line), key=lambda mark: mark[0])
        found = [place - marks[0][1] for place in ones]
        for empty, offset in marks:
            found = [start for start in found if (start + offset in ones) != empty]
        return found[:20]

    for stride in (sign * size for size, _ in common for sign in (1, -1)):
        for lines, axis in ((rows, 1), (columns, 0)):
            # A wrong program may have painted over one of the pairs.
            for last, other in (lines[at : at + 2] for at in (0, len(lines) // 2) if at + 1 < len(lines)):
                ends = starts(last, axis, stride)
                for end, gap in ((end, end - start) for start in ends and starts(other, axis, stride) for end in ends):
                    start = end - last[0][1 - axis] * gap
                    down, across = (gap, stride) if axis else (stride, gap)
                    places = [start + r * down + c * across for r, c in lower]
                    wrong = sum((place in ones) != (cell in filled) for place, cell in zip(places, lower, strict=True))
                    # A few cells can agree by chance, above all with places that were never touched.
                    if wrong <= len(lower) // SPOILED and (len(lower) >= FEW or values.keys() >= {*places}):
                        cells = {start + r * down + c * across: (r, c) for r in range(height) for c in range(width)}
                        if len(cells) == height * width:
                            yield wrong, Grid(cells, start, down, across)


def _listed_grids(board: Board, trace: Trace) -> Iterator[Grid]:
    """An instruction that reads the whole board in order, as in printing it, lists the places of its cells."""
    cells = [(r, c) for r in range(board.height) for c in range(board.width)]
    reads: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for event in trace.events:
        if event.kind == "read" and event.value is not None:
            reads[event.site].append((event.place, event.value))
    for seen in reads.values():
        last = seen[-len(cells) :]
        if len(dict(last)) == len(cells):
            wrong = [is_filled(value) != board.filled(*cell) for (_, value), cell in zip(last, cells, strict=True)]
            lower = wrong[PIECE.height * board.width :]
            if sum(lower) <= len(lower) // SPOILED:
                yield Grid({place: cell for (place, _), cell in zip(last, cells, strict=True)})
