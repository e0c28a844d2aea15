"""Naming a mistake, only where the program does on many inputs just what its model does."""

from collections.abc import Iterator
from copy import copy
from itertools import chain, islice

from ..board import Board
from ..formats.nthu import write_move
from ..settle import settle
from .exam import Exam, Trial
from .habits import Habit, Outcome, simulate
from .mistakes import UNREAD_REST, Mistake, mistakes
from .program import Attempt, Program
from .run import Asking
from .seen import plain

GENERAL = 40
"""How many inputs from the head of the list the model must agree on, whether or not the mistake shows in them."""
PROOFS = 20
"""On how many inputs that show the mistake the program must give the model's very answer."""
MISSES = 1
"""How many disagreements are forgiven: the program may have a rare second mistake."""
DOUBTS = 80
"""How often, where the mistake shows, the program may differ in a way that the model cannot foresee."""
SEARCHED = 1200
LONGEST = 20
"""Inputs with more cases than this are not worth their time."""


def name_mistake(program: Program, exam: Exam, failure: Attempt) -> Asking[Mistake | None]:
    """The known mistake that explains this failure, if the evidence is strong."""
    ways = [(mistake, habit) for mistake in mistakes(exam.format) for habit in mistake.habits]
    for mistake, habit in ways:
        if (yield from _Model(habit).holds(program, exam, failure)):
            return mistake
    if exam.format.name in UNREAD_REST.formats and (yield from _stops_reading(program, exam, failure)):
        return UNREAD_REST
    if not failure.run.fault:  # a second mistake may be muddling the evidence
        for mistake, habit in ways:
            for other, beside in ways:
                if other is not mistake and (yield from _Model(habit, beside).holds(program, exam, failure)):
                    return mistake
    return None


def _trials(exam: Exam) -> Iterator[Trial]:
    trials = (exam[index] for index in range(min(len(exam), SEARCHED)))
    return (trial for trial in trials if len(trial.cases) <= LONGEST)


class _Model:
    """The guess that a program has `habit`, and perhaps others `beside` it."""

    def __init__(self, habit: Habit, *beside: Habit) -> None:
        self._habits, self._beside = {habit, *beside}, set(beside)
        self._known: dict[Trial, tuple[list[Outcome], bool]] = {}
        self._proofs = self._misses = self._doubts = 0
        self._crashes = False

    def holds(self, program: Program, exam: Exam, failure: Attempt) -> Asking[bool]:
        self._crashes = bool(failure.run.fault)
        if len(failure.trial.cases) > LONGEST or self._agrees(failure) is False or not self._shows(failure.trial):
            return False
        trials = _trials(exam)
        if (yield from program.first(islice(trials, GENERAL), self._refuted_by)):
            return False
        telling = (trial for trial in trials if self._shows(trial))
        # Only as many as are still needed: finding one can take dozens of simulations.
        while self._proofs < PROOFS and (some := list(islice(telling, PROOFS - self._proofs))):
            if (yield from program.first(some, self._refuted_by)):
                return False
        return self._proofs >= PROOFS

    def _refuted_by(self, attempt: Attempt) -> bool:
        agrees = self._agrees(attempt)
        self._misses += agrees is False
        if self._shows(attempt.trial):
            self._proofs += agrees is True
            # In C, what lies beneath the board often stops the block just where a floor would.
            lucky = Habit.NO_FLOOR in self._habits and not self._crashes and attempt.verdict == "accepted"
            self._doubts += agrees is None and not lucky
        return self._misses > MISSES or self._doubts > DOUBTS

    def _shows(self, trial: Trial) -> bool:
        return self._predicted(trial)[1]

    def _predicted(self, trial: Trial) -> tuple[list[Outcome], bool]:
        if trial not in self._known:
            outcomes = simulate(trial.format, trial.cases, self._habits)
            boards = [each.board for each in outcomes]
            shows = boards != trial.boards
            if shows and self._beside:
                shows = boards != [each.board for each in simulate(trial.format, trial.cases, self._beside)]
            self._known[trial] = outcomes, shows
        return self._known[trial]

    def _agrees(self, attempt: Attempt) -> bool | None:
        """None where the attempt is no evidence either way."""
        outcomes, _ = self._predicted(attempt.trial)
        theirs = [board and plain(board) for board in attempt.printed.boards]
        lost, sure = any(each.lost for each in outcomes), all(each.sure for each in outcomes)
        if lost and not self._beside:
            if attempt.run.fault:
                return True
            if Habit.NO_FLOOR in self._habits and not self._crashes:
                return _sank(attempt.trial, theirs[0])
        if theirs == [each.board for each in outcomes]:
            return True
        return False if sure else None


def _sank(trial: Trial, theirs: Board | None) -> bool | None:
    """Whether the block sank through the floor by more than a row; None if by less.

    Beneath the board a C program finds other data, which may stop the block at any depth, the right one included.
    A single row proves nothing, since a floor that is one row too low looks the same.
    """
    ((board, _),), (right,) = trial.cases, simulate(trial.format, trial.cases, ())
    (block,) = right.blocks
    for depth in range(block.piece.height + 1):
        if theirs == board.painted((r, c) for r, c in block.moved(rows=depth).cells if r < board.height):
            return depth > 1 or None
    return False


def _stops_reading(program: Program, exam: Exam, failure: Attempt) -> Asking[bool]:
    """Whether the program fails after a finished game, but is right once the rest of that case is cut out."""
    if not _cut(failure.trial):
        return False
    pairs = list(islice(((trial, cut) for trial in _trials(exam) if (cut := _cut(trial))), PROOFS))
    wholes, cuts = zip(*pairs, strict=True)
    if (yield from program.first(cuts, lambda attempt: attempt.verdict != "accepted")):
        return False
    return not (yield from program.first(wholes, lambda attempt: attempt.verdict == "accepted"))


def _cut(trial: Trial) -> Trial | None:
    """The trial without what follows each block that ends a game; None if no later case depends on that."""
    results = [settle(board, moves, trial.format.rules) for board, moves in trial.cases]
    if not any(result.ended for result in results[:-1]):
        return None
    cut = copy(trial)
    cut.text = f"{len(results)}\n" + "".join(
        chain.from_iterable(
            (
                f"{board.height} {board.width}\n",
                *map(write_move, moves[: result.dropped + 1]),
                "" if result.ended else "0 0 0\n",
            )
            for (board, moves), result in zip(trial.cases, results, strict=True)
        )
    )
    return cut
