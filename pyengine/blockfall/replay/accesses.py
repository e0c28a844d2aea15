"""From a trace's events to accesses of the board's cells."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from ..board import Board
from ..cells import Cell
from .grids import Grid, is_filled
from .sweeps import sweeps
from .trace import Trace

REACH = 8
"""How far beside the board, or beneath the lowest cell so far, a place may be and still count as a cell."""


class Access(NamedTuple):
    at: int
    """The index of its event."""
    kind: Literal["look", "paint", "erase"]
    cell: Cell
    value: int | None
    """None if it failed."""
    line: int
    site: int
    sweep: int | None = None
    """The first event of the sweep that it is part of."""
    copy: int = 0
    """Which copy of the board."""
    given: bool = False
    """For a write that is drawn: whether the input has that cell filled."""

    @property
    def filled(self) -> bool:
        return self.value is not None and is_filled(self.value)


class Round(NamedTuple):
    """The accesses of one step."""

    kind: Literal["search", "paint", "after"]
    accesses: Sequence[Access]
    depth: int | None = None
    """How far the block has fallen, where the looks follow it down row by row."""

    @property
    def shown(self) -> list[Access]:
        """A fresh copy for the next round lacks the old block, but no line has erased that."""
        searching = self.kind == "search"
        return [each for each in self.accesses if each.site or each.given or each.kind != "erase" or not searching]

    @property
    def looks(self) -> list[Cell]:
        return list(dict.fromkeys(each.cell for each in self.accesses if each.kind == "look"))

    def written(self, kind: Literal["paint", "erase"]) -> list[Cell]:
        """The cells whose last write is of this kind."""
        last = {each.cell: each.kind for each in self.shown if each.kind != "look"}
        return sorted(cell for cell, done in last.items() if done == kind)


class Copy(NamedTuple):
    """All that was done to one copy of the board."""

    accesses: list[Access]
    stray: bool
    """Whether an instruction that looks at it also went to a place that is no known cell."""


def inside(cell: Cell, board: Board) -> bool:
    return 0 <= cell[0] < board.height and 0 <= cell[1] < board.width


def read_copy(trace: Trace, grid: Grid, board: Board, known_sites: Collection[int] = ()) -> Copy | None:
    """None if a look returns what neither the input nor the program put there, so that this is not the board."""
    events, cells = trace.events, grid.cells
    found = [_access(trace, at, cells[event.place]) for at, event in enumerate(events) if event.place in cells]
    for sweep in sweeps([(each.cell, each.site) for each in found], board):
        for at in sweep:
            found[at] = found[at]._replace(sweep=found[sweep[0]].at)

    outside, stray = _outside(trace, grid, board, found, known_sites)
    found = sorted(found + outside)

    stored: dict[Cell, bool] = {}
    for at, each in enumerate(found):
        if each.value is None or not inside(each.cell, board):
            continue
        agrees = each.filled in (stored.get(each.cell), board.filled(*each.cell))
        if each.kind == "look" and not agrees and not updates(found, at):
            return None
        stored[each.cell] = each.filled
    return Copy(found, stray)


def searching_sites(copy: Copy, board: Board) -> set[int]:
    return {each.site for each in copy.accesses if each.sweep is None and each.site and inside(each.cell, board)}


def _access(trace: Trace, at: int, cell: Cell) -> Access:
    kind, line, _, value, site = trace.events[at]
    painting = value is None or is_filled(value)
    return Access(at, "look" if kind == "read" else "paint" if painting else "erase", cell, value, line, site)


def updates(accesses: Sequence[Access], at: int) -> bool:
    """Whether a read is part of the write that follows it, as in `board[r][c] |= x`."""
    if not 0 <= at < len(accesses) - 1:
        return False
    read, write = accesses[at : at + 2]
    return read.kind == "look" != write.kind and read.cell == write.cell and read.line == write.line


def _outside(
    trace: Trace, grid: Grid, board: Board, found: Sequence[Access], known_sites: Collection[int]
) -> tuple[list[Access], bool]:
    """The accesses beyond the board, and whether there are some that cannot be placed.

    The place of "row 16" may be the next array's. So it counts only for an instruction that also searches real cells,
    or for a sweep that runs straight on into it.
    """
    sites = {each.site for each in found if each.sweep is None and each.site}.union(known_sites)
    on_board, latest = {each.at: each for each in found}, dict[int, Access]()
    outside, lowest, stray = [], board.height, False
    for at, event in enumerate(trace.events):
        if at in on_board:
            latest[event.site] = on_board[at]
        elif event.kind != "line" and event.site and (event.site in sites or event.site in latest):
            cell, before = grid.beyond(event.place, board), latest.get(event.site)
            if not (cell and -REACH <= cell[0] <= lowest + REACH and -REACH <= cell[1] < board.width + REACH):
                stray |= event.site in sites and not grid.down
                continue
            sweep = before.sweep if before and abs(cell[0] - before.cell[0]) <= 1 else None
            if sweep is not None or event.site in sites:
                latest[event.site] = _access(trace, at, cell)._replace(sweep=sweep)
                outside.append(latest[event.site])
                lowest = max(lowest, cell[0])
    return outside, stray
