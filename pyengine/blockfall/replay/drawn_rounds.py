"""The steps of a program that draws its block on the board at each row of the fall: one for each place."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..cells import Cell
from ..piece import Piece
from .accesses import Access, Round


def drawn_rounds(accesses: Sequence[Access], piece: Piece, clears: bool) -> list[Round]:
    """There are none for a program that paints its block only once."""
    paints = [at for at, each in enumerate(accesses) if each.kind == "paint"]
    paints = [at for at in paints if accesses[at].site] or paints
    places: list[tuple[int, int, int]] = []
    for first, last, depth in _places([(at, accesses[at].cell) for at in paints], piece):
        if places and depth == places[-1][2]:
            places[-1] = places[-1][0], last, depth
        elif places and clears and abs(depth - places[-1][2]) > 1:
            break
        else:
            places.append((first, last, depth))
    if len(places) < 2 or places[0][2] > 1 or places[1][2] != places[0][2] + 1:
        return []

    starts = [0]
    for (_, last, _), (first, _, _) in pairwise(places):
        # Wiping the old place belongs with drawing the new one, whichever comes first.
        looked = next((at for at in range(last + 1, first) if accesses[at].kind == "look"), first)
        starts.append(next((at for at in range(looked, first) if accesses[at].kind == "erase"), first))
    later = (at for at in range(places[-1][1] + 1, len(accesses)) if accesses[at].kind != "look")
    end = next(later, len(accesses)) if clears else len(accesses)
    spans = zip(pairwise([*starts, end]), places, strict=True)
    rounds = [Round("search", accesses[first:stop], depth) for (first, stop), (_, _, depth) in spans]
    return rounds + [Round("after", accesses[end:])] * (end < len(accesses))


def _places(paints: Sequence[tuple[int, Cell]], piece: Piece) -> Iterator[tuple[int, int, int]]:
    """Runs of paints that fit one place of the piece: the first, the last, and how far down that place is."""
    fits: set[Cell] = set()
    first = last = 0
    depth, left = -1, None
    cells: set[Cell] = set()
    for at, (row, column) in paints:
        own = {(row - r, column - c) for r, c in piece.cells}
        own = {place for place in own if place[1] == left} or own
        if fits & own and (row, column) not in cells:
            fits &= own
        else:
            if fits:
                depth, left = _nearest(fits, depth + 1)
                yield first, last, depth
            fits, first, cells = {place for place in own if place[1] == left} or own, at, set()
        cells.add((row, column))
        last = at
    if fits:
        yield first, last, _nearest(fits, depth + 1)[0]


def _nearest(places: set[Cell], depth: int) -> Cell:
    return min(places, key=lambda place: (abs(place[0] - depth), place))
