"""Cutting what a program did into steps: a row of the fall, the scan of a column, the painting."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..cells import Cell
from ..drop import Block
from .accesses import Access, Round
from .drawn_rounds import drawn_rounds

LONGEST_PERIOD = 64


def find_rounds(accesses: Sequence[Access], start: Block, stop: Block, clears: bool) -> list[Round]:
    """`start` and `stop` are the right block's."""
    if rounds := drawn_rounds(accesses, start.piece, clears):
        return rounds
    ends = _search_ends(accesses)
    search, rest = accesses[:ends], accesses[ends:]
    painted = len(rest)
    if clears and (first := next((each for each in rest if each.kind != "look"), None)):
        others = (at for at, each in enumerate(rest) if each.at > first.at and abs(each.line - first.line) > 1)
        painted = next(others, painted)
    rounds = [*_search_rounds(search, stop == start), Round("paint", rest[:painted]), Round("after", rest[painted:])]
    return _with_depths([each for each in rounds if each.accesses], start)


def _search_ends(accesses: Sequence[Access]) -> int:
    """At the first write that follows a look."""
    first = next((at for at, each in enumerate(accesses) if each.kind == "look"), len(accesses))
    ends = next((at for at in range(first, len(accesses)) if accesses[at].kind != "look"), None)
    if ends is None:
        return len(accesses) if first < len(accesses) else 0
    # A row that is a string is read in order to be painted.
    while accesses[first].line != accesses[ends].line == accesses[ends - 1].line:
        ends -= 1
    return ends


def _search_rounds(search: Sequence[Access], stops_at_once: bool) -> Iterator[Round]:
    """A round that follows the block down has, for now, its number in the fall as its `depth`."""
    plain = [at for at, each in enumerate(search) if each.kind == "look" and each.sweep is None]
    looks = [at for at in plain if not (at and _repeats(search[at - 1], search[at]))]
    pieces = list(_pieces([search[at].cell for at in looks]))
    cells = [search[at].cell for at in looks]
    if len(pieces) == 1 and _is_scan(cells) and cells[0] < cells[-1] and not (stops_at_once and len(cells) <= 4):
        pieces = [(at, at) for at in range(len(looks))]  # the fall of a block that is one column wide
    starts = [
        (_with_its_sweep(search, looks[first], looks[first - 1] if first else -1), depth) for first, depth in pieces
    ]
    if not starts:
        sweeps = [at for at, each in enumerate(search) if each.kind == "look" and each.sweep == each.at]
        starts = [(at, number if len(sweeps) > 2 else None) for number, at in enumerate(sweeps)]
    starts = [(0, starts[0][1] if starts else None), *starts[1:], (len(search), None)]
    for (first, depth), (end, _) in pairwise(starts):
        yield Round("search", search[first:end], depth)


def _repeats(first: Access, second: Access) -> bool:
    """As in `cell == 1 or cell == 2`."""
    return (first.kind, first.cell, first.at + 1) == (second.kind, second.cell, second.at)


def _with_its_sweep(search: Sequence[Access], first: int, last_look: int) -> int:
    """A program that sweeps the board for its block in each round begins the round with that sweep."""
    sweep = search[first - 1].sweep if first else None
    while sweep is not None and first - 1 > last_look and search[first - 1].sweep == sweep:
        first -= 1
    return first


def _pieces(cells: Sequence[Cell]) -> Iterator[tuple[int, int | None]]:
    """Where each step starts, and its number if it is a round of a fall."""
    at, loose = 0, False
    last: tuple[Cell, int, int] | None = None
    """The cell with which the next round would begin, the direction, and that round's number."""
    while at < len(cells):
        period, down, length = _period(cells, at)
        if period > 1 and not (period > 4 and _is_scan(cells[at : at + period])):
            count = last[2] if last and last[:2] == (cells[at], down) else 0
            for number, first in enumerate(range(at, at + length, period), count):
                yield first, number if down == 1 else None
                last = (cells[first][0] + down, cells[first][1]), down, number + 1
            at, loose = at + length, True
        elif last and cells[at] == last[0]:  # near the floor a round may look at fewer cells
            yield at, last[2] if last[1] == 1 else None
            last = (cells[at][0] + last[1], cells[at][1]), last[1], last[2] + 1
            at, loose = at + 1, True
        elif (scan := _scan_length(cells, at)) > (4 if last else 2):
            yield at, None
            at, loose, last = at + scan, False, None
        else:
            if not loose:
                yield at, None
            at, loose = at + 1, True


def _period(cells: Sequence[Cell], at: int) -> tuple[int, int, int]:
    """After how many looks they repeat, how many rows lower, and how many looks keep that up."""
    best = 0, 0, 0
    for period in range(1, min(LONGEST_PERIOD, len(cells) - at - 1) + 1):
        down, end = cells[at + period][0] - cells[at][0], at + period
        while (
            abs(down) <= 1
            and end < len(cells)
            and cells[end] == (cells[end - period][0] + down, cells[at + (end - at) % period][1])
        ):
            end += 1
        repeats = end - at - period
        if repeats and (repeats >= period or end == len(cells)) and end - at > best[2]:
            best = period, down, end - at
            if end == len(cells):
                break
    return best


def _scan_length(cells: Sequence[Cell], at: int) -> int:
    """Of the looks that go straight down, or up, a column."""
    (row, column), end = cells[at], at + 1
    down = -1 if end < len(cells) and cells[end][0] < row else 1
    while end < len(cells) and cells[end] == (row + down * (end - at), column):
        end += 1
    return end - at


def _is_scan(cells: Sequence[Cell]) -> bool:
    return _scan_length(cells, 0) == len(cells)


def _with_depths(rounds: list[Round], start: Block) -> list[Round]:
    """Sets the rounds of the longest fall beside the right block whose orange cells they look at most."""
    falls: list[list[int]] = []
    for at, each in enumerate(rounds):
        if each.depth is not None:
            falls += [[]] * (not each.depth or not falls)
            falls[-1].append(at)
    if not (fall := max(falls, key=len, default=[])):
        return rounds
    whole = fall[:-1] or fall  # the last may end early
    looked = [{each.cell for each in rounds[at].accesses if each.sweep is None} for at in whole[:20]]
    # Where several fit, the program's own block decides: it rests at a round that was stopped, or else a row later.
    paints = [row for each in rounds if each.kind == "paint" for row, _ in each.written("paint")]
    opening, closing = (rounds[at].accesses for at in (fall[0], fall[-1]))
    stopped = len(closing) < len(opening) or any(each.filled for each in closing)
    by_paints = min(paints) - start.cells[0][0] - len(fall) + stopped if paints else None

    def likeness(first: int) -> tuple[int, int, bool, int]:
        pairs = [(cells, start.moved(first + number).orange) for number, cells in enumerate(looked)]
        rows = sum(len({r for r, _ in cells} & {r for r, _ in orange}) for cells, orange in pairs)
        return sum(len(cells.intersection(orange)) for cells, orange in pairs), rows, first == by_paints, -abs(first)

    top = min((r for r, _ in looked[0]), default=0)
    first = max(range(top - 5, top + 4), key=likeness)
    depths = {at: first + number for number, at in enumerate(fall)}
    return [each._replace(depth=depths.get(at)) for at, each in enumerate(rounds)]
