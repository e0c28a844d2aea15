"""A few more runs for a failure with no name, to see what the smallest input alone cannot show."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..board import Board
from ..drop import Block
from ..messages import Message, message
from ..piece import Move
from ..problems import FORMATS
from ..problems.format import Format
from ..problems.problem import Case
from .diff import diff, plain
from .program import Attempt, OutOfTime, Program
from .run import Asking
from .suite import Suite, TestCase, checkable, checks_of
from .whole_board import ENOUGH, Boards, whole_board

SEARCHED = 60


class Observed(NamedTuple):
    whole: tuple[Message, ...] = ()
    """What has happened to the whole board."""
    draws_whole: bool | None = None
    """Whether the program draws all of the failing block when it is well inside the board."""
    other_problem: Message | None = None


def observe(program: Program, suite: Suite, failure: Attempt, first: bool) -> Asking[Observed]:
    """`first` says whether the program failed on the list's very first input."""
    seen, shown = Observed(), boards_of(failure)
    with suppress(OutOfTime):
        if first and None in failure.output.answers:
            seen = Observed(other_problem=(yield from _other_problem(program, suite.format)))
        if shown:
            crowded = (suite[index] for index in range(min(len(suite), SEARCHED)) if _is_crowded(suite[index]))
            witness = yield from program.first(islice(crowded, 3), lambda each: bool(boards_of(each)))
            seen = Observed(whole_board(shown, boards) if witness and (boards := boards_of(witness)) else ())
            if block := diff(failure.test, failure.wrong_case, shown.theirs).in_part:
                lacking = sum(not shown.theirs.filled(*cell) for cell in block.cells)
                seen = seen._replace(draws_whole=(yield from _draws_whole(program, failure.test, block, lacking)))
    return seen


def boards_of(attempt: Attempt) -> Boards | None:
    """Of the first case that is wrong; None if the program gave no board for it."""
    test, index = attempt.test, attempt.wrong_case
    (before, moves), right, theirs = test.cases[index], test.answers[index], attempt.output.answers[index]
    if not (isinstance(right, Board) and isinstance(theirs, Board)):
        return None
    return Boards(before, right, plain(theirs), sum(len(move.piece.cells) for move in moves))


def _is_crowded(test: TestCase) -> bool:
    """With enough cells, in rows unlike enough, for a shift or a flip to be told from any other."""
    if len(test.cases) > 1 or not isinstance(board := test.answers[0], Board):
        return False
    return (
        len(board.cells) >= 2 * ENOUGH and len(set(board.rows)) > min(6, board.height // 2) and not test.results[0].rows
    )


def _draws_whole(program: Program, test: TestCase, block: Block, lacking: int) -> Asking[bool | None]:
    """Drop the same block where it stays clear of the floor and the walls: on a cell, or on another like it.

    `lacking` is how many of its cells were not to be seen in the failing test.
    """
    format, piece, board = test.format, block.piece, test.cases[0].board
    if format.one_block:
        left, (_, c) = (board.width - piece.width) // 2, max(piece.lowest)
        row = max(board.height - piece.height, piece.height)
        empty = Board.empty(board.height, board.width)
        if row >= board.height:
            return None
        case = Case(empty.painted([(row, left + c)]), (Move(piece, left),))
    else:
        case = test.checks.case(4 * piece.height, piece.width + 4, [Move(piece, 2)] * 2)
    made = yield from program.first([TestCase(format, [case])], lambda _: True)
    if not made or not (boards := boards_of(made)) or not case.moves:
        return None
    theirs, right = set(boards.theirs.cells), set(boards.right.cells)
    if not (theirs < right and len(right - theirs) >= len(case.moves) * lacking):
        return True
    return None if len(piece.lowest) == 1 else False  # an upright block that sinks in looks like a shorter one


def _other_problem(program: Program, format: Format) -> Asking[Message | None]:
    """A question, if the program answers some other problem's input as that problem asks."""
    alike: list[Attempt] = []

    def right(attempt: Attempt) -> bool:
        test, run, output = attempt
        if None not in output.answers and len(run.output.split()) == len(test.expected.split()):
            alike.append(attempt)
        return output.answers == test.answers

    found = yield from program.first(_of_other_problems(format), right)
    if not (shown := found or next(iter(alike), None)):
        return None
    name, how = shown.test.format.name, "right" if found else "alike"
    return message("check.other-problem", format=name, title=f"format.{name}", how=f"check.other-problem.{how}")


def _of_other_problems(format: Format) -> Iterator[TestCase]:
    for other in (FORMATS[name] for name in checkable()):
        if (other.name, other.size) != (format.name, format.size):
            yield TestCase(other, checks_of(other).by_hand()[0][:1])
