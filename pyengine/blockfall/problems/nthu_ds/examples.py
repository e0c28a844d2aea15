"""Random inputs. Blocks thrown anywhere almost never fill a row, so these are placed as a player would."""

from ...board import Board
from ...drop import Block, landing
from ...game import Game
from ...piece import Move
from ...rng import Rng
from ...rules import Rules
from ..problem import Case
from .shapes import SHAPES

LEAST_ROWS = 2
"""That vanish."""


def random_case(rng: Rng) -> Case:
    while True:
        board = Board.empty(rng.between(8, 12), rng.between(5, 8))
        game, moves = Game(board, Rules(clears=True)), []
        for _ in range(2 * board.width):
            moves.append(_snug_move(rng, game.board))
            game.play(moves[-1])
        if game.rows >= LEAST_ROWS and not game.over:
            return Case(board, tuple(moves))


def _snug_move(rng: Rng, board: Board) -> Move:
    """Of a random shape's turns and columns, the one that leaves the fewest gaps beneath it, and then lies lowest."""
    letter = rng.choice("TLJSZIO")
    pieces = (piece for name, piece in SHAPES.items() if name[0] == letter)
    moves = [Move(piece, column) for piece in pieces for column in range(board.width - piece.width + 1)]

    def fault(move: Move) -> tuple[int, int]:
        block = landing(board, Block(move.piece, -move.piece.height, move.column))
        return len(block.orange) - len(block.hits(board)), -block.top

    return min(rng.shuffled(moves), key=fault)
