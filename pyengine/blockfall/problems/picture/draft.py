"""Editing a picture by hand. A cell holds one mark, so the block never moves onto a settled cell."""

from ...cells import EMPTY, FILLED, Cell
from ...drop import Block
from ...errors import InputError, refuse
from ...piece import Piece
from ...text.reading import Reading
from ..draft import Draft
from ..problem import Case
from .reader import read
from .rows import FALLING, LONGEST, pictures, plain


class PictureDraft(Draft):
    def __init__(self, text: str, case: Case) -> None:
        tidied = plain(text)
        self._rows = pictures(tidied)[0]
        # The rows' places fit the text unless it had invisible characters.
        self._text = text if len(text) == len(tidied) else tidied + text[LONGEST:]
        self.board = case.board
        self._block = None
        for piece, column, _ in case.moves:
            self._block = Block(piece.trimmed(), piece.cells[0][0], column)

    @property
    def text(self) -> str:
        drawn = self.board.merged(self._block) if self._block else self.board
        marks, typed = list(self._text), self._typed_marks()
        for row, new in zip(self._rows, drawn.rows, strict=True):
            for column, (old, mark) in enumerate(zip(row.marks, new, strict=True)):
                if old != mark:
                    marks[row.place(column)] = typed.get(mark, mark)
        return "".join(marks)

    def _typed_marks(self) -> dict[str, str]:
        """How this text writes each mark: a picture of `X` or `■` gets more of them."""
        found = {}
        for row in reversed(self._rows):
            for mark in dict.fromkeys(row.marks):
                found[mark if mark in (EMPTY, FALLING) else FILLED] = self._text[row.place(row.marks.index(mark))]
        return found

    @property
    def block(self) -> Block | None:
        return self._block

    def pick(self, shape: Piece) -> None:
        corner = (self._block.top, self._block.left) if self._block else (0, (self.board.width - shape.width) // 2)
        self._place_near(shape.lettered(FALLING), corner)

    def turn(self) -> None:
        if self._block:
            self.pick(self._block.piece.turned())

    def slide(self, columns: int, rows: int = 0) -> None:
        if not self._block:
            return
        piece, top, left = self._block
        top = max(0, min(top + rows, self.board.height - piece.height))
        left = max(0, min(left + columns, self.board.width - piece.width))
        if (moved := Block(piece, top, left)).fits(self.board):
            self._block = moved

    def _place_near(self, piece: Piece, corner: Cell) -> None:
        rows, columns = range(self.board.height - piece.height + 1), range(self.board.width - piece.width + 1)
        places = sorted((abs(r - corner[0]) + abs(c - corner[1]), r, c) for r in rows for c in columns)
        blocks = (Block(piece, r, c) for _, r, c in places)
        if not (block := next((each for each in blocks if each.fits(self.board)), None)):
            raise refuse("edit.no-room")
        self._block = block


def find_draft(text: str) -> PictureDraft | None:
    try:
        (case,) = read(Reading(text, text))
    except InputError:
        return None
    return PictureDraft(text, case)
