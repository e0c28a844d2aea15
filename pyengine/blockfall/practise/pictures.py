"""Pictures of a question and of answers to it. What `marking` says of an answer is true of its picture."""

from collections.abc import Collection
from typing import NamedTuple

from ..cells import Cell
from ..drop import Block
from ..step import Step
from .question import Answer, Cells, Question
from .wrong_answers import WrongAnswer

ABOUT_THE_BOX = ("box-floor", "blank-column")


class Picture(NamedTuple):
    step: Step
    cells: Collection[Cell] = ()
    """Marked in the look of what the question asks for."""
    wrong: Collection[Cell] = ()
    """Crossed out."""
    marks: bool = False
    """Whether the step's own blue and orange cells show."""
    box: Block | None = None
    """The block whose box is drawn, if not the step's."""


def of_question(question: Question) -> Picture:
    return Picture(question.step._replace(block=None) if question.listed else question.step)


def of_right_answer(question: Question) -> Picture:
    answer = question.answer
    if isinstance(answer, frozenset):
        return Picture(question.step, answer)
    if question.kind == "stop":
        return Picture(question.step, marks=True)
    result = question.result
    return Picture(question.timeline[-1] if result.ended else question.step._replace(board=result.board, block=None))


def of_wrong_answer(question: Question, given: Answer, known: WrongAnswer | None) -> Picture:
    """What would be so if the answer were right, with the cells at fault."""
    step, right = question.step, question.answer
    if isinstance(given, frozenset):
        assert isinstance(right, frozenset)
        return _of_cells(question, given, right, known)
    if question.kind == "count":
        return _of_count(question, given, known)
    if given:
        return Picture(step, question.block.cells)
    return Picture(step._replace(block=question.block.moved(rows=1)), wrong=step.hits)


def _of_cells(question: Question, given: Cells, right: Cells, known: WrongAnswer | None) -> Picture:
    box = known.outcome.blocks[0] if known and known.outcome and known.mistake.name in ABOUT_THE_BOX else None
    return Picture(of_question(question).step, given, given - right, box=box)


def _of_count(question: Question, given: int, known: WrongAnswer | None) -> Picture:
    field, dropped = question.step._replace(block=None), question.result.dropped
    if given < dropped:
        return Picture(field._replace(board=question.after(given).board), question.resting(given).cells)
    extra: Block | None
    if known and known.outcome:
        board, extra = known.outcome.board, next((block for block in known.outcome.blocks if block.sticks_out), None)
    else:
        board, extra = question.after(dropped).board, question.resting(dropped)
    above = [(r, c) for r, c in extra.cells if r < 0] if extra else []
    return Picture(field._replace(board=board, placed=extra), wrong=above)
