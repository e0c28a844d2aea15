"""Answers without steps."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .board import Board
from .cells import EMPTY
from .drop import Block
from .game import Game, locked
from .piece import Move
from .rules import Rules


class Result(NamedTuple):
    board: Board
    dropped: int
    """How many blocks settled."""
    ended: bool
    """Whether the game ended."""
    rows: int = 0
    score: int = 0


def settle(board: Board, moves: Sequence[Move], rules: Rules) -> Result:
    if Pile.suits(rules, moves):
        pile = Pile(board, rules)
        pile.drop(moves)
        return Result(pile.board(), pile.count, pile.over, pile.rows)
    game = Game(board, rules)
    for move in moves:
        if not game.play(move):
            break
    return Result(game.board, game.count, game.over, game.rows, game.score)


class Pile:
    """A short cut for blocks that fall straight from above: only the top of each column can stop them."""

    @staticmethod
    def suits(rules: Rules, moves: Sequence[Move]) -> bool:
        plain = rules.entry == "above" and not rules.top_row_ends and not rules.scores
        return plain and (not moves or moves[0].path is None)

    def __init__(self, board: Board, rules: Rules) -> None:
        self._start = board
        marks = "".join(board.rows)
        self._cells = list(marks)
        self.tops = [board.height] * board.width
        """The row of each column's highest cell, or of the sentinel."""
        if marks.count(EMPTY) < len(marks):
            self.tops = [0] * board.width
            self._sink_tops()
        self._rules = rules
        self._unchecked = True  # rows that are full at the start vanish with the first block
        self.over = False
        self.count = self.rows = 0
        self.falls: list[int] = []
        """For each block so far, the top row of its box at rest."""
        self.clearers: set[int] = set()
        """The blocks, from 0, that made rows vanish."""

    def drop(self, moves: Iterable[Move]) -> None:
        if self.over:
            return
        cells, tops, falls, clears = self._cells, self.tops, self.falls, self._rules.clears
        floor, width = self._start.height, self._start.width
        for piece, left, _ in moves:
            beneath = floor + 1
            for r, c in piece.lowest:
                if tops[left + c] - r < beneath:
                    beneath = tops[left + c] - r
            top = beneath - 1
            falls.append(top)
            if top < 0 and top + piece.cells[0][0] < 0:
                self._lock_above(Block(piece, top, left))
                if self.over:
                    break
                continue
            for r, c, mark in piece.upward:
                tops[column := left + c] = row = top + r
                cells[row * width + column] = mark
            if clears:
                self._clear(range(floor) if self._unchecked else range(max(top, 0), min(top + piece.height, floor)))
        self.count = len(falls) - self.over

    def board(self) -> Board:
        marks, width = "".join(self._cells), self._start.width
        return Board([marks[at : at + width] for at in range(0, len(marks), width)])

    def _lock_above(self, block: Block) -> None:
        """A block that sticks out is rare enough to go the long way."""
        self.over = True
        if not (self._rules.clear_saves or self._rules.draws_overflow):
            return
        board, full, above = locked(self.board(), block, self._rules)
        self.over = above is not None
        if not above or self._rules.draws_overflow:
            self._cells[:], self.tops[:] = "".join(board.rows), [0] * board.width
            self._sink_tops()
            self.rows += len(full)
            if full:
                self.clearers.add(len(self.falls) - 1)

    def _clear(self, touched: range) -> None:
        self._unchecked = False
        cells, width = self._cells, self._start.width
        for row in touched:
            if EMPTY not in cells[row * width : (row + 1) * width]:
                del cells[row * width : (row + 1) * width]
                cells[:0] = EMPTY * width
                self._sink_tops()
                self.rows += 1
                self.clearers.add(len(self.falls) - 1)

    def _sink_tops(self) -> None:
        cells, floor, width = self._cells, self._start.height, self._start.width
        for column, row in enumerate(self.tops):
            while row < floor and cells[row * width + column] == EMPTY:
                row += 1
            self.tops[column] = row
