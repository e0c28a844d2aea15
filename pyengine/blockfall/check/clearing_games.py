"""Games that fill rows. Here a level counts up from the floor, as the field's height is chosen last."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..board import Board
from ..piece import Move, Piece
from ..rng import Rng
from ..rules import Rules
from ..settle import Pile

TRIES, PATIENT_TRIES = 30, 600


class Plan(NamedTuple):
    """What the last block of a game does."""

    rows: tuple[int, ...]
    """Which of its own rows become full, counted from its lowest."""
    over: int
    """By how many rows it sticks out of the top. At 0 it rests in the top row; less leaves room."""


ROWS = ((0,), (1,), (2,), (3,), (0, 1), (1, 2), (0, 1, 2), (0, 1, 2, 3), (0, 2), (0, 3), (0, 1, 3), (0, 2, 3))
PLANS = tuple(Plan(rows, over) for rows in ROWS for over in (-3, -1, 0, 1, 2, 3) if rows[-1] + over < 4)
SAVING = tuple(plan for plan in PLANS if 0 < plan.over <= len(plan.rows))
"""Those in which the clear brings the block back inside."""
PLAINEST = (
    *(Plan(rows, -3) for rows in ((0,), (0, 1), (0, 1, 2), (0, 1, 2, 3), (0, 2), (0, 3), (1,))),
    *(Plan(rows, 0) for rows in ((0,), (0, 1), (1,), (0, 1, 2, 3))),
    Plan((0,), 1),
    Plan((0, 1), 2),
    Plan((0,), 2),
)


class _Stack:
    """Blocks on a field with no top, where nothing vanishes."""

    def __init__(self, width: int) -> None:
        self.heights = [0] * width
        self.holes: set[int] = set()
        """The levels that have an empty cell beneath a filled one."""
        self.moves: list[Move] = []

    def level(self, shape: Piece, left: int) -> int:
        """Where the shape's lowest row would rest."""
        return max(self.heights[left + c] - low for c, (low, _) in enumerate(_columns(shape)))

    def gaps(self, shape: Piece, left: int, level: int) -> set[int]:
        """The levels at which it would cover an empty cell."""
        columns = enumerate(_columns(shape), left)
        return {each for c, (low, _) in columns for each in range(self.heights[c], level + low)}

    def drop(self, shape: Piece, left: int) -> None:
        level = self.level(shape, left)
        self.holes |= self.gaps(shape, left, level)
        self.heights[left : left + shape.width] = [level + high for _, high in _columns(shape)]
        self.moves.append(Move(shape, left))


@cache
def _columns(shape: Piece) -> list[tuple[int, int]]:
    """For each column, the levels within the shape at which its cells start and end."""
    levels = [[shape.height - r for r, c in shape.cells if c == column] for column in range(shape.width)]
    return [(min(each) - 1, max(each)) for each in levels]


def planned(
    rng: Rng, shapes: Sequence[Piece], width: int, least_height: int, plan: Plan, plain: bool
) -> tuple[int, list[Move]]:
    """A field's height and its blocks. Where no way to the plan is found, the game is the last that was tried.

    A `plain` game starts on the floor if it can.
    """
    tall = [shape for shape in shapes if shape.height > plan.rows[-1] + max(plan.over, 0)] or shapes
    for tried in range(PATIENT_TRIES if plain else TRIES):
        stack, last = _Stack(width), rng.choice(tall)
        left = rng.below(width - last.width + 1)
        first_blocks = 0 if (plain and tried < TRIES) or rng.chance(40) else rng.below(width + 2)
        while len(stack.moves) < first_blocks or stack.level(last, left) + last.height - plan.over < least_height:
            shape = rng.choice(shapes)
            places = (rng.below(width - shape.width + 1) for _ in range(3))
            stack.drop(shape, min((stack.level(shape, place), place) for place in places)[1])
        height = stack.level(last, left) + last.height - plan.over
        if _filled_round(rng, stack, shapes, Move(last, left), plan, height):
            break
    return height, [*stack.moves, Move(last, left)]


def _filled_round(rng: Rng, stack: _Stack, shapes: Sequence[Piece], last: Move, plan: Plan, height: int) -> bool:
    """Drop blocks until only the `last` one is missing from the plan's rows. False if that came to nothing."""
    base, width = stack.level(last.piece, last.column), len(stack.heights)
    wanted = {base + row for row in plan.rows}
    limits, spans = [height] * width, dict(enumerate(_columns(last.piece), last.column))
    for column, (low, high) in spans.items():
        limits[column] = base + low
        if base + high <= max(wanted):  # a cell above the block cannot be filled before it
            return False
    needs = [max((level + 1 for level in wanted if level < limit), default=0) for limit in limits]
    if wanted & stack.holes or max(stack.heights) > height or max(wanted) >= height:
        return False
    spare = set(range(base, max(wanted))) - wanted

    while short := [(top, column) for column, top in enumerate(stack.heights) if top < needs[column]]:
        column, choices = min(short)[1], []
        for shape in shapes:
            for left in range(max(column - shape.width + 1, 0), min(column, width - shape.width) + 1):
                level = stack.level(shape, left)
                if all(level + high <= limits[c] for c, (_, high) in enumerate(_columns(shape), left)):
                    gaps = stack.gaps(shape, left, level)
                    if not gaps & wanted:  # a hole in a row between the wanted ones is welcome
                        choices.append((len(gaps & spare - stack.holes), shape, left))
        if not choices:
            return False
        most = max(merit for merit, _, _ in choices)
        stack.drop(*rng.choice([choice for choice in choices if choice[0] == most])[1:])

    holes = stack.holes | stack.gaps(last.piece, last.column, base)
    tops = [base + spans[c][1] if c in spans else top for c, top in enumerate(stack.heights)]
    return set(range(min(tops))) - holes == wanted


def tidy(rng: Rng, shapes: Sequence[Piece], board: Board, rules: Rules, blocks: int) -> list[Move]:
    """Of a few random moves, each time the one that covers the fewest empty cells, and then lies lowest."""
    shapes = [shape for shape in shapes if shape.width <= board.width]
    pile, stack, moves = Pile(board, rules), _Stack(board.width), list[Move]()

    def cost(move: Move) -> int:
        level = stack.level(move.piece, move.column)
        return 3 * len(stack.gaps(move.piece, move.column, level)) + level + move.piece.height // 2

    while len(moves) < blocks and not pile.over:
        stack.heights = [board.height - top for top in pile.tops]
        tried = (Move(shape := rng.choice(shapes), rng.below(board.width - shape.width + 1)) for _ in range(8))
        moves.append(min(tried, key=cost))
        pile.drop(moves[-1:])
    return moves
