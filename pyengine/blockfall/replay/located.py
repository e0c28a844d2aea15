"""A program's board, once the probes have shown where it is, and what the program does to it on any input."""

from collections.abc import Iterator, Sequence

from ..board import Board
from ..cells import EMPTY, FILLED
from ..check.output import read_output
from ..check.suite import TestCase
from ..drop import Block, landing
from .accesses import read_copy, searching_sites
from .actions import find_actions, is_rearranged
from .bit_rows import BitRows, find_bit_rows
from .grids import Grid, find_grids
from .parting import Drop
from .rounds import find_rounds
from .trace import Trace


class Located:
    def __init__(self, runs: Sequence[tuple[Board, Trace]]) -> None:
        """`runs` are the probes' boards, each with its trace."""
        self.grids = list(_true_grids(runs))
        """Each copy of the board, with the instructions that search it."""
        self.bit_rows: BitRows | None = None
        if runs and not self.grids and (rows := find_bit_rows(*runs[0])):
            self.bit_rows = rows
            self.grids = list(_true_grids([(board, rows.unpacked(trace)) for board, trace in runs]))

    def follow(self, test: TestCase, trace: Trace) -> Drop | None:
        """None if there is no board, or the self-check fails."""
        if not (self.grids and trace.events):
            return None
        ((board, (move,)),) = test.cases
        trace = self.bit_rows.unpacked(trace) if self.bit_rows else trace
        answer = None if trace.cut or trace.run.fault else read_output(test, trace.run.output).answers[0]
        output = None
        if isinstance(answer, Board):  # a program may print 2 for its block
            output = Board("".join(EMPTY if mark == EMPTY else FILLED for mark in row) for row in answer.rows)
        copies = [copy for grid, sites in self.grids if (copy := read_copy(trace, grid, board, sites))]
        if not (actions := find_actions(copies, board, output, len(trace.events))):
            return None
        start = Block(move.piece, 0, move.column)
        stop = landing(board, start)
        return Drop(board, stop, trace, actions, find_rounds(actions.accesses, start, stop, test.format.rules.clears))


def _true_grids(runs: Sequence[tuple[Board, Trace]]) -> Iterator[tuple[Grid, set[int]]]:
    """A copy counts only if every look at it, on every probe, returns what it should."""
    for grid in find_grids(runs):
        copies = [(read_copy(trace, grid, board), board) for board, trace in runs]
        if all(copy and not is_rearranged(copy, board) for copy, board in copies):
            yield grid, {site for copy, board in copies if copy for site in searching_sites(copy, board)}
