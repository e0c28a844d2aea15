"""What a program did to the board: its looks, paints and erasures, checked against its output."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ..board import Board
from ..cells import Cell
from .accesses import Access, Copy, inside, updates
from .sweeps import least_sweep


class Actions(NamedTuple):
    """What is left without the reading, the copying and the printing."""

    accesses: list[Access]
    main: int
    """The copy that was the first to hold the output."""
    unseen: set[Cell]
    """Cells that were read before the last access, in a sweep or in painting, and so are not among the looks."""
    printed: list[Cell]
    """Cells that the output has as filled, though they were never stored."""
    stray: bool

    def final(self, board: Board) -> Board:
        return changed(board, (each for each in self.accesses if each.copy == self.main)).painted(self.printed)


def find_actions(copies: Sequence[Copy], board: Board, output: Board | None, events: int) -> Actions | None:
    """None unless the input, with the paints and the erasures of some copy, is the output, and the looks agree.

    `events` is the length of the trace.
    """
    lists = [[each._replace(copy=at) for each in copy.accesses] for at, copy in enumerate(copies) if copy.accesses]
    looks = sorted(each for own in lists for at, each in enumerate(own) if _is_look(own, at))
    began = next((each.at for each in looks if each.sweep is None), None)
    changes = {own[0].copy: _changes(own, board, began) for own in lists}
    fitting = [copy for copy, own in changes.items() if output is None or changed(board, own) == output]
    printed: list[Cell] = []
    if not fitting and output is not None and set(output.cells) >= set(board.cells):
        # Only a copy that is read until the very end is being printed. Another may be just the input's text.
        last_read = {each.copy: each.at for each in looks}
        fitting = [copy for copy, at in last_read.items() if not changes[copy] and events - at < least_sweep(board)]
        printed = [cell for cell in output.cells if not board.filled(*cell)]
    if not fitting:
        return None
    main = min(fitting, key=lambda copy: changes[copy][-1].at if changes[copy] else math.inf)

    copied = {each.at - 1 for own in lists for each in own if each.kind != "look"}
    looks = _without_printing(_without_copying(looks, copied), changes[main], began)
    # A scratch copy is drawn too, if the program looks at what it has put there.
    last_looks = {each.copy: each.at for each in looks}
    scratch = (each for copy, own in changes.items() if copy != main for each in own)
    accesses = sorted([*looks, *changes[main], *(each for each in scratch if each.at < last_looks.get(each.copy, 0))])
    if not _agree(accesses, board):
        return None
    last, shown = accesses[-1].at if accesses else 0, {each.at for each in looks}
    read = (each for own in lists for each in own if each.kind == "look")
    unseen = {each.cell for each in read if each.at < last and each.at not in shown and each.at not in copied}
    return Actions(accesses, main, unseen, printed, any(copy.stray for copy in copies))


def is_rearranged(copy: Copy, board: Board) -> bool:
    """Whether much of a dense board is emptied, as when it is flipped in place. Then a place is not one cell."""
    began = next((each.at for each in copy.accesses if each.kind == "look" and each.sweep is None), None)
    erased = {each.cell for each in _changes(copy.accesses, board, began) if each.kind == "erase"}
    return len(erased.intersection(board.cells)) > max(len(board.cells) // 3, 8)


def changed(board: Board, accesses: Iterable[Access]) -> Board:
    """The board once these have been carried out."""
    final = {each.cell: each.filled for each in accesses if each.kind != "look" and each.value is not None}
    cells = (cell for cell in {*board.cells, *final} if final.get(cell, True) and inside(cell, board))
    return Board.empty(board.height, board.width).painted(cells)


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
    # Until it is looked at, or the search begins, a cell may be written several times on its way to holding the input.
    looked = {each.cell: each.at for at, each in reversed([*enumerate(accesses)]) if _is_look(accesses, at)}
    searching = math.inf if began is None else began
    early = {each.cell: each.at for _, each in writes if each.at < min(searching, looked.get(each.cell, math.inf))}

    drawn, stored, kept = dict[Cell, bool](), dict[Cell, bool](), []
    for at, each in writes:
        loading, on_board = each.cell in early and each.at <= early[each.cell], inside(each.cell, board)
        was = drawn.get(each.cell, on_board and board.filled(*each.cell))
        plain = each.site and each.sweep is None and not loading
        kept_as_it_was = updates(accesses, at - 1) and accesses[at - 1].value == each.value
        restores = on_board and each.filled == board.filled(*each.cell) != was
        if (each.at in fills and not restores) or (loading and each.at < early[each.cell]):
            shown = False
        elif on_board:
            shown = each.filled != was or bool(plain and was and stored.get(each.cell, True) and not kept_as_it_was)
        else:
            shown = bool(plain and not kept_as_it_was and (each.kind == "paint" or was))
        stored[each.cell] = each.filled
        if shown:
            drawn[each.cell] = each.filled
            kept.append(each._replace(given=on_board and board.filled(*each.cell)))
    return kept


def _is_look(accesses: Sequence[Access], at: int) -> bool:
    return accesses[at].kind == "look" and not updates(accesses, at)


def _agree(accesses: Sequence[Access], board: Board) -> bool:
    """Whether each look finds what will be drawn there."""
    drawn: dict[tuple[int, Cell], bool] = {}
    for each in accesses:
        if each.kind != "look":
            drawn[each.copy, each.cell] = each.filled
            continue
        expected = drawn.get((each.copy, each.cell), board.filled(*each.cell))
        if each.value is not None and inside(each.cell, board) and each.filled != expected:
            return False
    return True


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
    plain = [each.at for each in looks if each.sweep is None]
    end = changes[-1].at if changes else plain[-1] if plain else sweeps[-1] if sweeps else 0
    # A program that draws its block on the way may test it once more after its last paint.
    if changes and changes[0].at < (end if began is None else began):
        end = max(end, *plain[-1:], sweeps[-1] - 1 if sweeps else 0)
    start = min(changes[0].at if changes else end, end if began is None else began)
    leading = [sweep for sweep in sweeps if sweep < start]
    # A sweep before the search is part of it if it is made again and again, or goes on during it, or is all there is.
    sites = Counter(each.site for each in looks if each.at == each.sweep and each.at < end)
    kept = {each.sweep for each in looks if sites[each.site] > 1 or (began is not None and each.at > began)}
    reading = set(leading[:-1] if began is None else leading) - kept
    return [each for each in looks if each.at <= end and each.sweep not in (*reading, end)]
