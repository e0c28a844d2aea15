"""Shrinking an input until no case, block, cell, row or column can be taken away.

It knows nothing of programs: `shrink(format, cases, holds)` works for any property of an input.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from typing import TypeVar

from ..board import Board
from ..cells import EMPTY
from ..problems.format import Format
from ..problems.problem import Case
from .checks import Checks, Input
from .inputs import SMALL

T = TypeVar("T")

Shrinking = Generator[Iterator[Input], Input | None, Input]
"""Yields smaller inputs, the boldest first, and is sent the first that still has the property, or None."""


def shrink(format: Format, cases: Input, holds: Callable[[Input], bool]) -> Input:
    steps = shrinking(format, cases)
    try:
        smaller = next(steps)
        while True:
            smaller = steps.send(next(filter(holds, smaller), None))
    except StopIteration as end:
        smallest: Input = end.value
        return smallest


def shrinking(format: Format, cases: Input) -> Shrinking:
    """Every input offered keeps the statement's promises if the first does."""
    checks = format.checks() or Checks(format)
    ways: Sequence[Callable[[Input], Iterator[Input]]] = (_fewer_cells,)
    if not format.one_block:
        ways = (_fewer_cases, partial(_each_case, checks, _fewer_blocks), partial(_each_case, checks, _smaller_field))
    while True:
        before = cases
        for way in ways:
            while smaller := (yield way(cases)):
                cases = smaller
        if cases is before or len(ways) == 1:
            return cases


def _gaps(count: int) -> Iterator[tuple[int, int]]:
    """Stretches to leave out: everything, then halves, quarters and so on, down to each single item."""
    size = count
    while size:
        for first in range(0, count, size):
            yield first, min(first + size, count)
        size = (size + 1) // 2 if size > 1 else 0


def _without_some(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    for first, end in _gaps(len(items)):
        # Leaving out either of two equal neighbours gives the same list.
        if not first or items[first - 1] != items[end - 1]:
            yield (*items[:first], *items[end:])


def _fewer_cells(cases: Input) -> Iterator[Input]:
    ((board, moves),) = cases
    # By column, since the cells that matter lie in the few columns where the block falls.
    cells = sorted(board.cells, key=lambda cell: cell[::-1])
    for first, end in _gaps(len(cells)):
        yield (Case(board.painted(cells[first:end], EMPTY), moves),)


def _fewer_cases(cases: Input) -> Iterator[Input]:
    return filter(None, _without_some(cases))


def _fewer_blocks(checks: Checks, case: Case) -> Iterator[Case]:
    return (Case(case.board, moves) for moves in _without_some(case.moves))


def _smaller_field(checks: Checks, case: Case) -> Iterator[Case]:
    """Not so small that a block cannot lie or stand in it, which would only puzzle."""
    board, moves = case
    margin = min((move.column for move in moves), default=0)
    reach = max((move.column + move.piece.width for move in moves), default=0)
    for left in dict.fromkeys((margin, 0)):
        moved = tuple(move._replace(column=move.column - left) for move in moves)
        for width in range(max(reach - left, checks.widths[0], SMALL), board.width):
            yield Case(Board.empty(board.height, width), moved)
    for height in range(max(checks.heights[0], SMALL), board.height):
        yield Case(Board.empty(height, board.width), moves)


def _each_case(checks: Checks, way: Callable[[Checks, Case], Iterator[Case]], cases: Input) -> Iterator[Input]:
    """Equal cases first change together, or an input of thousands would take thousands of steps."""

    def smaller(case: Case) -> Iterator[Case]:
        return (less for less in way(checks, case) if checks.first_doubt(less) is None)

    for case in dict.fromkeys(cases):
        if cases.count(case) > 1:
            for less in smaller(case):
                yield tuple(less if each == case else each for each in cases)
    for at, case in enumerate(cases):
        for less in smaller(case):
            yield (*cases[:at], less, *cases[at + 1 :])
