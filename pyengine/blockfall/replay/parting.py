"""Where a program parts from the right drop, as one fact. Each says what happened, and never what the bug is."""

from collections.abc import Sequence
from typing import NamedTuple

from ..board import Board
from ..cells import Cell
from ..drop import Block
from ..messages import Message, message
from ..step import named
from .accesses import Access, Round, inside
from .actions import Actions, changed
from .trace import Trace


class Fact(NamedTuple):
    kind: str
    """Its sentence is `replay.fact.KIND`."""
    step: int
    """An index into the rounds, or their number for the step after them."""
    cells: Sequence[Cell] = ()
    line: int = 0
    distance: int = 0
    """In rows or columns."""

    def sentence(self, origin: int) -> Message:
        cells = named(tuple(self.cells), origin)
        return message(f"replay.fact.{self.kind}", cells=cells, line=self.line, count=self.distance or len(self.cells))


class Drop(NamedTuple):
    """A program's drop beside the right one."""

    board: Board
    stop: Block
    """Where the right block rests."""
    trace: Trace
    actions: Actions
    rounds: Sequence[Round]

    @property
    def looks(self) -> list[tuple[int, Access]]:
        """Those of the search, each with its round."""
        searching = ((at, each) for at, each in enumerate(self.rounds) if each.kind == "search")
        return [(at, access) for at, each in searching for access in each.accesses if access.kind == "look"]

    @property
    def changes(self) -> list[tuple[int, Access]]:
        """Those up to the end of the painting, each with its round. A scratch copy's are left out."""
        rounds = ((at, each) for at, each in enumerate(self.rounds) if each.kind != "after")
        changes = [(at, access) for at, each in rounds for access in each.accesses if access.kind != "look"]
        return [(at, each) for at, each in changes if each.copy == self.actions.main] or changes

    @property
    def painted(self) -> set[Cell]:
        """The cells that the program's block ends on, as far as they were stored or printed."""
        last = {each.cell: each.kind for _, each in self.changes}
        return {cell for cell, kind in last.items() if kind == "paint"}.union(self.actions.printed)

    @property
    def finished(self) -> bool:
        return not (self.trace.cut or self.trace.run.fault)


def find_parting(drop: Drop, right: bool, clears: bool) -> Fact | None:
    """`right` says whether the output is. A right program has no parting, however it got there."""
    if right:
        return None
    board, stop, _, _, rounds = drop
    painting = next((at for at, each in enumerate(rounds) if each.kind == "paint"), len(rounds))
    moved = _displacement(drop)
    if moved and moved[0] < 0 and not drop.finished and painting == len(rounds):
        moved = None  # a block that is drawn as it falls had not come to rest
    if moved and not moved[1] and moved[0]:
        return _too_low(drop, moved[0], painting) if moved[0] > 0 else _too_high(drop, -moved[0], painting)
    if not drop.finished and not drop.painted and any((each.depth or 0) > stop.top for each in rounds):
        fact = _too_low(drop, 0, painting)
        lowest = [max((row for row, _ in each.looks), default=0) for each in rounds]
        if max(lowest[fact.step + 1 :], default=0) > lowest[fact.step]:
            return fact
    if erased := _erasure(drop):
        return erased
    if moved and moved[1]:
        return Fact("right" if moved[1] > 0 else "left", painting, distance=abs(moved[1]))
    if not drop.finished:
        return _ending(drop)
    settled = changed(board, (each for _, each in drop.changes)).painted(drop.actions.printed)
    if settled != board.merged(stop):
        return Fact("elsewhere", painting, sorted(drop.painted)) if drop.painted else Fact("no-paint", len(rounds))
    if drop.actions.final(board) != (settled.cleared() if clears else settled):
        return Fact("clearing", len(rounds) - bool(rounds))
    return Fact("printing", len(rounds))


