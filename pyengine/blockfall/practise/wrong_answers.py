"""What someone who makes one of the checker's known mistakes would answer."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..board import Board
from ..cells import EMPTY
from ..check.mistakes import MISTAKES, Mistake, mistakes
from ..check.model import Outcome
from ..drop import Block
from .question import Answer, Cells, Question

KNOWN = {mistake.name: mistake for mistake in MISTAKES}

# Several can lead to one answer, so the likeliest for a person comes first.
FALLING = ("lowest-row-only", "through-overhang", "box-floor", "blank-column", "no-floor")
PLACING = ("trimmed-left", "column-from-0")
COUNTING = ("drops-on", "clears-rows", "top-row", "draws-overflow")


class WrongAnswer(NamedTuple):
    mistake: Mistake
    answer: Answer
    outcome: Outcome | None = None
    """Where the mistake puts the blocks. `blue` and `orange` drop none."""


def wrong_answers(question: Question) -> list[WrongAnswer]:
    """The wrong answers whose picture shows a known mistake, each with the likeliest such mistake."""
    return _first_of_each(each for each in _modelled(question) if _shows(question, each))


def traps(question: Question) -> set[str]:
    """The names of the mistakes that the question would show up. A seed's questions are chosen by it."""
    return {each.mistake.name for each in _first_of_each(_modelled(question))}


def _modelled(question: Question) -> Iterator[WrongAnswer]:
    find = {"stop": _stopping, "land": _landing, "count": _counting}.get(question.kind, _marking)
    right = question.answer
    return (each for each in find(question) if each.answer != right)


def _first_of_each(answers: Iterable[WrongAnswer]) -> list[WrongAnswer]:
    found: dict[Answer, WrongAnswer] = {}
    for each in answers:
        found.setdefault(each.answer, each)
    return list(found.values())


def _shows(question: Question, wrong: WrongAnswer) -> bool:
    """A wrong program can reach an answer by a way that no picture of it shows, and then it explains nothing."""
    name, outcome, board = wrong.mistake.name, wrong.outcome, question.step.board
    if outcome is None:
        return True
    if question.kind == "count":
        return _shows_in_count(name, outcome)
    block = outcome.blocks[0]
    if name == "blank-column":
        return block.top >= question.block.top and _rests_on_blank_column(board, block)
    # The model drops from the top, so it may stop above a block that was steered here, or leave one where it began.
    return name in PLACING or block.top > question.block.top or (name == "box-floor" and block == question.block)


def _rests_on_blank_column(board: Board, block: Block) -> bool:
    """Whether a blank column has a filled cell within the box or just beneath it."""
    rows = range(block.top, min(block.top + block.piece.height + 1, board.height))
    return any(board.filled(r, c) for r in rows for c in _blank_columns(block))


def _blank_columns(block: Block) -> set[int]:
    return set(range(block.left, block.left + block.piece.width)).difference(c for _, c in block.cells)


def _shows_in_count(name: str, outcome: Outcome) -> bool:
    if name == "clears-rows":
        # One model empties a full row and leaves the rest in mid-air, which no person has in mind.
        filled = [EMPTY * len(row) != row for row in outcome.board.rows]
        return filled == sorted(filled) and not outcome.board.full_rows()
    index = next((index for index, block in enumerate(outcome.blocks) if block.sticks_out), None)
    if index is None:
        return True
    # The model forgets cells above the top, so a later block could fall through them.
    block, later = outcome.blocks[index], outcome.blocks[index + 1 :]
    above = {c for r, c in block.cells if r < 0}
    if any(each.sticks_out or above.intersection(c for _, c in each.cells) for each in later):
        return False
    return name != "draws-overflow" or any(r >= 0 for r, _ in block.cells)


def _possible(question: Question, names: tuple[str, ...]) -> list[Mistake]:
    possible = mistakes(question.format)
    return [KNOWN[name] for name in names if KNOWN[name] in possible]


def _marking(question: Question) -> Iterator[WrongAnswer]:
    block, board = question.block, question.step.board
    right = frozenset(question.step.blue if question.kind == "blue" else question.step.orange)
    lowest = max(r for r, _ in right)
    yield WrongAnswer(KNOWN["lowest-row-only"], frozenset((r, c) for r, c in right if r == lowest))
    if question.kind == "orange" and "blank-column" in question.format.mistakes:
        for row in (lowest, block.top + block.piece.height):
            yield WrongAnswer(KNOWN["blank-column"], right | {(row, c) for c in _blank_columns(block)})
        if inside := frozenset((r, c) for r, c in right if r < board.height):
            yield WrongAnswer(KNOWN["no-floor"], inside)


def _stopping(question: Question) -> Iterator[WrongAnswer]:
    here = question.block
    for mistake in _possible(question, FALLING):
        for outcome in mistake.outcomes(question.format, question.case):
            if outcome.blocks and outcome.blocks[0].top >= here.top:
                yield WrongAnswer(mistake, outcome.blocks[0] == here, outcome)


def _landing(question: Question) -> Iterator[WrongAnswer]:
    # Where the block is drawn in its column, there is no column number to misread.
    for mistake in _possible(question, (*FALLING, "last-step", *(PLACING if question.listed else ()))):
        for outcome in mistake.outcomes(question.format, question.case):
            if outcome.blocks and not outcome.lost:
                yield WrongAnswer(mistake, Cells(outcome.blocks[0].cells), outcome)


def _counting(question: Question) -> Iterator[WrongAnswer]:
    rules = question.format.rules
    if rules.clears or rules.draws_overflow:  # the pictures of a wrong count can show neither
        return
    for mistake in _possible(question, COUNTING):
        for outcome in mistake.outcomes(question.format, question.case):
            yield WrongAnswer(mistake, outcome.dropped, outcome)
