"""Setting questions, and marking their answers."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import refuse
from ..formats import read
from ..practise import marking
from ..practise.exercises import exercises, set_name
from ..practise.question import Question
from ..practise.quiz import quiz
from ..practise.sketch import marked, posed, solved
from ..problem import Problem
from ..reel import Json, reel
from ..timeline import Timeline
from . import state

__all__ = ["mark", "open", "worksheet"]


class Paper(NamedTuple):
    questions: Sequence[Question]
    generated: bool


def open(handle: str, text: str, seed: str, format: str | None = None, case: int = 1, step: int | None = None) -> Json:
    """The questions about an input, or without one the seed's set. `set` is that set's name."""
    generated = not text.strip()
    questions: Sequence[Question]
    if generated:
        questions = exercises(seed)
    else:
        problem = read(text, format, state.progress)
        questions = quiz(Timeline(problem.case(case), problem.format), step)
    state.hold(handle, Paper(questions, generated))
    return {
        "set": set_name(seed) if generated else None,
        "questions": [
            {
                **posed(question),
                "length": len(question.timeline),
                "output": question.format.write_output(case, question.timeline.result),
            }
            for question in questions
        ],
    }


def mark(handle: str, index: int, given: object) -> Json:
    """`drop` is what to play next. There is none while it would answer a question that is still to come."""
    questions, generated = state.held(handle, Paper)
    if not 0 <= index < len(questions):
        raise refuse("predict.not-an-answer")
    question = questions[index]
    answer = marking.read_answer(question, given)
    drop: Json | None = None
    if generated:
        timeline, format = question.timeline, question.format
        steps = reel(Problem(format, [timeline.case]), 1, timeline, timeline)
        drop = {"text": format.write_input([timeline.case]), "steps": steps}
    elif index == len(questions) - 1:
        drop = {}
    return {**marked(question, answer, marking.mark(question, answer)), "drop": drop}


def worksheet(seed: str) -> Json:
    """A set with its answers."""
    return {"set": set_name(seed), "questions": [{**posed(each), "key": solved(each)} for each in exercises(seed)]}
