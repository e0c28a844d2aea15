"""Editing a CCF input by hand: its board, its pattern and its column."""

import re
from bisect import bisect_left
from contextlib import suppress
from functools import cached_property

from ...board import Board
from ...cells import EMPTY
from ...drop import Block
from ...errors import InputError
from ...piece import Piece
from ...text import typed
from ...text.reading import Reading
from ..detect import read_with_text
from ..draft import Draft
from . import Ccf
from .patterns import BOX, last_column
from .sheet import Sheet, find_sheet


class CcfDraft(Draft):
    pattern: Board

    def __init__(self, text: str, version: str, sheet: Sheet) -> None:
        """`sheet` was found in that `version` of the text."""
        # The sheet's places fit the text unless it had invisible characters.
        self._text = text if len(text) == len(version) else typed.normalised(text)
        self._version, self._sheet = version, sheet
        self.board, self.pattern = Board(sheet.board), Board(sheet.pattern)
        self.left = sheet.column - 1

    @property
    def text(self) -> str:
        marks, sheet = list(self._text), self._sheet
        before, after = "".join(sheet.board + sheet.pattern), "".join(self.board.rows + self.pattern.rows)
        for place, old, new in zip(sheet.places, before, after, strict=True):
            if old != new:
                marks[self._typed_at(place)] = "0" if new == EMPTY else "1"
        if self.left + 1 != sheet.column:
            start, end = sheet.column_span
            at = self._typed_at(start)
            marks[at : at + end - start] = str(self.left + 1)
        return "".join(marks)

    def _typed_at(self, place: int) -> int:
        """A long text's version may have lost its line numbers, but a place keeps its distance from its line's end."""
        if len(self._text) == len(self._version):
            return place
        sifted, typed_ends = self._line_ends
        line = bisect_left(sifted, place)
        return typed_ends[line] - (sifted[line] - place)

    @cached_property
    def _line_ends(self) -> list[list[int]]:
        return [[end.start() for end in re.finditer("(?m)$", each)] for each in (self._version, self._text)]

    @property
    def block(self) -> Block | None:
        return Block(Piece(self.pattern.rows), 0, self.left) if self.pattern.cells else None

    @property
    def box(self) -> tuple[int, int, int, int]:
        return 0, self.left, BOX, BOX

    @property
    def finished(self) -> bool:
        return bool(self.block and self.block.fits(self.board))

    def pick(self, shape: Piece) -> None:
        self._use(shape.boxed(BOX, (BOX - shape.height) // 2, (BOX - shape.width) // 2))

    def turn(self) -> None:
        if self.block:
            self._use(self.block.piece.turned())

    def slide(self, columns: int, rows: int = 0) -> None:
        """The box stays on the top rows. Where it meets a wall, the cells move within it."""
        wanted = self.left + columns
        self.left = max(0, min(wanted, last_column(self.board.width) - 1))
        if cells := self.pattern.cells:
            used = [c for _, c in cells]
            within = max(-min(used), min(wanted - self.left, BOX - 1 - max(used)))
            self.pattern = Board.empty(BOX, BOX).painted((r, c + within) for r, c in cells)

    def _use(self, piece: Piece) -> None:
        self.pattern = Board(piece.rows)
        self.slide(0)


def find_draft(text: str, format: Ccf) -> CcfDraft | None:
    def found(version: str) -> CcfDraft:
        return CcfDraft(text, version, find_sheet(Reading(version, text), format.size))

    if typed.is_plain(text):  # it needs no sifting, which a large board would feel at every stroke
        with suppress(InputError):
            return found(text)
    with suppress(InputError):
        return found(read_with_text(text, format.spec)[1])
    for version in typed.versions(text):
        with suppress(InputError):
            return found(version)
    return None
