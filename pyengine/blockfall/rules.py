"""How the problems differ."""

from typing import Literal, NamedTuple


class Rules(NamedTuple):
    entry: Literal["above", "top"] = "above"
    """Where a block starts: just above the board, or with its box on the top rows."""

    clears: bool = False
    """Whether full rows vanish."""

    top_row_ends: bool = False
    """Whether a cell in the top row, after rows have vanished, ends the game.

    Under all rules the game ends when a block rests partly above the top, or has no room to enter.
    """

    scores: tuple[int, ...] = ()
    """The points for one row at once, two rows, and so on. The last figure serves for any more."""

    clears_first: bool = False
    """Whether full rows vanish before an overflow is judged, so that a block which sticks out can still fit."""

    draws_overflow: bool = False
    """Whether the block that ends the game by sticking out is drawn, as far as it is on the board."""

    @property
    def clear_saves(self) -> bool:
        """Whether vanishing rows can ever save a block from an overflow."""
        return self.clears and self.clears_first and self.entry == "above"

    def points(self, rows: int) -> int:
        return self.scores[min(rows, len(self.scores)) - 1] if rows and self.scores else 0
