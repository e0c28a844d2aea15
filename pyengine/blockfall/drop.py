"""The stop rule.

Blue: the lowest cell of each column of the block. Orange: the cell beneath each blue cell.
A hit: an orange cell that is filled. The block stops exactly when it has a hit.
"""

from typing import TYPE_CHECKING, NamedTuple

from .cells import Cell
from .piece import Piece

if TYPE_CHECKING:
    from .board import Board


class Block(NamedTuple):
    """A piece at a place: `top` and `left` are the board's row and column of its box's corner."""

    piece: Piece
    top: int
    left: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple((self.top + r, self.left + c) for r, c in self.piece.cells)

    @property
    def blue(self) -> tuple[Cell, ...]:
        return tuple((self.top + r, self.left + c) for r, c in self.piece.lowest)

    @property
    def orange(self) -> tuple[Cell, ...]:
        return tuple((self.top + r + 1, self.left + c) for r, c in self.piece.lowest)

    @property
    def sticks_out(self) -> bool:
        return self.top + self.piece.cells[0][0] < 0

    def hits(self, board: "Board") -> tuple[Cell, ...]:
        return tuple(cell for cell in self.orange if board.filled(*cell))

    def fits(self, board: "Board") -> bool:
        return not any(board.filled(*cell) for cell in self.cells)

    def moved(self, rows: int = 0, columns: int = 0) -> "Block":
        return Block(self.piece, self.top + rows, self.left + columns)


def landing(board: "Board", block: Block) -> Block:
    """Where the block comes to rest: the first place at which it has a hit."""
    return block.moved(rows=board.clearance(block.orange))
