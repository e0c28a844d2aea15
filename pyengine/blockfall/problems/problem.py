"""A problem is a list of cases in a format; a case is a board and the blocks to drop on it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..board import Board
from ..errors import Remark, refuse
from ..piece import Move
from ..settle import Result, settle
from ..text.progress import Progress, quiet

if TYPE_CHECKING:
    from .format import Format


class Case(NamedTuple):
    board: Board
    moves: tuple[Move, ...]


class Problem(NamedTuple):
    format: "Format"
    cases: Sequence[Case]
    warnings: tuple[Remark, ...] = ()

    def case(self, number: int) -> Case:
        """The case of that number, from 1."""
        if not 1 <= number <= len(self.cases):
            raise refuse("input.no-such-case", wanted=number, count=len(self.cases))
        return self.cases[number - 1]

    def results(self, progress: Progress = quiet) -> Iterator[Result]:
        for done, case in enumerate(self.cases):
            progress("solve", done, len(self.cases))
            yield settle(case.board, case.moves, self.format.rules)

    def outputs(self, progress: Progress = quiet) -> Iterator[str]:
        """The judge's output, a case at a time."""
        for number, result in enumerate(self.results(progress), 1):
            yield (self.format.between_outputs if number > 1 else "") + self.format.write_output(number, result)
