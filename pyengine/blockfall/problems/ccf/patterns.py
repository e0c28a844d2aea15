"""The pattern: a block drawn in a 4×4 box."""

from functools import cache

from ...piece import TETROMINOES, Piece

BOX = 4


def last_column(width: int) -> int:
    """The last column, from 1, at which the whole box is over a board this wide."""
    return width - BOX + 1


@cache
def patterns() -> tuple[Piece, ...]:
    """All 113: each way that a tetromino can lie, at each place where it fits in the box."""
    return tuple(
        shape.boxed(BOX, top, left)
        for tetromino in TETROMINOES.values()
        for shape in tetromino.turns()
        for top in range(BOX - shape.height + 1)
        for left in range(BOX - shape.width + 1)
    )
