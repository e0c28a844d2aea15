"""A piece is the shape of a block, drawn inside its box."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .cells import EMPTY, FILLED, filled_cells, rows_of


class Piece:
    """Any shape, as a value: `Piece(".#./###")`. Blank rows and columns of the box are kept.

    `cells` are the filled cells, and `lowest` those with no cell of the piece beneath them, from left to right.
    `upward` is each cell with its mark, from the bottom up, so that the last one in a column is its top.
    """

    __slots__ = ("cells", "height", "lowest", "rows", "upward", "width")

    def __init__(self, picture: str | Iterable[str]) -> None:
        self.rows = rows_of(picture)
        self.height, self.width = len(self.rows), len(self.rows[0])
        self.cells = filled_cells(self.rows)
        if not self.cells:
            raise ValueError("a piece needs at least one filled cell")
        self.upward = tuple((r, c, self.rows[r][c]) for r, c in reversed(self.cells))
        own = set(self.cells)
        self.lowest = tuple(sorted(((r, c) for r, c in own if (r + 1, c) not in own), key=lambda cell: cell[::-1]))

    @property
    def letter(self) -> str:
        row, column = self.cells[0]
        return self.rows[row][column]

    def lettered(self, letter: str = FILLED) -> "Piece":
        """The same shape, drawn with another mark."""
        return Piece("".join(EMPTY if mark == EMPTY else letter for mark in row) for row in self.rows)

    def turned(self, quarters: int = 1) -> "Piece":
        """The box turned clockwise; a negative number turns it the other way."""
        return _turned(self.rows, quarters % 4)

    def turns(self) -> tuple["Piece", ...]:
        """The different pieces that turning gives, this one first."""
        return tuple(dict.fromkeys(self.turned(quarters) for quarters in range(4)))

    def trimmed(self) -> "Piece":
        """The shape in the smallest box that holds it."""
        rows = self.rows[self.cells[0][0] : self.cells[-1][0] + 1]
        return Piece(row[self.lowest[0][1] : self.lowest[-1][1] + 1] for row in rows)

    def boxed(self, size: int, top: int = 0, left: int = 0) -> "Piece":
        """This picture placed inside a square box."""
        if not (0 <= top <= size - self.height and 0 <= left <= size - self.width):
            raise ValueError(f"the piece does not fit there in a box of {size}")
        rows = [""] * top + [EMPTY * left + row for row in self.rows] + [""] * (size - top - self.height)
        return Piece(row.ljust(size, EMPTY) for row in rows)

    def is_tetromino(self) -> bool:
        own = set(self.cells)
        # Four cells are connected exactly when they share three edges or more.
        return len(own) == 4 and sum(((r + 1, c) in own) + ((r, c + 1) in own) for r, c in own) >= 3

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Piece) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"Piece({'/'.join(self.rows)!r})"


@lru_cache(maxsize=256)  # a game turns the same few pieces again and again
def _turned(rows: tuple[str, ...], quarters: int) -> Piece:
    for _ in range(quarters):
        rows = tuple("".join(column) for column in zip(*reversed(rows), strict=True))
    return Piece(rows)


class Move(NamedTuple):
    """A piece let go with its box's left edge in `column`, from 0.

    `path` is for a steered block: the letters of `steer` that guide it. Without one it falls straight down.
    """

    piece: Piece
    column: int
    path: str | None = None


TETROMINOES = {
    "I": Piece("####"),
    "O": Piece("##/##"),
    "T": Piece(".#./###"),
    "S": Piece(".##/##."),
    "Z": Piece("##./.##"),
    "J": Piece("#../###"),
    "L": Piece("..#/###"),
}
