"""Answers without steps."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .board import Board
from .game import DROP, Game
from .picture import EMPTY
from .piece import Move, Piece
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
    for piece, column, path in moves:
        if not game.enter(piece, column):
            break
        for letter in DROP if path is None else path:
            game.lock() if letter == DROP else game.act(letter)
    return Result(game.board, game.count, game.over, game.rows, game.score)


class Pile:
    """A short cut for blocks that fall straight from above: only the top of each column can stop them."""

    @staticmethod
    def suits(rules: Rules, moves: Sequence[Move]) -> bool:
        return rules == Rules(clears=rules.clears) and (not moves or moves[0].path is None)

    def __init__(self, board: Board, rules: Rules) -> None:
        self._grid = [list(row) for row in board.rows]
        self._tops = [0 if board.stack_height else board.height] * board.width
        self._sink_tops()
        self._clears = rules.clears
        self._unchecked = bool(board.full_rows())  # rows that are full at the start vanish with the first block
        self.over = False
        self.count = self.rows = 0
        self.falls: list[int] = []
        """For each block so far, the top row of its box at rest."""
        self.clearers: set[int] = set()
        """The blocks, from 0, that made rows vanish."""

    def drop(self, moves: Iterable[Move]) -> None:
        if self.over:
            return
        grid, tops, falls, clears = self._grid, self._tops, self.falls, self._clears
        floor = len(grid)
        for piece, left, _ in moves:
            top = floor
            for r, c in piece.lowest:
                if tops[left + c] - r <= top:
                    top = tops[left + c] - r - 1
            falls.append(top)
            if top < 0 and top + piece.cells[0][0] < 0:
                self.over = True
                break
            for r, c, mark in _marks(piece.rows):
                grid[top + r][left + c] = mark
                tops[left + c] = top + r
            if clears:
                self._clear(range(floor) if self._unchecked else range(max(top, 0), min(top + piece.height, floor)))
        self.count = len(falls) - self.over

    def board(self) -> Board:
        return Board(map("".join, self._grid))

    def _clear(self, touched: range) -> None:
        self._unchecked = False
        for row in touched:
            if EMPTY not in self._grid[row]:
                del self._grid[row]
                self._grid.insert(0, [EMPTY] * len(self._tops))
                self._sink_tops()
                self.rows += 1
                self.clearers.add(len(self.falls) - 1)

    def _sink_tops(self) -> None:
        grid, tops, floor = self._grid, self._tops, len(self._grid)
        for column, row in enumerate(tops):
            while row < floor and grid[row][column] == EMPTY:
                row += 1
            tops[column] = row


@lru_cache(maxsize=4096)
def _marks(rows: tuple[str, ...]) -> tuple[tuple[int, int, str], ...]:
    """From the bottom up, so that the last cell written in a column is its top."""
    return tuple((r, c, rows[r][c]) for r, c in reversed(Piece(rows).cells))
