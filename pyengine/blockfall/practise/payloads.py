"""Questions and answers as the front end receives them."""

from collections.abc import Sequence
from typing import TypedDict

from ..cells import Cell
from ..draw.frames import Frame, Layout, Said, frame, layout, said
from . import pictures
from .marking import Verdict, solution
from .question import Answer, Kind, Question

PlainAnswer = list[Cell] | bool | int


class ListedBlock(TypedDict):
    """A block as the input gives it."""

    rows: Sequence[str]
    column: int


class AnswerPicture(TypedDict):
    """A `pictures.Picture`."""

    layout: Layout
    frame: Frame
    marks: bool
    cells: list[Cell]
    wrong: list[Cell]


class AskedQuestion(TypedDict):
    """All that is shown before the answer is given."""

    kind: Kind
    prompt: Said
    step: int
    layout: Layout
    frame: Frame
    blocks: list[ListedBlock]
    choices: Sequence[bool | int] | None
    """None where the answer is cells."""
    cursor: Cell
    """Where the keyboard's cursor starts."""


class Solution(TypedDict):
    """The right answer: as a value, in words, and as a picture."""

    answer: PlainAnswer
    solution: Said
    picture: AnswerPicture


class NamedMistake(TypedDict):
    name: str
    title: Said
    why: Said


class MarkedAnswer(Solution):
    correct: bool
    given: PlainAnswer
    fault: Said | None
    mistake: NamedMistake | None
    yours: AnswerPicture | None
    """The picture of a wrong answer."""


def asked(question: Question) -> AskedQuestion:
    origin, room = question.format.origin, layout(question.timeline)
    if question.listed:  # with no block drawn, no room is needed above the board
        room["sky"] = 0
    choices: dict[Kind, Sequence[int]] = {"stop": [True, False], "count": list(range(question.listed + 1))}
    return {
        "kind": question.kind,
        "prompt": said(question.prompt),
        "step": question.at,
        "layout": room,
        "frame": _frame(question, pictures.of_question(question)),
        "blocks": [{"rows": move.piece.rows, "column": move.column + origin} for move in question.moves],
        "choices": choices.get(question.kind),
        # On a block that is not drawn, the cursor would give its column away.
        "cursor": (0, 0) if question.listed else question.block.cells[0],
    }


def solved(question: Question) -> Solution:
    picture = _picture(question, pictures.of_right_answer(question))
    return {"answer": plain(question.answer), "solution": said(solution(question)), "picture": picture}


def marked(question: Question, given: Answer, verdict: Verdict) -> MarkedAnswer:
    correct, fault, known = verdict
    named: NamedMistake | None = None
    if known:
        named = {"name": known.mistake.name, "title": said(known.mistake.title), "why": said(known.mistake.explanation)}
    return {
        **solved(question),
        "correct": correct,
        "given": plain(given),
        "fault": said(fault) if fault else None,
        "mistake": named,
        "yours": None if correct else _picture(question, pictures.of_wrong_answer(question, given, known)),
    }


def plain(answer: Answer) -> PlainAnswer:
    return sorted(answer) if isinstance(answer, frozenset) else answer


def _picture(question: Question, picture: pictures.Picture) -> AnswerPicture:
    return {
        "layout": layout(question.timeline),
        "frame": _frame(question, picture),
        "marks": picture.marks,
        "cells": sorted(picture.cells),
        "wrong": sorted(picture.wrong),
    }


def _frame(question: Question, picture: pictures.Picture) -> Frame:
    drawn = frame(picture.step, question.format)
    if box := picture.box:
        drawn["box"] = (box.top, box.left, box.piece.height, box.piece.width)
    return drawn