def _displacement(drop: Drop) -> tuple[int, int] | None:
    """By how many rows and columns the program's block is off, if just one place explains its paints."""
    board, stop, painted = drop.board, drop.stop, drop.painted
    if not painted:
        return None
    row, column = min(painted)
    shifts = []
    for r, c in stop.cells:
        cells = set(stop.moved(row - r, column - c).cells)
        # A paint of a filled cell may leave no trace, and neither may one that a bounds test or a crash prevented.
        hidden = all(not inside(cell, board) or board.filled(*cell) for cell in cells - painted)
        if painted <= cells and (hidden or not drop.finished):
            shifts.append((row - r, column - c))
    return shifts[0] if len(shifts) == 1 else None


def _too_low(drop: Drop, rows: int, painting: int) -> Fact:
    """`rows` is 0 if the search went on past the stop but nothing was painted."""
    board, stop, _, actions, rounds = drop
    hits, looks, then = stop.hits(board), drop.looks, "painted" if rows else "searched"
    on_hits = [(at, look) for at, look in looks if look.cell in hits]
    level = next((at for at, each in enumerate(rounds) if each.depth == stop.top), None)
    if seen := [(at, look) for at, look in on_hits if look.filled]:
        # The look that is meant for this cell, at the block's own level, rather than a sweep that passes over it.
        at, look = min(seen, key=lambda pair: (pair[0] != level, pair[1].sweep is not None))
        what = "saw-cell" if inside(look.cell, board) else "saw-floor"
        return Fact(f"{what}.{then}", at, [look.cell], look.line, rows)
    if beneath := [(at, look) for at, look in on_hits if not inside(look.cell, board) and look.value is not None]:
        at, look = beneath[0]
        return Fact("empty-floor", at, [look.cell], look.line)

    cell = next((hit for hit in hits if inside(hit, board)), None)
    in_column = (at for at, look in looks if cell and look.cell[1] == cell[1] and rounds[at].depth is None)
    step = level if level is not None else next(in_column, looks[-1][0] if looks else painting)
    if not cell:
        return Fact(f"floor.{then}", step, distance=rows)
    elsewhere = any(each.kind == "look" and each.cell == cell for each in actions.accesses)
    if not looks or on_hits or elsewhere or cell in actions.unseen:
        return Fact(f"passed.{then}", step, [cell], distance=rows)
    return Fact("unseen", step, [cell], distance=rows)


def _too_high(drop: Drop, rows: int, painting: int) -> Fact:
    looks = drop.looks
    last = looks[-1][0] if looks else painting
    if last < painting < len(drop.rounds) and drop.rounds[last].depth is not None:
        filled = [look for at, look in looks if at == last and look.filled and _was_filled(drop, look.cell)]
        path = {cell for top in range(drop.stop.top + 1) for cell in drop.stop.moved(-top).orange}
        if filled and not any(look.cell in path for look in filled):
            return Fact("beside", last, [filled[0].cell], filled[0].line, rows)
    return Fact("high", painting, distance=rows)


def _was_filled(drop: Drop, cell: Cell) -> bool:
    """And not by the program's own block."""
    return not inside(cell, drop.board) or drop.board.filled(*cell)


def _erasure(drop: Drop) -> Fact | None:
    last = {each.cell: (at, each) for at, each in drop.changes}
    for at, each in last.values():
        if each.kind == "erase" and inside(each.cell, drop.board) and drop.board.filled(*each.cell):
            return Fact("erased", at, [each.cell], each.line)
    return None


def _ending(drop: Drop) -> Fact:
    trace, accesses, end = drop.trace, drop.actions.accesses, len(drop.rounds)
    if trace.cut:
        return Fact("cut", end)
    if accesses and accesses[-1].value is None:
        last = accesses[-1]
        where = "beneath" if last.cell[0] >= drop.board.height else "outside"
        return Fact(f"crash-{'look' if last.kind == 'look' else 'paint'}.{where}", end - 1, [last.cell], last.line)
    return Fact("crash.line" if trace.run.line else "crash", end, line=trace.run.line or 0)
