"""A problem is a list of cases in a format; a case is a board and the blocks to drop on it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from .board import Board
from .errors import Remark, refuse
from .piece import Move
from .rules import Rules
from .settle import Result, settle

if TYPE_CHECKING:
    from .formats.reading import Reading

Progress = Callable[[str, int, int], None]
"""Told the stage (`read` or `solve`), how much is done, and out of how much."""


def quiet(stage: str, done: int, total: int) -> None:
    """The `Progress` that shows nothing."""


class Case(NamedTuple):
    board: Board
    moves: tuple[Move, ...]


class Format(NamedTuple):
    """All that sets one problem apart from the others."""

    name: str
    rules: Rules
    read: Callable[["Reading"], Sequence[Case]]
    likeness: Callable[[list[list[str]]], float]
    """From 0 to 1, how much these lines of words look like the format. It picks whose error is shown."""
    write_input: Callable[[Sequence[Case]], str]
    """The judge's exact layout."""
    write_output: Callable[[int, Result], str]
    """The output for one case, given its number."""
    between_outputs: str = ""
    origin: int = 0
    """The number of the first row and column."""
    lettered: bool = False
    """Whether cells show the letter of their block."""
    single: bool = False
    """Whether a case is one block in a box, rather than a sequence."""


class Problem(NamedTuple):
    format: Format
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
