"""Naming mistakes, only where the program does on many inputs just what their model does."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, islice
from typing import NamedTuple

from ..board import Board
from ..messages import Message, message
from ..piece import Move, Piece
from ..problems.problem import Case
from .guess import Guess, Models, Way
from .mistakes import NO_FLOOR, UNREAD_REST, Mistake, mistakes
from .model import FIXED_DEPTHS
from .program import Attempt, OutOfTime, Program
from .run import Asking
from .suite import Suite, TestCase

GENERAL = 40
"""How many inputs from the head of the list a guess is tried on, whether or not its mistakes show in them."""
PROOFS, HURRIED_PROOFS = 12, 6
"""On how many inputs that show a mistake the program must agree with the model; fewer if such runs do not end."""
CONTRASTS = 8
"""On how many inputs it must agree where only a wider mistake would show."""
UNEXPLAINED, EXPLAINED_EACH = 4, 3
"""How many failures may be left to some unknown mistake, and how many the guess must explain for each of those."""
DOUBTS = 48
"""How often, where a mistake shows, the program may differ in a way that the model cannot foresee."""
SWEPT = 6
"""How many shapes are dropped in every column, to see whether data beneath the board stops them."""
SEARCHED = 2000
MOST_CASES, MOST_BLOCKS = 20, 100
"""No known mistake needs a larger input than this."""


class Diagnosis(NamedTuple):
    mistakes: tuple[Mistake, ...] = ()
    """First comes one that shows in the failing input."""
    findings: tuple[Message, ...] = ()
    notes: tuple[Message, ...] = ()


def name_mistakes(program: Program, suite: Suite, failure: Attempt) -> Asking[Diagnosis]:
    """One mistake that explains every output, else two; else what explains nearly all of them."""
    cases = failure.test.cases
    if len(cases) > MOST_CASES or sum(len(case.moves) for case in cases) > MOST_BLOCKS:
        return Diagnosis()
    models, trials = Models(), []
    ways = [Way(each, variant) for each in mistakes(suite.format) for variant in each.variants + each.rare or (None,)]
    singles = {way: _Trial(Guess(models, way), program, suite, failure) for way in ways}

    def pairs() -> Iterator[_Trial]:
        for one, other in combinations(singles.values(), 2):
            (first,), (second,) = one.guess.ways, other.guess.ways
            if first.mistake is not second.mistake and (one.shows or other.shows) and one.missed and other.missed:
                yield _Trial(Guess(models, first, second), program, suite, failure)

    with suppress(OutOfTime):
        for group in (singles.values(), pairs()):
            for trial in group:
                trials.append(trial)
                if (yield from trial.holds(0)):
                    return trial.diagnosis()
        for trial in trials:
            if trial.unexplained and (yield from trial.holds(UNEXPLAINED)):
                return trial.diagnosis()
    return Diagnosis()


class _Trial:
    """Putting one guess to the test."""

    def __init__(self, guess: Guess, program: Program, suite: Suite, failure: Attempt) -> None:
        self.guess, self._program, self._suite, self._failure = guess, program, suite, failure
        self.shows = list(guess.shown(failure.test))
        self.missed = not self.shows or guess.fit(failure) in ("unexplained", "contradicts")
        """Whether some output has gone against the guess."""
        self._refuted = self.missed
        self.unexplained: set[str] = set()
        self._explained: set[str] = set()
        self._matched: set[str] = set()
        """Where the program gave the model's very board."""
        self._lucky: list[Attempt] = []
        self._spare = 0

    def holds(self, spare: int) -> Asking[bool]:
        """`spare` failures may be left unexplained."""
        guess, program, self._spare = self.guess, self._program, spare
        if self._refuted or any(map(self._ends, program.failures(MOST_CASES)[-GENERAL:])):
            return False
        general: Iterable[TestCase] = islice(self._tests(), GENERAL)
        if self._failure.run.fault:  # a program that always crashes is then found out by one run
            general = sorted(general, key=guess.may_hang)
        worthwhile = (test for test in general if not (guess.cut(test) or (program.hurried and guess.may_hang(test))))
        if (yield from program.first(worthwhile, self._ends)):
            return False
        if guess.floorless and len(self._matched) < CONTRASTS // 2:
            return False  # for all that is known, it fails everywhere
        if self._lucky and not (yield from self._is_luck()):
            return False
        for way in guess.ways:
            if not (yield from (self._stops_reading() if way.mistake is UNREAD_REST else self._proved(way))):
                return False
            if not (yield from self._is_no_wider(way)):
                return False
        return len(self._explained) >= EXPLAINED_EACH * len(self.unexplained)

    def diagnosis(self) -> Diagnosis:
        ways, format = self.guess.ways, self._suite.format
        hidden = [way for way in ways if way not in self.shows]
        notes = [message("check.evidence" + ".both" * (len(ways) > 1), count=self._wanted())]
        notes += [message("check.evidence.elsewhere", title=way.mistake.title.key) for way in hidden]
        notes += [message("check.evidence.more")] * bool(self.unexplained)
        depths = [FIXED_DEPTHS[each] for each in self.guess.variants if each in FIXED_DEPTHS and not self.unexplained]
        findings = [message("check.seen.fixed-depth", count=format.size.height - up) for up in depths if format.size]
        if self.guess.floorless and self._failure.run.fault:
            findings += [message("check.seen.at-floor")] * any(way.mistake is NO_FLOOR for way in self.shows)
            notes.append(message("check.evidence.floor"))
        return Diagnosis(tuple(way.mistake for way in self.shows + hidden), tuple(findings), tuple(notes))

    def _tests(self) -> Iterator[TestCase]:
        tests = map(self._suite.__getitem__, range(min(len(self._suite), SEARCHED)))
        return (test for test in tests if len(test.cases) <= MOST_CASES)

    def _ends(self, attempt: Attempt) -> bool:
        """Take an attempt into account, and say whether that is the end of the guess."""
        fit = self.guess.fit(attempt)
        if self.guess.matches(attempt):
            self._matched.add(attempt.test.text)
        if fit == "luck":
            self._lucky.append(attempt)
        if fit == "unexplained":
            self.unexplained.add(attempt.test.text)
        elif attempt.verdict != "accepted" and fit != "unsure":
            self._explained.add(attempt.test.text)
        self.missed |= fit in ("unexplained", "contradicts")
        # Runs that do not end are too dear to go on with. A program that crashes elsewhere too may have a floor.
        grave = attempt.runaway or (self.guess.floorless and bool(attempt.run.fault))
        self._refuted |= fit == "contradicts" or (fit == "unexplained" and grave)
        return self._refuted or len(self.unexplained) > min(self._spare, 1 + len(self._explained) // EXPLAINED_EACH)

    def _wanted(self) -> int:
        """How many proofs a mistake needs."""
        return HURRIED_PROOFS if self._program.hurried else PROOFS

    def _proved(self, way: Way) -> Asking[bool]:
        guess, proofs, doubts = self.guess, 0, 0

        def ends(attempt: Attempt) -> bool:
            nonlocal proofs, doubts
            fit = guess.fit(attempt)
            proof = fit == "agrees" or (fit == "luck" and guess.depth(attempt) == 1)
            proofs, doubts = proofs + proof, doubts + (not proof)
            return self._ends(attempt) or doubts > DOUBTS

        telling, lucky = (test for test in self._tests() if guess.proves(way, test)), bool(self._lucky)
        # Only as many as are still needed: finding one can take dozens of simulations.
        while (needed := self._wanted() - proofs) > 0 and (some := list(islice(telling, needed))):
            if (yield from self._program.first(some, ends)):
                return False
        return needed <= 0 and (lucky or not self._lucky or (yield from self._is_luck()))

    def _is_no_wider(self, way: Way) -> Asking[bool]:
        """A wider mistake gives the same outputs wherever this one shows, yet this one's advice would not mend it."""
        if not way.mistake.wider:
            return True
        guess, wider = self.guess, self.guess.variants | {way.mistake.wider}
        contrasts = islice((test for test in self._tests() if guess.differs(test, wider)), CONTRASTS)
        against = yield from self._program.first(
            contrasts, lambda each: guess.fit(each) in ("unexplained", "contradicts")
        )
        self._refuted |= bool(against)
        return not against

    def _is_luck(self) -> Asking[bool]:
        """Whether a block's depth changes with its column, as the data beneath the board does.

        Otherwise the program may well have a floor, only one that is a row too low or that fails some shapes.
        """
        guess = self.guess
        pieces = [*dict.fromkeys(each.test.cases[0].moves[0].piece for each in (self._failure, *self._lucky))]
        uneven = any(guess.depth(each) == 0 for each in self._lucky)  # so it is no floor that is a row too low
        crashes = (each for each in self._program.failures(MOST_CASES) if each.run.fault)
        if not uneven and any(guess.fit(each) == "agrees" for each in crashes):
            return True  # it never stops on the floor, and at times nothing stops it
        for piece in pieces[: SWEPT if uneven else 2]:
            depths: set[int | None] = set()

            def varies(attempt: Attempt, depths: set[int | None] = depths) -> bool:
                depths.add(guess.depth(attempt))
                return len(depths) > 1

            if (yield from self._program.first(filter(guess.sure, self._in_each_column(piece)), varies)):
                return True
        self._refuted = True
        return False

    def _in_each_column(self, piece: Piece) -> Iterable[TestCase]:
        format, board = self._suite.format, self._failure.test.cases[0].board
        empty, last = Board.empty(board.height, board.width), board.width - piece.width
        return (TestCase(format, [Case(empty, (Move(piece, column),))]) for column in range(min(last + 1, PROOFS)))

    def _stops_reading(self) -> Asking[bool]:
        """Whether the program fails after a finished game, but not once the rest of that case is cut out."""
        guess, wanted = self.guess, self._wanted()
        pairs = list(islice(((test, cut) for test in self._tests() if (cut := guess.cut(test))), wanted + wanted // 2))
        cuts = (cut for _, cut in pairs[:wanted] if guess.sure(cut))
        if (yield from self._program.first(cuts, lambda attempt: not guess.matches(attempt))):
            self.missed = True
            return False
        failures = 0

        def proved(attempt: Attempt) -> bool:
            nonlocal failures
            failures += not guess.matches(attempt)  # garbage can be right by luck, where it ends a game too
            return failures >= self._wanted()

        return (yield from self._program.first((whole for whole, _ in pairs), proved)) is not None
