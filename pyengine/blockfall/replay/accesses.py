"""From a trace to what the program did to the board: its looks, paints and erasures, checked against its output."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from ..board import Board
from ..cells import Cell
from .grids import Grid, is_filled
from .sweeps import least_sweep, sweeps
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

    @property
    def filled(self) -> bool:
        return self.value is not None and is_filled(self.value)


class Copy(NamedTuple):
    """All that was done to one copy of the board."""

    accesses: list[Access]
    stray: bool
    """Whether an instruction that looks at it also went to a place that is no known cell."""


class Actions(NamedTuple):
    """What is left without the reading, the copying and the printing."""

    accesses: list[Access]
    unseen: set[Cell]
    """Cells that were read before the last of these, in a sweep or in painting, and so are not among the looks."""
    printed: list[Cell]
    """Cells that the output has as filled, though they were never stored."""
    stray: bool


def inside(cell: Cell, board: Board) -> bool:
    return 0 <= cell[0] < board.height and 0 <= cell[1] < board.width


def read_copy(trace: Trace, grid: Grid, board: Board, known_sites: Collection[int] = ()) -> Copy | None:
    """None if a look returns what neither the input nor the program put there, so that this is not the board."""
    events, cells = trace.events, grid.cells
    found = [_access(trace, at, cells[event.place]) for at, event in enumerate(events) if event.place in cells]
    for sweep in sweeps([(each.cell, each.site) for each in found], board):
        for at in sweep:
            found[at] = found[at]._replace(sweep=found[sweep[0]].at)

    # The place of "row 16" may be the next array's, so it counts only for an instruction that also touches real cells.
    sites = {each.site for each in found if each.sweep is None and each.site}.union(known_sites)
    lowest, stray = board.height, False
    for at, event in enumerate(events):
        if event.site in sites and event.kind != "line" and event.place not in cells:
            cell = grid.beyond(event.place, board)
            if cell and -REACH <= cell[0] <= lowest + REACH and -REACH <= cell[1] < board.width + REACH:
                found.append(_access(trace, at, cell))
                lowest = max(lowest, cell[0])
            else:
                stray |= not grid.down
    found.sort()

    stored: dict[Cell, bool] = {}
    for at, each in enumerate(found):
        if each.value is None or not inside(each.cell, board):
            continue
        agrees = each.filled in (stored.get(each.cell), board.filled(*each.cell))
        if each.kind == "look" and not agrees and not _updates(found, at):
            return None
        stored[each.cell] = each.filled
    return Copy(found, stray)


def searching_sites(copy: Copy, board: Board) -> set[int]:
    return {each.site for each in copy.accesses if each.sweep is None and each.site and inside(each.cell, board)}


def find_actions(copies: Sequence[Copy], board: Board, output: Board | None) -> Actions | None:
    """None unless the input, with the paints and the erasures, is the output.

    The looks are those at any copy. The paints are those of the copy that was the first to hold the output.
    """
    looks = sorted(each for copy in copies for at, each in enumerate(copy.accesses) if _is_look(copy.accesses, at))
    began = next((each.at for each in looks if each.sweep is None), None)
    choices = [_changes(copy.accesses, board, began) for copy in copies if copy.accesses]
    fitting = [changes for changes in choices if output is None or changed(board, changes) == output]
    printed: list[Cell] = []
    if not fitting and output is not None and [] in choices and set(output.cells) >= set(board.cells):
        fitting, printed = [[]], [cell for cell in output.cells if not board.filled(*cell)]
    if not fitting or len(printed) > 16:
        return None
    changes = min(fitting, key=lambda changes: (not changes, changes[-1].at if changes else 0))

    copied = {each.at - 1 for copy in copies for each in copy.accesses if each.kind != "look"}
    looks = _without_printing(_without_copying(looks, copied), changes, began)
    accesses = sorted(looks + changes)
    last, shown = accesses[-1].at if accesses else 0, {each.at for each in looks}
    read = (each for copy in copies for each in copy.accesses if each.kind == "look")
    unseen = {each.cell for each in read if each.at < last and each.at not in shown and each.at not in copied}
    return Actions(accesses, unseen, printed, any(copy.stray for copy in copies))


def changed(board: Board, accesses: Iterable[Access]) -> Board:
    """The board once these have been carried out."""
    final = {each.cell: each.filled for each in accesses if each.kind != "look" and each.value is not None}
    cells = (cell for cell in {*board.cells, *final} if final.get(cell, True) and inside(cell, board))
    return Board.empty(board.height, board.width).painted(cells)


def _access(trace: Trace, at: int, cell: Cell) -> Access:
    kind, line, _, value, site = trace.events[at]
    painting = value is None or is_filled(value)
    return Access(at, "look" if kind == "read" else "paint" if painting else "erase", cell, value, line, site)


def _updates(accesses: Sequence[Access], at: int) -> bool:
    """Whether a read is part of the write that follows it, as in `board[r][c] |= x`."""
    if not 0 <= at < len(accesses) - 1:
        return False
    read, write = accesses[at : at + 2]
    return read.kind == "look" != write.kind and read.cell == write.cell and read.line == write.line


def _is_look(accesses: Sequence[Access], at: int) -> bool:
    return accesses[at].kind == "look" and not _updates(accesses, at)


def _changes(accesses: Sequence[Access], board: Board, began: int | None) -> list[Access]:
    """The writes that change the board as it is drawn, or that paint a cell which is filled already."""
    writes = [(at, each) for at, each in enumerate(accesses) if each.kind != "look"]
    fills: set[int] = set()
    for _, group in groupby(writes, key=lambda pair: pair[1].value):
        run = [each for _, each in group]
        if len({each.cell for each in run if inside(each.cell, board)}) >= least_sweep(board):
            # What follows a fill with the same value may be the program's own doing.
            first = {each.cell: each for each in reversed(run)}
            fills.update(each.at for each in run if first[each.cell] is each or not inside(each.cell, board))
    # Before the search, a cell may be written several times on its way to holding the input.
    early = {each.cell: each.at for _, each in writes if began is None or each.at < began}

    drawn, stored, kept = dict[Cell, bool](), dict[Cell, bool](), []
    for at, each in writes:
        loading, on_board = each.cell in early and each.at <= early[each.cell], inside(each.cell, board)
        was = drawn.get(each.cell, on_board and board.filled(*each.cell))
        plain = each.site and each.sweep is None and not loading
        kept_as_it_was = _updates(accesses, at - 1) and accesses[at - 1].value == each.value
        if each.at in fills or (loading and each.at < early[each.cell]):
            shown = False
        elif on_board:
            shown = each.filled != was or bool(plain and was and stored.get(each.cell, True) and not kept_as_it_was)
        else:
            shown = bool(plain and not kept_as_it_was and (each.kind == "paint" or was))
        stored[each.cell] = each.filled
        if shown:
            drawn[each.cell] = each.filled
            kept.append(each)
    return kept


def _without_copying(looks: list[Access], copied: Collection[int]) -> list[Access]:
    """`copied` are the events that come just before a write to some copy."""
    copying = {each.sweep for each in looks if each.sweep is not None}
    for sweep, group in groupby(sorted(looks, key=lambda each: each.sweep or 0), key=lambda each: each.sweep):
        feeds = [each.at in copied for each in group]
        if sum(feeds) < len(feeds) / 2:
            copying.discard(sweep)
    return [each for each in looks if each.sweep not in copying]


def _without_printing(looks: list[Access], changes: list[Access], began: int | None) -> list[Access]:
    """Nor the sweeps of reading. A sweep that is the whole search, as for the columns' heights, stays."""
    sweeps = sorted({each.sweep for each in looks if each.sweep is not None})
    if changes:
        end = changes[-1].at
    else:
        end = max((each.at for each in looks if each.sweep is None), default=sweeps[-1] if sweeps else 0)
    first = max((sweep for sweep in sweeps if sweep < (end if began is None else began)), default=0)
    leads = began is None or any(each.sweep == first and each.at > began for each in looks)
    return [
        each
        for each in looks
        if each.at <= end and (each.sweep is None or first < each.sweep < end or (each.sweep == first and leads))
    ]
