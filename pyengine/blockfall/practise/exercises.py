"""A set of exercises from a seed. Classes share a set by its seed, so a change here changes their links.

Each exercise is found by search: random boards are made until one catches the mistake that is wanted.
The boards are smaller than the judges', so that a cell is large enough for a finger.
"""

import zlib
from collections.abc import Callable
from functools import lru_cache

from ..board import Board
from ..piece import Move
from ..problems import ccf, nthu
from ..problems.ccf.patterns import BOX, patterns
from ..problems.problem import Case
from ..problems.sequences import lettered
from ..rng import Rng
from ..timeline import Timeline
from .marking import touches_sideways
from .question import Kind, Question, ask
from .wrong_answers import traps

SIZES = {1: (8, 7), 2: (9, 8), 3: (10, 8)}
"""The board's height and width at each level."""

Test = Callable[[Question], bool]


def set_name(seed: str) -> str:
    """A seed is a number or any word, such as a class's name."""
    name = seed.strip()
    return (name.lstrip("0") or "0") if name.isascii() and name.isdigit() else name or "1"


@lru_cache(maxsize=1)  # the page asks for the questions and for the worksheet
def exercises(seed: str) -> tuple[Question, ...]:
    rng = Rng(zlib.crc32(set_name(seed).encode("utf-8", "replace")))

    def catches(*names: str) -> Test:
        return lambda question: traps(question).issuperset(names)

    # The three "does it stop?" follow no pattern, except that they are never all alike.
    stops = rng.shuffled([True, False, rng.chance(50)])
    few = _many_blocks(rng, 4, _reaches_the_top_row)
    last = catches(rng.choice(["drops-on", "clears-rows"]))
    return (
        _one_block(rng, 1, "blue", catches("lowest-row-only")),
        _one_block(rng, 1, "orange", catches("lowest-row-only", "blank-column")),
        _one_block(rng, 1, "stop", _rests_on_a_cell if stops[0] else _brushes_past),
        _one_block(rng, 1, "land", catches("lowest-row-only")),
        _one_block(rng, 2, "orange", catches("no-floor"), late=True),
        _one_block(rng, 2, "stop", catches("lowest-row-only" if stops[1] else "blank-column")),
        _one_block(rng, 2, "stop", catches("through-overhang" if stops[2] else "box-floor")),
        _one_block(rng, 2, "land", catches("blank-column")),
        _one_block(rng, 3, "land", catches("through-overhang")),
        _one_block(rng, 3, "land", catches("trimmed-left", "box-floor"), listed=1),
        few,
        _many_blocks(rng, 5, lambda question: question.answer != few.answer and last(question)),
    )


def _rests_on_a_cell(question: Question) -> bool:
    return any(row < question.step.board.height for row, _ in question.step.hits)


def _brushes_past(question: Question) -> bool:
    return not question.step.hits and touches_sideways(question)


def _reaches_the_top_row(question: Question) -> bool:
    board = question.result.board
    return board.stack_height == board.height and "top-row" in traps(question)


def _one_block(rng: Rng, level: int, kind: Kind, wanted: Test, late: bool = False, listed: int = 0) -> Question:
    """A question as the block starts; or, for `stop` or if `late`, near the end of its fall."""
    while True:
        board = _terrain(rng, *SIZES[level], ledges=level - 1)
        move = Move(rng.choice(patterns()), rng.below(board.width - BOX + 1))
        timeline = Timeline(Case(board, (move,)), ccf.FORMAT)
        rows = len(timeline) - 3  # all but the first look, the lock and the end
        if rows < 2 or board.full_rows():
            continue
        at = rows if late else rows - rng.below(3) if kind == "stop" else 0
        question = ask(kind, timeline, at, listed)
        if wanted(question):
            return question


def _terrain(rng: Rng, height: int, width: int, ledges: int) -> Board:
    """Stacks of uneven height with level floor between them, and some ledges in the air."""
    cells = []
    for column in range(width):
        stack = 0 if rng.chance(45) else rng.between(1, height - BOX - 1)
        cells += [(height - 1 - up, column) for up in range(stack)]
    for _ in range(ledges):
        row, column = rng.between(BOX + 1, height - 3), rng.below(width - 1)
        cells += [(row, column), (row, column + 1)]
    return Board.empty(height, width).painted(cells)


def _many_blocks(rng: Rng, blocks: int, wanted: Test) -> Question:
    board = Board.empty(blocks, 5)
    while True:
        pieces = [lettered(name, rng.below(4)) for name in rng.shuffled("IOTSZJL")[:blocks]]
        moves = tuple(Move(piece, rng.below(board.width - piece.width + 1)) for piece in pieces)
        question = ask("count", Timeline(Case(board, moves), nthu.FORMAT), 0, listed=blocks)
        if question.result.dropped >= 2 and wanted(question):
            return question
