"""A model of a wrong program: the plain simulation, bent by variants. With no variant it is right."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..board import Board
from ..cells import EMPTY, Cell
from ..drop import Block
from ..piece import Piece
from ..problems.format import Format
from ..problems.problem import Case


class Variant(Enum):
    """One way to write a mistake. Most mistakes can be written in several."""

    LOWEST_FREE = auto()
    BOX_FLOOR = auto()
    NO_FLOOR = auto()
    NO_FLOOR_STAYS_UP = auto()  # nothing stopped the block, so it is drawn where it began
    LAST_STEP_UNTESTED = auto()
    BOTTOM_ROW_UNTESTED = auto()
    LOWEST_ROW_ONLY = auto()
    BLANK_LOW_0 = auto()  # a blank column keeps the value that `low[j]` began with
    BLANK_LOW_1 = auto()
    BLANK_LOW_2 = auto()
    BLANK_UNDER_BLOCK = auto()
    BLANK_UNDER_BOX = auto()
    BLANK_UNDER_BOX_FLOOR = auto()  # and the floor stops it too
    TRIMS_LEFT = auto()
    ONE_RIGHT = auto()
    ONE_LEFT = auto()
    ERASES = auto()
    CLEARS_ROWS = auto()
    CLEARS_NEW_ROWS = auto()
    BLANKS_ROWS = auto()
    TOP_ROW_REFUSED = auto()
    TOP_ROW_ENDS = auto()
    ONE_ABOVE_ALLOWED = auto()
    DRAWS_OVERFLOW = auto()
    DROPS_ON = auto()
    STARTS_INSIDE = auto()
    KEEPS_END = auto()
    KEEPS_FIELD = auto()

    __hash__ = object.__hash__  # `Enum`'s own is slow, and the model looks variants up all the time


Variants = Collection[Variant]

BLANK_LOWS = {
    Variant.BLANK_LOW_0: -1,
    Variant.BLANK_LOW_1: 0,
    Variant.BLANK_LOW_2: 1,
    Variant.BLANK_UNDER_BOX: 4,
    Variant.BLANK_UNDER_BOX_FLOOR: 4,
}


class Outcome(NamedTuple):
    """What a program gives for a case."""

    board: Board
    blocks: tuple[Block, ...]
    """Where each block that was drawn came to rest."""
    lost: bool = False
    """A block went through the floor, so a real program may also crash or never end."""
    sure: bool = True
    """False where a real program looks outside the board, and may do anything."""

    @property
    def dropped(self) -> int:
        return len(self.blocks)


def simulate(format: Format, cases: Sequence[Case], variants: Variants) -> list[Outcome]:
    """The outcome of each case of one input; some variants carry things over from case to case."""
    outcomes, over = [], False
    stale: dict[Cell, str] = {}
    for case in cases:
        program = _Program(case.board, variants, from_above=format.rules.entry == "above")
        program.over = over and Variant.KEEPS_END in variants
        for (r, c), mark in stale.items():
            program.paint(r, c, mark)
        for piece, column, _ in case.moves:
            if not program.over:
                program.drop(piece, column)
        board, over = Board(program.rows), program.over
        if Variant.KEEPS_FIELD in variants:
            stale.update({(r, c): board.rows[r][c] for r, c in board.cells})
        outcomes.append(Outcome(board, tuple(program.blocks), program.lost, program.sure))
    return outcomes


class _Program:
    def __init__(self, board: Board, variants: Variants, from_above: bool) -> None:
        self.rows, self.height, self.width = list(board.rows), board.height, board.width
        self.variants, self.from_above = variants, from_above
        self.blocks: list[Block] = []
        self.over = self.lost = False
        self.sure = True

    def drop(self, piece: Piece, column: int) -> None:
        variants = self.variants
        left = column + (Variant.ONE_RIGHT in variants) - (Variant.ONE_LEFT in variants)
        self.sure &= 0 <= left <= self.width - piece.width
        if Variant.TRIMS_LEFT in variants:
            left -= piece.lowest[0][1]
        start = -piece.height if self.from_above and Variant.STARTS_INSIDE not in variants else 0
        if Variant.STARTS_INSIDE in variants and self._meets(piece.cells, start, left, self.height):
            self.over = True
            return
        block = Block(piece, self._fall(piece, start, left), left)
        highest = (Variant.TOP_ROW_REFUSED in variants) - (Variant.ONE_ABOVE_ALLOWED in variants)
        if self.from_above and block.top < highest:
            self.over = Variant.DROPS_ON not in variants
            if Variant.DRAWS_OVERFLOW not in variants:
                return
        self._lock(block)
        self.over |= Variant.TOP_ROW_ENDS in variants and block.top == 0

    def _fall(self, piece: Piece, start: int, left: int) -> int:
        """The row of the box at rest."""
        variants, bottom = self.variants, piece.cells[-1][0]
        floor = last = self.height - 1 - bottom
        blank = set(range(piece.width)).difference(c for _, c in piece.lowest)
        if Variant.BOX_FLOOR in variants or (blank and Variant.BLANK_UNDER_BOX_FLOOR in variants):
            last = self.height - piece.height
        if Variant.LOWEST_FREE in variants:
            free = (top for top in range(last, start, -1) if not self._meets(piece.cells, top, left, self.height))
            return next(free, start)

        orange = [(r + 1, c) for r, c in piece.lowest if r == bottom or Variant.LOWEST_ROW_ONLY not in variants]
        for variant in variants:
            low = bottom + 1 if variant is Variant.BLANK_UNDER_BLOCK else BLANK_LOWS.get(variant)
            if low is not None:
                orange += [(low, c) for c in blank]
        floorless = Variant.NO_FLOOR in variants or Variant.NO_FLOOR_STAYS_UP in variants
        tested = self.height - (Variant.BOTTOM_ROW_UNTESTED in variants)
        summit = next((r for r, row in enumerate(self.rows) if row.strip(EMPTY)), self.height)
        first = max(start, summit - piece.height)  # any higher, it is in the open
        for top in range(first, self.height if floorless else last - (Variant.LAST_STEP_UNTESTED in variants)):
            if self._meets(orange, top, left, tested):
                self.lost |= top > floor
                self.sure &= top != floor
                return top
        self.lost |= floorless
        return start if Variant.NO_FLOOR_STAYS_UP in variants else self.height if floorless else last

    def _meets(self, cells: Sequence[Cell], top: int, left: int, height: int) -> bool:
        for r, c in cells:
            if 0 <= top + r < height and 0 <= left + c < self.width and self.rows[top + r][left + c] != EMPTY:
                return True
        return False

    def _lock(self, block: Block) -> None:
        (piece, top, left), variants, before = block, self.variants, list(self.rows)
        self.blocks.append(block)
        if Variant.ERASES in variants:
            self.sure &= top + piece.height <= self.height
            for r in range(piece.height):
                for c in range(piece.width):
                    self.paint(top + r, left + c, EMPTY)
        for r, c in piece.cells:
            self.paint(top + r, left + c, piece.rows[r][c])

        blank = EMPTY * self.width
        if Variant.BLANKS_ROWS in variants:
            self.rows = [row if EMPTY in row else blank for row in self.rows]
        elif Variant.CLEARS_ROWS in variants or Variant.CLEARS_NEW_ROWS in variants:
            spared = Variant.CLEARS_NEW_ROWS in variants
            kept = [row for row, old in zip(self.rows, before, strict=True) if EMPTY in row or (spared and row == old)]
            self.rows = [blank] * (self.height - len(kept)) + kept

    def paint(self, r: int, c: int, mark: str) -> None:
        if 0 <= r < self.height and 0 <= c < self.width:
            self.rows[r] = self.rows[r][:c] + mark + self.rows[r][c + 1 :]
