"""Marking an answer: whether it is right, what is wrong with it, and why the right one is right."""

from collections.abc import Iterable
from typing import NamedTuple

from ..cells import Cell
from ..errors import refuse
from ..game import locked
from ..messages import Message, message
from ..step import named
from .question import Answer, Cells, Question
from .wrong_answers import WrongAnswer, wrong_answers


class Verdict(NamedTuple):
    correct: bool
    fault: Message | None = None
    """What is wrong with this answer, where there is more to say than the solution does."""
    known: WrongAnswer | None = None
    """The known mistake that gives this very answer."""


def read_answer(question: Question, given: object) -> Answer:
    """An answer from JSON."""
    if question.kind == "stop":
        if isinstance(given, bool):
            return given
    elif question.kind == "count":
        if type(given) is int and 0 <= given <= question.listed:
            return given
    elif isinstance(given, list) and given and all(map(_is_cell, given)):
        return frozenset((r, c) for r, c in given)
    raise refuse("predict.not-an-answer")


def _is_cell(value: object) -> bool:
    return isinstance(value, list | tuple) and [type(part) for part in value] == [int, int]


def mark(question: Question, given: Answer) -> Verdict:
    if given == question.answer:
        return Verdict(True)
    known = next((each for each in wrong_answers(question) if each.answer == given), None)
    fault = None
    if isinstance(given, frozenset):
        if question.kind != "land":
            fault = _marking_fault(question, given)
        elif not known:  # a known mistake says the same, and more
            fault = _landing_fault(question, given)
    elif question.kind == "stop":
        fault = message("fault.beside") if given and touches_sideways(question) else None
    elif not known or given < question.result.dropped:
        fault = _counting_fault(question, given)
    return Verdict(False, fault, known)


def solution(question: Question) -> Message:
    """The right answer and its reason, in a sentence."""
    step = question.step
    if question.kind == "count":
        dropped, total = question.result.dropped, question.listed
        key = "solution.count" if dropped < total else "solution.count-all"
        return message(key + "-saving" * question.format.rules.clear_saves, count=dropped, total=total)
    if question.kind in ("blue", "orange"):
        return _about(f"solution.{question.kind}", question, step.blue if question.kind == "blue" else step.orange)
    hits = question.landed.hits(step.board)
    floor = "-floor" if all(r == step.board.height for r, _ in hits) else ""
    if question.kind == "land":
        return _about(f"solution.land{floor}", question, hits, block=_named(question, question.landed.cells))
    if step.hits:
        return _about(f"solution.stops{floor}", question, hits)
    return _about("solution.falls", question, step.orange)


def touches_sideways(question: Question) -> bool:
    board = question.step.board
    beside = [(r, c + side) for r, c in question.block.cells for side in (-1, 1)]
    return any(0 <= c < board.width and board.filled(r, c) for r, c in beside)


def _marking_fault(question: Question, given: Cells) -> Message:
    block, blue = question.block, question.kind == "blue"
    right, other = (block.blue, block.orange) if blue else (block.orange, block.blue)
    if given == set(other):
        return message(f"fault.{question.kind}-swapped")
    extra, columns = given.difference(right), {c for _, c in block.cells}
    if astray := [(r, c) for r, c in extra if c not in columns]:
        return _about("fault.no-such-column", question, astray, columns=len({c for _, c in astray}))
    if inside := extra.intersection(block.cells):
        return _about("fault.not-lowest" if blue else "fault.in-block", question, inside)
    if extra:
        return _about("fault.not-in-block" if blue else "fault.not-beneath", question, extra)
    return _about("fault.missed", question, set(right) - given)


def _landing_fault(question: Question, given: Cells) -> Message:
    landed, board, origin = question.landed, question.step.board, question.format.origin
    if len(given) != len(landed.cells):
        return message("fault.cell-count", count=len(given), needed=len(landed.cells))
    (row, column), (right_row, right_column) = min(given), min(landed.cells)
    placed = landed.moved(row - right_row, column - right_column)
    if given != set(placed.cells):
        return message("fault.shape")
    if column != right_column:
        first = landed.blue[0][1] + origin
        return message("fault.shift" if question.listed else "fault.column", first=first, shift=landed.left + origin)
    if placed.top < question.block.top:
        return message("fault.above-start")
    if row < right_row:
        return _about("fault.too-high", question, placed.orange)
    if filled := [cell for cell in given if board.filled(*cell)]:
        return _about("fault.overlap", question, filled)
    return _about("fault.too-low", question, landed.hits(board))


def _counting_fault(question: Question, given: int) -> Message:
    """About the first block that the answer gets wrong."""
    dropped, rules = question.result.dropped, question.format.rules
    if given < dropped:
        block = question.resting(given)
        return _about(
            "fault.saved" if block.sticks_out else "fault.still-fits", question, block.cells, number=given + 1
        )
    block, board = question.resting(dropped), question.after(dropped).board
    fills_a_row = locked(board, block, rules._replace(clears_first=True)).full
    key = "fault.sticks-out" if not fills_a_row else "fault.not-saved" if rules.clear_saves else "fault.judged-first"
    return message(key, count=sum(r < 0 for r, _ in block.cells), number=dropped + 1)


def _about(key: str, question: Question, cells: Iterable[Cell], **args: str | int) -> Message:
    listed = list(cells)
    return message(key, cells=_named(question, listed), count=len(listed), **args)


def _named(question: Question, cells: Iterable[Cell]) -> str:
    """From left to right, as they are read off the board."""
    return named(tuple(sorted(cells, key=lambda cell: cell[::-1])), question.format.origin)
