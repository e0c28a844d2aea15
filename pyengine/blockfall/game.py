"""A game: a board, its rules, and the block that is falling."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from .board import Board
from .drop import Block, landing
from .errors import IllegalMove
from .piece import Move, Piece
from .rules import Rules
from .steer import DOWN, DROP, LEFT, RIGHT, TURN, Run, follow

Ending = Literal["overflow", "no-room", "top-row"]


class Locked(NamedTuple):
    """What comes of a block at rest."""

    board: Board
    full: tuple[int, ...]
    """The rows that vanished. A row above the top has a negative number."""
    above: Block | None = None
    """The cells that are still above the top."""


def locked(board: Board, block: Block, rules: Rules) -> Locked:
    if not block.sticks_out:
        merged = board.merged(block)
        full = merged.full_rows() if rules.clears else ()
        return Locked(merged.cleared() if full else merged, full)
    # The same on a taller board, whose upper rows are then cut off.
    extra = -block.top
    tall = Board(Board.empty(extra, board.width).rows + board.rows)
    tall, full, _ = locked(tall, block.moved(rows=extra), Rules(clears=rules.clears and rules.clears_first))
    above = None
    if tall.stack_height > board.height:
        rest = Piece(tall.rows[:extra])
        above = Block(rest.trimmed(), rest.cells[0][0] - extra, rest.lowest[0][1])
    return Locked(Board(tall.rows[extra:]), tuple(row - extra for row in full), above)


class Game:
    """Call `drop` for a whole block, or `enter`, then `push`, `turn` and `fall`, then `lock`.

    A method that moves the block returns whether there was room. Nothing changes once the game is `over`.
    """

    def __init__(self, board: Board, rules: Rules | None = None) -> None:
        self.board = board
        self.rules = rules or Rules()
        self.block: Block | None = None
        """The falling block; after the end, the block that did not fit."""
        self.above: Block | None = None
        """After an overflow that is drawn, the block's cells that are not on the board."""
        self.ending: Ending | None = None
        self.count = 0
        """How many blocks have settled."""
        self.rows = 0
        """How many rows have vanished."""
        self.score = 0

    @property
    def over(self) -> bool:
        return self.ending is not None

    def enter(self, piece: Piece, column: int, row: int | None = None) -> bool:
        """Start a block with its box's corner in `column` and `row`. The rules give the row by default."""
        if self.over:
            return False
        if self.block:
            raise IllegalMove("a block is still falling; lock it first")
        if not Block(piece, -piece.height, column).fits(self.board):
            raise IllegalMove(f"{piece!r} in column {column} is outside a board {self.board.width} wide")
        if row is None:
            row = -piece.height if self.rules.entry == "above" else 0
        self.block = Block(piece, row, column)
        if not self.block.fits(self.board):
            self.ending = "no-room"
        return not self.over

    def fall(self) -> bool:
        """Move down one row, unless an orange cell is filled."""
        if self.over or not self.block or self.block.hits(self.board):
            return False
        self.block = self.block.moved(rows=1)
        return True

    def push(self, columns: int) -> bool:
        """Move sideways, to the left if negative. Every column on the way must have room."""
        if not self.block:
            return False
        way = (self.block.moved(columns=c) for c in range(0, columns, 1 if columns > 0 else -1))
        return all(block.fits(self.board) for block in way) and self._place(self.block.moved(columns=columns))

    def turn(self, quarters: int = 1) -> bool:
        """Turn clockwise within the box."""
        return self.block is not None and self._place(self.block._replace(piece=self.block.piece.turned(quarters)))

    def act(self, letter: str) -> bool:
        """Steer by a record's letter: `L`eft, `R`ight, `T`urn or `D`own."""
        if letter not in (LEFT, RIGHT, TURN, DOWN):
            raise ValueError(f"{letter!r} is not one of L, R, T, D")
        return sum(run.length for run in self.follow(letter)) > 0

    def follow(self, path: str | None) -> Iterator[Run]:
        """Steer the falling block along a `Move`'s path, a run at a time. The run that drops it also locks it."""
        if self.over or not self.block:
            return
        for run in follow(self.board, self.block, path):
            self.block = run.end
            if run.letter == DROP:
                self.lock()
            yield run

    def play(self, move: Move) -> int:
        """Enter a block and follow its path. Returns how many places it visited."""
        if not self.enter(move.piece, move.column):
            return 0
        return 1 + sum(run.length for run in self.follow(move.path))

    def lock(self) -> bool:
        """Let the block fall as far as it can and settle it; rows then vanish. False if it did not fit."""
        if self.over or not self.block:
            return False
        self.block = landing(self.board, self.block)
        board, full, above = locked(self.board, self.block, self.rules)
        if not above or self.rules.draws_overflow:
            self.board, self.above = board, above
            self.rows += len(full)
            self.score += self.rules.points(len(full))
        if above:
            self.ending = "overflow"
            return False
        self.block = None
        self.count += 1
        if self.rules.top_row_ends and self.board.stack_height == self.board.height:
            self.ending = "top-row"
        return True

    def drop(self, piece: Piece, column: int) -> bool:
        """Enter a block and let it settle. False if it did not fit."""
        return self.enter(piece, column) and self.lock()

    def _place(self, block: Block) -> bool:
        if self.over or not block.fits(self.board):
            return False
        self.block = block
        return True
