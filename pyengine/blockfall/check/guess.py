"""A guess that a program has one or two known mistakes, and what each of its outputs says for or against it."""

from collections.abc import Iterator
from copy import copy
from typing import Literal, NamedTuple

from ..board import Board
from ..cells import EMPTY
from .diff import plain
from .mistakes import NO_FLOOR, UNREAD_REST, Mistake
from .model import Outcome, simulate
from .output import Answer
from .program import Attempt
from .suite import TestCase
from .variants import Variant

Fit = Literal["agrees", "luck", "unsure", "unexplained", "contradicts"]
"""How an output fits a guess.

luck: with no floor, the block stopped on the floor or a row beneath it, as other data in memory can make it do.
unsure: programs with these mistakes differ here.
unexplained: it is wrong in some other way.
contradicts: it is what the program would give without one of the mistakes.
"""


class Way(NamedTuple):
    """A mistake as it is written. `unread-rest` has no variant."""

    mistake: Mistake
    variant: Variant | None


class Models:
    """Remembers the simulations, since guesses share them."""

    def __init__(self) -> None:
        self._known: dict[tuple[TestCase, frozenset[Variant], int], tuple[list[Outcome], list[Answer]]] = {}

    def __call__(
        self, test: TestCase, variants: frozenset[Variant], lower: int = 0
    ) -> tuple[list[Outcome], list[Answer]]:
        if (key := (test, variants, lower)) not in self._known:
            outcomes = simulate(test.format, test.cases, variants, lower)
            self._known[key] = outcomes, [test.answer(each.board, each.ended) for each in outcomes]
        return self._known[key]


class Guess:
    def __init__(self, models: Models, *ways: Way) -> None:
        self.ways, self._models = ways, models
        self.variants = frozenset(way.variant for way in ways if way.variant)
        self.floorless = any(way.mistake is NO_FLOOR for way in ways)
        self._unread = any(way.mistake is UNREAD_REST for way in ways)

    def shown(self, test: TestCase) -> Iterator[Way]:
        """Those of its mistakes that make a difference to a test."""
        for way in self.ways:
            if self.cut(test) if way.mistake is UNREAD_REST else self.differs(test, self._without(way)):
                yield way

    def proves(self, way: Way, test: TestCase) -> bool:
        """Whether agreeing on this test speaks for that mistake, and is not just the other one's doing."""
        if way.mistake is UNREAD_REST:
            return self.cut(test) is not None
        if way.mistake is NO_FLOOR:
            return self._lost(test)
        return not (self._lost(test) or self.cut(test)) and self.differs(test, self._without(way))

    def differs(self, test: TestCase, variants: frozenset[Variant]) -> bool:
        return self._models(test, self.variants)[1] != (self._models(test, variants)[1] if variants else test.answers)

    def may_hang(self, test: TestCase) -> bool:
        return self._lost(test) or self._may_look_beneath(test) or self.cut(test) is not None

    def matches(self, attempt: Attempt) -> bool:
        return _theirs(attempt) == self._models(attempt.test, self.variants)[1]

    def fit(self, attempt: Attempt) -> Fit:
        test, fault = attempt.test, attempt.run.fault
        if self.cut(test):
            return "unsure"
        if self.matches(attempt) or (fault and self._lost(test)):
            return "agrees"
        if Variant.NO_FLOOR in self.variants and self._lost(test) and (depth := self.depth(attempt)) is not None:
            return "agrees" if depth > 1 else "luck"
        if not self.sure(test) or (fault and self._may_look_beneath(test)):
            return "unsure"
        without = (self._models(test, self._without(way))[1] for way in self.ways)
        return "contradicts" if any(_theirs(attempt) == each for each in without) else "unexplained"

    def sure(self, test: TestCase) -> bool:
        return all(each.sure for each in self._models(test, self.variants)[0])

    def depth(self, attempt: Attempt) -> int | None:
        """How many rows beneath the floor the program's block stopped; None if it is not at any such place."""
        test, theirs, others = attempt.test, _theirs(attempt), self.variants - {Variant.NO_FLOOR}
        depths = range(2 * test.cases[0].moves[0].piece.height)
        return next((depth for depth in depths if theirs == self._models(test, others, depth)[1]), None)

    def cut(self, test: TestCase) -> TestCase | None:
        """For `unread-rest`, the test without what follows each game's end; None if no later case depends on that."""
        if not self._unread or len(test.cases) == 1:
            return None
        wanted = [each.played if each.ended else None for each in self._models(test, self.variants)[0]]
        if test.checks.cut_short(test.cases, [*wanted[:-1], None]) in (None, test.text):
            return None
        cut = copy(test)
        cut.text = test.checks.cut_short(test.cases, wanted) or test.text
        return cut

    def _without(self, way: Way) -> frozenset[Variant]:
        return self.variants - {way.variant}

    def _lost(self, test: TestCase) -> bool:
        return any(each.lost for each in self._models(test, self.variants)[0])

    def _may_look_beneath(self, test: TestCase) -> bool:
        """Whether a program with no floor leaves its array here if it tests the box's blanks, or scans each column."""
        if not self.floorless:
            return False
        (outcome, *_), board = self._models(test, self.variants)[0], test.cases[0].board
        return any(
            block.top + block.piece.height >= board.height
            or not all(any(row[c : c + 1].strip(EMPTY) for row in board.rows) for _, c in block.blue)
            for block in outcome.blocks
        )


def _theirs(attempt: Attempt) -> list[Answer | None]:
    return [plain(each) if isinstance(each, Board) else each for each in attempt.output.answers]
