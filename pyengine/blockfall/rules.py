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

    def points(self, rows: int) -> int:
        return self.scores[min(rows, len(self.scores)) - 1] if rows and self.scores else 0
