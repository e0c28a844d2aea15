"""A board that is kept as one number for each row. Its trace is rewritten as if each bit had a place of its own."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..board import Board
from .grids import PIECE, SPOILED
from .trace import Change, Event, Trace

BITS = 64
LEAST_CELLS = 40
"""With fewer to compare, other numbers could pass for the board."""
PADDING = 6
"""So many rows above and beneath the board are taken to be rows too."""


class BitRows(NamedTuple):
    rows: range
    """Their places."""
    bits: range
    """Which bit holds each column."""

    def unpacked(self, trace: Trace) -> Trace:
        """A read of a row is a look at each of its cells. Of repeated accesses to a row, the last stands for all."""
        events, moved = list[Event](), list[int]()
        accesses = [at for at, each in enumerate(trace.events) if each.kind != "line" and each.place in self.rows]
        following = dict(pairwise(accesses))
        for at, each in enumerate(trace.events):
            moved.append(len(events))
            if each.kind == "line":
                events.append(each)
            elif each.place in self.rows and not (at in following and _covers(trace.events[following[at]], each)):
                site = each.site if each.kind == "read" else 0  # a write paints only the cells that it changes
                for column, bit in enumerate(self.bits):
                    value = each.value and each.value >> bit & 1
                    events.append(Event(each.kind, each.line, each.place * BITS + column, value, site))
        moved.append(len(events))
        return trace._replace(events=events, changes=[Change(moved[at], changed) for at, changed in trace.changes])


def _covers(later: Event, event: Event) -> bool:
    return later.place == event.place and (
        later.line == event.line if later.kind == "write" else later.site == event.site
    )


def find_bit_rows(board: Board, trace: Trace) -> BitRows | None:
    """From the trace of a probe."""
    lower = range(PIECE.height, board.height)
    if len(lower) < 2 or len(lower) * board.width < LEAST_CELLS:
        return None
    values = {each.place: each.value for each in trace.events if each.kind != "line" and each.value}
    for first in range(min(BITS - board.width, PADDING) + 1):
        for bits in (range(first, first + board.width), range(first + board.width - 1, first - 1, -1)):
            wanted = [sum(board.filled(r, c) << bit for c, bit in enumerate(bits)) for r in lower]
            if rows := _places(values, wanted, sum(1 << bit for bit in bits)):
                start, stride = rows
                ends = start - (board.height + PADDING - 1) * stride, start + (PADDING + 1) * stride
                return BitRows(range(*ends, stride), bits)
    return None


def _places(values: dict[int, int], wanted: Sequence[int], mask: int) -> tuple[int, int] | None:
    """The place of the last row, and the distance from one row to the next."""
    holding = defaultdict(list)
    for place, value in values.items():
        holding[value & mask].append(place)
    for last in holding[wanted[-1]]:
        for stride in (last - other for other in holding[wanted[-2]] if other != last):
            found = (values.get(last - up * stride, 0) & mask for up in range(len(wanted)))
            if sum(row != each for row, each in zip(wanted[::-1], found, strict=True)) <= len(wanted) // SPOILED:
                return last, stride
    return None
