"""Questions and answers as JSON for the front end to draw. The types are mirrored in web/predict/exercise.ts."""

from collections.abc import Iterable

from ..picture import Cell
from ..reel import Json, frame, layout, said
from ..settle import settle
from ..step import Step
from .marking import Verdict, solution
from .question import Answer, Question


def posed(question: Question) -> Json:
    """All that is shown before the answer is given."""
    origin = question.format.origin
    choices = {"stop": [True, False], "count": list(range(question.listed + 1))}
    return {
        "kind": question.kind,
        "prompt": said(question.prompt),
        "step": question.at,
        # With no block drawn, no room is needed above the board.
        "layout": layout(question.timeline) | ({"sky": 0} if question.listed else {}),
        "frame": _frame(question, _unmarked(question)),
        "blocks": [{"rows": move.piece.rows, "column": move.column + origin} for move in question.moves],
        "choices": choices.get(question.kind),
        "cursor": question.block.cells[0],
    }


def solved(question: Question) -> Json:
    """The right answer: as a value, in words, and as a picture."""
    answer = question.answer
    if question.kind == "count":
        picture = _sketch(question, _after(question, question.listed))
    else:
        cells = answer if isinstance(answer, frozenset) else ()
        picture = _sketch(question, question.step, cells, looking=question.kind == "stop")
    return {"answer": plain(answer), "solution": said(solution(question)), "sketch": picture}


def marked(question: Question, given: Answer, verdict: Verdict) -> Json:
    mistake = verdict.slip.mistake if verdict.slip else None
    return {
        **solved(question),
        "correct": verdict.correct,
        "given": plain(given),
        "fault": said(verdict.fault) if verdict.fault else None,
        "mistake": mistake and {"name": mistake.name, "title": said(mistake.title), "why": said(mistake.explanation)},
        "yours": None if verdict.correct else _yours(question, given, verdict),
    }


def plain(answer: Answer) -> list[Cell] | int:
    return sorted(answer) if isinstance(answer, frozenset) else answer


def _yours(question: Question, given: Answer, verdict: Verdict) -> Json:
    """What would be so if a wrong answer were right, with the cells at fault."""
    step, right = question.step, question.answer
    if isinstance(given, frozenset) and isinstance(right, frozenset):
        return _sketch(question, _unmarked(question), given, wrong=given - right)
    if question.kind == "stop":
        if given:
            return _sketch(question, step, question.block.cells)
        return _sketch(question, step._replace(block=question.block.moved(rows=1)), wrong=step.hits)
    assert isinstance(given, int)
    if verdict.slip and verdict.slip.board:
        return _sketch(question, step._replace(board=verdict.slip.board, block=None))
    after = _after(question, given)
    return _sketch(question, after, wrong=[(r, c) for r, c in after.piece if r < 0])


def _unmarked(question: Question) -> Step:
    return question.step._replace(block=None) if question.listed else question.step


def _after(question: Question, count: int) -> Step:
    """The field after so many of the listed blocks, with the one that stuck out, if one did."""
    result = settle(question.step.board, question.moves[:count], question.format.rules)
    return question.timeline[-1] if result.ended else question.step._replace(board=result.board, block=None)


def _sketch(
    question: Question, step: Step, cells: Iterable[Cell] = (), wrong: Iterable[Cell] = (), looking: bool = False
) -> Json:
    picture = {"layout": layout(question.timeline), "frame": _frame(question, step), "marks": looking}
    return {**picture, "cells": sorted(cells), "wrong": sorted(wrong)}


def _frame(question: Question, step: Step) -> Json:
    return {**frame(step, question.format.origin), "upcoming": []}
