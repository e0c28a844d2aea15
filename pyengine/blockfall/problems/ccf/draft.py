"""Editing an input by hand. Each change takes the text and gives the new text, so the two never disagree."""

from ...board import Board
from ...cells import EMPTY, FILLED, Cell
from ...drop import Block, landing
from ...errors import InputError
from ...piece import Piece
from ...text import typed
from ...text.reading import Reading
from ..detect import read_with_text
from . import FORMAT
from .patterns import BOX, last_column
from .sheet import Sheet, find_sheet


class Draft:
    """A CCF input being edited. It may not make sense yet: a pattern that is being painted can be empty."""

    def __init__(self, text: str) -> None:
        version, self._sheet = _locate(text)
        # The sheet's places are those of the version; they fit the text unless it had invisible characters.
        self._text = text if len(text) == len(version) else typed.normalised(text)
        self.board, self.pattern = Board(self._sheet.board), Board(self._sheet.pattern)
        self.left = self._sheet.column - 1

    @property
    def text(self) -> str:
        """Only digits are overwritten, so that labels, comments and layout stay as they were typed."""
        marks, sheet = list(self._text), self._sheet
        before, after = "".join(sheet.board + sheet.pattern), "".join(self.board.rows + self.pattern.rows)
        for place, old, new in zip(sheet.places, before, after, strict=True):
            if old != new:
                marks[place] = "0" if new == EMPTY else "1"
        if self.left + 1 != sheet.column:
            marks[slice(*sheet.column_span)] = str(self.left + 1)
        return "".join(marks)

    @property
    def block(self) -> Block | None:
        return Block(Piece(self.pattern.rows), 0, self.left) if self.pattern.cells else None

    @property
    def finished(self) -> bool:
        """Whether there is a block, and room for it where it starts."""
        return bool(self.block and self.block.fits(self.board))

    @property
    def landing(self) -> tuple[Cell, ...]:
        return landing(self.board, self.block).cells if self.block and self.finished else ()

    def paint(self, cell: Cell, filled: bool) -> None:
        if not (filled and self.block and cell in self.block.cells):
            self.board = self.board.painted([cell], FILLED if filled else EMPTY)

    def paint_pattern(self, cell: Cell, filled: bool) -> None:
        self.pattern = self.pattern.painted([cell], FILLED if filled else EMPTY)

    def clear(self) -> None:
        self.board = Board.empty(self.board.height, self.board.width)

    def pick(self, shape: Piece) -> None:
        self._use(shape.boxed(BOX, (BOX - shape.height) // 2, (BOX - shape.width) // 2))

    def turn(self) -> None:
        if self.block:
            self._use(self.block.piece.turned())

    def slide(self, columns: int) -> None:
        """Move the box; where it meets a wall, move the cells within it, so that the column stays from 1 to 7."""
        wanted = self.left + columns
        self.left = max(0, min(wanted, last_column(self.board.width) - 1))
        if cells := self.pattern.cells:
            used = [c for _, c in cells]
            within = max(-min(used), min(wanted - self.left, BOX - 1 - max(used)))
            self.pattern = Board.empty(BOX, BOX).painted((r, c + within) for r, c in cells)

    def _use(self, piece: Piece) -> None:
        self.pattern = Board(piece.rows)
        self.slide(0)


def _locate(text: str) -> tuple[str, Sheet]:
    try:
        _, version = read_with_text(text, FORMAT.name)
        return version, find_sheet(Reading(version, text), FORMAT.size)
    except InputError as error:
        for version in typed.versions(text):
            try:
                return version, find_sheet(Reading(version, text), FORMAT.size)
            except InputError:
                continue
        raise error from None
