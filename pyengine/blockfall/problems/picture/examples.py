"""Random pictures, of a size to teach with."""

from ...board import Board
from ...piece import TETROMINOES, Move
from ...rng import Rng
from ..problem import Case


def random_case(rng: Rng) -> Case:
    height, width = rng.between(8, 10), rng.between(5, 7)
    piece = rng.choice(list(TETROMINOES.values())).turned(rng.below(4)).lettered("o")
    well = rng.below(width)  # so that no row starts full
    rubble = [
        (height - 1 - up, column)
        for up, percent in enumerate((70, 45, 20))
        for column in range(width)
        if column != well and rng.chance(percent)
    ]
    return Case(Board.empty(height, width).painted(rubble), (Move(piece, rng.below(width - piece.width + 1)),))
