"""What someone who makes one of the checker's known mistakes would answer."""

from collections.abc import Iterator
from typing import NamedTuple

from ..board import Board
from ..check.mistakes import BOTH, MISTAKES, Mistake
from .question import Answer, Cells, Question

KNOWN = {mistake.name: mistake for mistake in MISTAKES}

# Several can lead to one answer, so the likeliest for a person comes first.
FALLING = ("lowest-row-only", "through-overhang", "box-floor", "blank-column", "no-floor")
PLACING = ("trimmed-left", "column-from-0")
COUNTING = ("drops-on", "clears-rows", "top-row", "draws-overflow")


class Slip(NamedTuple):
    mistake: Mistake
    answer: Answer
    board: Board | None = None
    """For `count`, the field that goes with the answer."""


def slips(question: Question) -> list[Slip]:
    """The first slip that leads to each wrong answer."""
    find = {"stop": _stopping, "land": _landing, "count": _counting}.get(question.kind, _marking)
    found: dict[Answer, Slip] = {}
    for slip in find(question):
        found.setdefault(slip.answer, slip)
    found.pop(question.answer, None)
    return list(found.values())


def traps(question: Question) -> set[str]:
    """The names of the mistakes that the question would show up."""
    return {slip.mistake.name for slip in slips(question)}


def _possible(question: Question, names: tuple[str, ...]) -> list[Mistake]:
    """A mistake that both judges' problems share is one in the stop rule itself, and so holds in any format."""
    return [KNOWN[name] for name in names if question.format.name in KNOWN[name].formats or KNOWN[name].formats == BOTH]


def _marking(question: Question) -> Iterator[Slip]:
    (piece, top, left), board = question.block, question.step.board
    right = frozenset(question.step.blue if question.kind == "blue" else question.step.orange)
    lowest = max(r for r, _ in right)
    yield Slip(KNOWN["lowest-row-only"], frozenset((r, c) for r, c in right if r == lowest))
    if question.kind == "orange" and question.format.single:
        blank = set(range(left, left + piece.width)).difference(c for _, c in right)
        for row in (lowest, top + piece.height):
            yield Slip(KNOWN["blank-column"], right | {(row, c) for c in blank})
        if inside := frozenset((r, c) for r, c in right if r < board.height):
            yield Slip(KNOWN["no-floor"], inside)


def _stopping(question: Question) -> Iterator[Slip]:
    here = question.block
    for mistake in _possible(question, FALLING):
        for outcome in mistake.outcomes(question.format, question.case):
            if outcome.blocks and outcome.blocks[0].top >= here.top:
                yield Slip(mistake, outcome.blocks[0] == here)


def _landing(question: Question) -> Iterator[Slip]:
    # Where the block is drawn in its column, there is no column number to misread.
    for mistake in _possible(question, (*FALLING, "last-step", *(PLACING if question.listed else ()))):
        for outcome in mistake.outcomes(question.format, question.case):
            if outcome.blocks and not outcome.lost:
                yield Slip(mistake, Cells(outcome.blocks[0].cells))


def _counting(question: Question) -> Iterator[Slip]:
    if question.format.rules.clears:  # the mistakes' model has no vanishing rows
        return
    for mistake in _possible(question, COUNTING):
        for outcome in mistake.outcomes(question.format, question.case):
            yield Slip(mistake, outcome.dropped, outcome.board)
