"""A suite is one problem's ordered list of inputs. They are made on demand, since most checks end early."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property

from ..board import Board
from ..errors import refuse
from ..problems import FORMATS
from ..problems.ccf import inputs as ccf_inputs
from ..problems.format import Format
from ..problems.nthu import inputs as nthu_inputs
from ..problems.problem import Case
from ..settle import settle

Input = tuple[Case, ...]
Recipe = Callable[[], Input]

RECIPES: dict[str, Callable[[bool], Sequence[Recipe]]] = {"ccf": ccf_inputs.recipes, "nthu": nthu_inputs.recipes}


class TestCase:
    """An input, with its right answer."""

    def __init__(self, format: Format, cases: Iterable[Case]) -> None:
        self.format, self.cases = format, tuple(cases)
        self.text = format.write_input(self.cases)
        self._answer: tuple[list[Board], str] | None = None

    @property
    def boards(self) -> list[Board]:
        return self._answered()[0]

    @property
    def expected(self) -> str:
        return self._answered()[1]

    def _answered(self) -> tuple[list[Board], str]:
        if not self._answer:
            format = self.format
            different = {id(case): case for case in self.cases}  # the longest input repeats one case
            settled = {key: settle(board, moves, format.rules) for key, (board, moves) in different.items()}
            results = [settled[id(case)] for case in self.cases]
            outputs = (format.write_output(number, result) for number, result in enumerate(results, 1))
            self._answer = [result.board for result in results], format.between_outputs.join(outputs)
        return self._answer


class Suite:
    def __init__(self, format: Format, thorough: bool) -> None:
        self.format, self.thorough = format, thorough
        self._made: dict[int, TestCase] = {}
        self._ready = 0

    @cached_property
    def _recipes(self) -> Sequence[Recipe]:
        return RECIPES[self.format.name](self.thorough)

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
        if self.format.one_block:
            return [self[index] for index in range(ccf_inputs.TELLING)]
        return [TestCase(self.format, cases) for cases in nthu_inputs.by_hand()]


@cache
def suite(format: str = "ccf", thorough: bool = False) -> Suite:
    """The same inputs in the same order every time. The thorough list starts with the usual one."""
    if format not in RECIPES:
        raise refuse("check.no-checker", format=format, formats=", ".join(RECIPES))
    return Suite(FORMATS[format], thorough)
