"""Sweeps: runs of accesses that pass over most of the board in order, as reading, copying and printing do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..board import Board
from ..cells import Cell

WIDEST_GAP = 5
"""A program that paints while it prints passes over the cells of its block."""


def sweeps(accesses: Sequence[tuple[Cell, int]], board: Board) -> list[list[int]]:
    """Each sweep as the indexes of its accesses, which are given as a cell on the board and a site."""
    found = _in_any_order(accesses, range(len(accesses)), board)
    # A sweep that stops on its way to look at other cells shows only in its own instruction.
    taken = {at for sweep in found for at in sweep}
    by_site = defaultdict(list)
    for at, (_, site) in enumerate(accesses):
        if at not in taken:
            by_site[site].append(at)
    return found + [sweep for indexes in by_site.values() for sweep in _in_any_order(accesses, indexes, board)]


def least_sweep(board: Board) -> int:
    """How many cells a sweep covers at least: most of the board, and more than a block's box."""
    return max(17, board.height * board.width * 3 // 5)


def _in_any_order(accesses: Sequence[tuple[Cell, int]], indexes: Sequence[int], board: Board) -> list[list[int]]:
    """Row by row, upwards or downwards, to the right or to the left."""
    found: list[list[int]] = []
    for down, across in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        if len(indexes) < least_sweep(board):
            break
        keys = [accesses[at][0][0] * down * board.width + accesses[at][0][1] * across for at in indexes]
        runs = [list(indexes[first:end]) for first, end in _rising(keys, least_sweep(board))]
        taken = {at for run in runs for at in run}
        found, indexes = found + runs, [at for at in indexes if at not in taken]
    return found


def _rising(keys: Sequence[int], least: int) -> Iterator[tuple[int, int]]:
    first = 0
    for at in range(1, len(keys) + 1):
        if at == len(keys) or not 0 <= keys[at] - keys[at - 1] <= WIDEST_GAP:
            if at - first >= least and len(set(keys[first:at])) >= least:
                yield first, at
            first = at
