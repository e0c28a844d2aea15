"""The board: the cells that have settled."""

from collections.abc import Iterable

from .cells import EMPTY, FILLED, Cell, filled_cells, rows_of
from .drop import Block, landing
from .errors import IllegalMove
from .piece import Move
from .steer import follow


class Board:
    """A value, like a string: every change gives a new board. `Board("..../.##.")` or `Board.empty(15, 10)`."""

    __slots__ = ("_rows", "height", "width")

    def __init__(self, picture: str | Iterable[str]) -> None:
        self._rows = rows_of(picture)
        self.height, self.width = len(self._rows), len(self._rows[0])

    @classmethod
    def empty(cls, height: int, width: int) -> "Board":
        return cls([EMPTY * width] * height)

    @property
    def rows(self) -> tuple[str, ...]:
        return self._rows

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The filled cells."""
        return filled_cells(self._rows)

    @property
    def stack_height(self) -> int:
        """How many rows there are from the floor up to the highest filled cell."""
        return -(-len("".join(self._rows).lstrip(EMPTY)) // self.width)

    def filled(self, row: int, column: int) -> bool:
        """The sentinel row beneath the floor is filled, and so are the walls. Above the top is open air."""
        if row >= self.height or not 0 <= column < self.width:
            return True
        return row >= 0 and self._rows[row][column] != EMPTY

    def clearance(self, cells: Iterable[Cell]) -> int:
        """How many rows these cells can move down together until one of them is on a filled cell."""
        marks = "".join(self._rows)

        def beneath(row: int, column: int) -> int:
            if self.filled(row, column):
                return 0
            return self.height - row - len(marks[max(row, 0) * self.width + column :: self.width].lstrip(EMPTY))

        return min(beneath(*cell) for cell in cells)

    def painted(self, cells: Iterable[Cell], mark: str = FILLED) -> "Board":
        """The board with these cells set to `mark`; `.` empties them."""
        if len(mark) != 1:
            raise ValueError(f"a mark is one character, not {mark!r}")
        return self._marked((r, c, mark) for r, c in cells)

    def merged(self, block: Block) -> "Board":
        """The board with a block settled where it is."""
        piece, top, left = block
        return self._marked((top + r, left + c, mark) for r, c, mark in piece.upward)

    def full_rows(self) -> tuple[int, ...]:
        return tuple(r for r, row in enumerate(self._rows) if EMPTY not in row)

    def cleared(self) -> "Board":
        """The board without its full rows; the rows above move down."""
        kept = [row for row in self._rows if EMPTY in row]
        return self._with([EMPTY * self.width] * (self.height - len(kept)) + kept)

    def copy(self) -> "Board":
        return self._with(self._rows)

    def __add__(self, move: Move) -> "Board":
        """`board + move` drops a block from above, along its path if it has one. Full rows stay; see also `Game`."""
        piece, column, path = Move(*move)
        block = Block(piece, -piece.height, column)
        if not block.fits(self):
            raise IllegalMove(f"{piece!r} in column {column} is outside a board {self.width} wide")
        for run in follow(self, block, path or ""):
            block = run.end
        block = landing(self, block)
        if block.sticks_out:
            raise IllegalMove(f"{piece!r} in column {column} would rest above the top")
        return self.merged(block)

    def _marked(self, marks: Iterable[tuple[int, int, str]]) -> "Board":
        rows = list(self._rows)
        for r, c, mark in marks:
            if not (0 <= r < self.height and 0 <= c < self.width):
                raise IllegalMove(f"cell {(r, c)} is outside the board")
            rows[r] = rows[r][:c] + mark + rows[r][c + 1 :]
        return self._with(rows)

    def _with(self, rows: Iterable[str]) -> "Board":
        board = object.__new__(type(self))  # the rows are known to be even, so skip that check
        board._rows, board.height, board.width = tuple(rows), self.height, self.width
        return board

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._rows == other._rows

    def __hash__(self) -> int:
        return hash(self._rows)

    def __str__(self) -> str:
        return "\n".join(self._rows)

    def __repr__(self) -> str:
        return f"Board({'/'.join(self._rows)!r})"
