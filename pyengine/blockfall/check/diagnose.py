"""Naming a mistake, only where the program does on many inputs just what its model does."""

from collections.abc import Iterator
from copy import copy
from itertools import islice

from ..board import Board
from .diff import plain
from .mistakes import UNREAD_REST, Mistake, mistakes
from .model import Outcome, simulate
from .output import Answer
from .program import Attempt, Program
from .run import Asking
from .suite import Suite, TestCase
from .variants import Variant

GENERAL = 40
"""How many inputs from the head of the list the model must agree on, whether or not the mistake shows in them."""
PROOFS = 20
"""On how many inputs that show the mistake the program must give the model's very answer."""
MISSES = 1
"""How many disagreements are forgiven: the program may have a rare second mistake."""
DOUBTS = 80
"""How often, where the mistake shows, the program may differ in a way that the model cannot foresee."""
SEARCHED = 2000
LONGEST = 20
"""Inputs with more cases than this are not worth their time."""


def name_mistake(program: Program, suite: Suite, failure: Attempt) -> Asking[Mistake | None]:
    """The known mistake that explains this failure, if the evidence is strong."""
    ways = [(mistake, variant) for mistake in mistakes(suite.format) for variant in mistake.variants]
    for mistake, variant in ways:
        if (yield from _Model(variant).holds(program, suite, failure)):
            return mistake
    if UNREAD_REST in mistakes(suite.format) and (yield from _stops_reading(program, suite, failure)):
        return UNREAD_REST
    if not failure.run.fault:  # a second mistake may be muddling the evidence
        for mistake, variant in ways:
            for other, beside in ways:
                if other is not mistake and (yield from _Model(variant, beside).holds(program, suite, failure)):
                    return mistake
    return None


def _tests(suite: Suite) -> Iterator[TestCase]:
    tests = (suite[index] for index in range(min(len(suite), SEARCHED)))
    return (test for test in tests if len(test.cases) <= LONGEST)


class _Model:
    """The guess that a program has `variant`, and perhaps others `beside` it."""

    def __init__(self, variant: Variant, *beside: Variant) -> None:
        self._variants, self._beside = {variant, *beside}, set(beside)
        self._known: dict[TestCase, tuple[list[Outcome], bool]] = {}
        self._proofs = self._misses = self._doubts = 0
        self._crashes = False

    def holds(self, program: Program, suite: Suite, failure: Attempt) -> Asking[bool]:
        self._crashes = bool(failure.run.fault)
        if len(failure.test.cases) > LONGEST or self._agrees(failure) is False or not self._shows(failure.test):
            return False
        tests = _tests(suite)
        if (yield from program.first(islice(tests, GENERAL), self._refuted_by)):
            return False
        telling = (test for test in tests if self._shows(test))
        # Only as many as are still needed: finding one can take dozens of simulations.
        while self._proofs < PROOFS and (some := list(islice(telling, PROOFS - self._proofs))):
            if (yield from program.first(some, self._refuted_by)):
                return False
        return self._proofs >= PROOFS

    def _refuted_by(self, attempt: Attempt) -> bool:
        agrees = self._agrees(attempt)
        self._misses += agrees is False
        if self._shows(attempt.test):
            self._proofs += agrees is True
            # In C, what lies beneath the board often stops the block just where a floor would.
            lucky = Variant.NO_FLOOR in self._variants and not self._crashes and attempt.verdict == "accepted"
            self._doubts += agrees is None and not lucky
        return self._misses > MISSES or self._doubts > DOUBTS

    def _shows(self, test: TestCase) -> bool:
        return self._predicted(test)[1]

    def _predicted(self, test: TestCase) -> tuple[list[Outcome], bool]:
        if test not in self._known:
            outcomes = simulate(test.format, test.cases, self._variants)
            answers = _answers(test, outcomes)
            shows = answers != test.answers
            if shows and self._beside:
                shows = answers != _answers(test, simulate(test.format, test.cases, self._beside))
            self._known[test] = outcomes, shows
        return self._known[test]

    def _agrees(self, attempt: Attempt) -> bool | None:
        """None where the attempt is no evidence either way."""
        outcomes, _ = self._predicted(attempt.test)
        theirs = [plain(each) if isinstance(each, Board) else each for each in attempt.output.answers]
        lost, sure = any(each.lost for each in outcomes), all(each.sure for each in outcomes)
        if lost and not self._beside:
            if attempt.run.fault:
                return True
            if Variant.NO_FLOOR in self._variants and not self._crashes:
                return _sank(attempt.test, theirs[0])
        if theirs == _answers(attempt.test, outcomes):
            return True
        return False if sure else None


def _answers(test: TestCase, outcomes: list[Outcome]) -> list[Answer]:
    return [test.answer(each.board, each.ended) for each in outcomes]


def _sank(test: TestCase, theirs: Answer | None) -> bool | None:
    """Whether the block sank through the floor by more than a row; None if by less.

    Beneath the board a C program finds other data, which may stop the block at any depth, the right one included.
    A single row proves nothing, since a floor that is one row too low looks the same.
    """
    ((board, _),), (right,) = test.cases, simulate(test.format, test.cases, ())
    (block,) = right.blocks
    for depth in range(block.piece.height + 1):
        sunk = board.painted((r, c) for r, c in block.moved(rows=depth).cells if r < board.height)
        if theirs == (sunk.cleared() if test.format.rules.clears else sunk):
            return depth > 1 or None
    return False


def _stops_reading(program: Program, suite: Suite, failure: Attempt) -> Asking[bool]:
    """Whether the program fails after a finished game, but is right once the rest of that case is cut out."""
    if not _cut(failure.test):
        return False
    pairs = list(islice(((test, cut) for test in _tests(suite) if (cut := _cut(test))), PROOFS + PROOFS // 2))
    if (yield from program.first((cut for _, cut in pairs[:PROOFS]), lambda attempt: attempt.verdict != "accepted")):
        return False
    failures = 0

    def proved(attempt: Attempt) -> bool:
        nonlocal failures
        failures += attempt.verdict != "accepted"  # garbage can be right by luck, where it ends a game too
        return failures == PROOFS

    return (yield from program.first((whole for whole, _ in pairs), proved)) is not None


def _cut(test: TestCase) -> TestCase | None:
    """The test without what follows each block that ends a game; None if no later case depends on that."""
    wanted = [result.dropped + 1 if result.ended else None for result in test.results]
    if test.checks.cut_short(test.cases, [*wanted[:-1], None]) in (None, test.text):
        return None
    cut = copy(test)
    cut.text = test.checks.cut_short(test.cases, wanted) or test.text
    return cut
