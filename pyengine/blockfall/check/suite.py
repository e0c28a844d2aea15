"""A suite is one problem's ordered list of test cases. They are made on demand, since most checks end early."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from ..board import Board
from ..errors import refuse
from ..problems import FORMATS, format_named
from ..problems.format import Format
from ..problems.problem import Case
from ..settle import Result, settle
from .checks import Checks, Recipe
from .output import ENDED, Answer


def checkable() -> list[str]:
    """The names of the problems that have a checker, the default first."""
    return [name for name, format in FORMATS.items() if format.checks()]


@lru_cache(maxsize=16)
def checks_of(format: Format) -> Checks:
    if not (checks := format.checks()):
        raise refuse("check.no-checker", format=format.name, formats=", ".join(checkable()))
    return checks


class TestCase:
    """An input, with its right answer."""

    def __init__(self, format: Format, cases: Iterable[Case]) -> None:
        self.format, self.checks, self.cases = format, checks_of(format), tuple(cases)
        self.text = format.write_input(self.cases)

    @cached_property
    def results(self) -> list[Result]:
        different = {id(case): case for case in self.cases}  # the longest input repeats one case
        settled = {key: settle(board, moves, self.format.rules) for key, (board, moves) in different.items()}
        return [settled[id(case)] for case in self.cases]

    @cached_property
    def answers(self) -> list[Answer]:
        return [self.answer(result.board, result.ended) for result in self.results]

    @cached_property
    def expected(self) -> str:
        outputs = (self.format.write_output(number, result) for number, result in enumerate(self.results, 1))
        return self.format.between_outputs.join(outputs)

    def answer(self, board: Board, ended: bool) -> Answer:
        """What the output shows of a case that comes to this."""
        return ENDED if ended and self.format.game_over else board


class Suite:
    def __init__(self, format: Format, thorough: bool) -> None:
        self.format, self.checks, self.thorough = format, checks_of(format), thorough
        self._made: dict[int, TestCase] = {}
        self._ready = 0

    @cached_property
    def _recipes(self) -> Sequence[Recipe]:
        return self.checks.recipes(self.thorough)

    def __len__(self) -> int:
        return len(self._recipes)

    def __getitem__(self, index: int) -> TestCase:
        if index not in self._made:
            self._made[index] = TestCase(self.format, self._recipes[index]())
        return self._made[index]

    def prepare(self, count: int) -> bool:
        """Make some more inputs and their answers ahead of need. Returns whether any are left."""
        for index in range(self._ready, min(self._ready + count, len(self))):
            self._ready += bool(self[index].expected)
        return self._ready < len(self)

    def by_hand(self) -> list[TestCase]:
        """The few inputs to offer someone who runs the program and pastes its output."""
        return [TestCase(self.format, cases) for cases in self.checks.by_hand()]


def suite(format: str | None = None, thorough: bool = False) -> Suite:
    """The same inputs in the same order every time. The thorough list starts with the usual one."""
    return _suite(format_named(format or checkable()[0]), thorough)


_suite = lru_cache(maxsize=8)(Suite)
