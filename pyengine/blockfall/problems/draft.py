"""A board and its one block, being edited by hand. The text changes with them, so the two never disagree."""

from abc import ABC, abstractmethod

from ..board import Board
from ..cells import EMPTY, FILLED, Cell
from ..drop import Block, landing
from ..piece import Piece


class Draft(ABC):
    """It may not make sense yet: there may be no block, or no room for it where it starts."""

    board: Board
    pattern: Board | None = None
    """The block's box, where the input draws it apart from the board."""

    @property
    @abstractmethod
    def text(self) -> str:
        """What was typed, with only the changed cells and numbers overwritten."""

    @property
    @abstractmethod
    def block(self) -> Block | None:
        """Where it starts."""

    @abstractmethod
    def pick(self, shape: Piece) -> None:
        """Make this the block."""

    @abstractmethod
    def turn(self) -> None:
        """Turn the block clockwise."""

    @abstractmethod
    def slide(self, columns: int, rows: int = 0) -> None:
        """Move the block, as far as the input can say so."""

    @property
    def finished(self) -> bool:
        """Whether the text can be run."""
        return True

    @property
    def box(self) -> tuple[int, int, int, int] | None:
        """The top, left, height and width of the pattern on the board."""
        return None

    @property
    def landing(self) -> tuple[Cell, ...]:
        block = self.block
        return landing(self.board, block).cells if block and block.fits(self.board) else ()

    def paint(self, cell: Cell, filled: bool) -> None:
        if not (filled and self.block and cell in self.block.cells):
            self.board = self.board.painted([cell], FILLED if filled else EMPTY)

    def paint_pattern(self, cell: Cell) -> None:
        """Switch a cell of the pattern."""
        if self.pattern:
            self.pattern = self.pattern.painted([cell], EMPTY if self.pattern.filled(*cell) else FILLED)

    def clear(self) -> None:
        self.board = Board.empty(self.board.height, self.board.width)

    def drag(self, to: Cell) -> None:
        """Slide the block so that its first cell comes to this one."""
        if self.block:
            row, column = self.block.cells[0]
            self.slide(to[1] - column, to[0] - row)
