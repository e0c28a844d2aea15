"""Making and changing a case that is a sequence of blocks on an empty board."""

from ..board import Board
from ..piece import TETROMINOES, Move, Piece
from ..rng import Rng
from .problem import Case, Problem


def sequence(height: int, width: int, blocks: str) -> Case:
    """A case from words such as `T2@3`: the T, turned twice, in column 3."""
    moves = (Move(lettered(word[0], int(word[1])), int(word[3:])) for word in blocks.split())
    return Case(Board.empty(height, width), tuple(moves))


def lettered(name: str, turns: int) -> Piece:
    return TETROMINOES[name].lettered(name.lower()).turned(turns)


def random_case(rng: Rng, size: tuple[int, int] | None = None) -> Case:
    height, width = size or (rng.between(8, 12), rng.between(6, 10))
    pieces = [lettered(rng.choice("IOTSZJL"), rng.below(4)) for _ in range(height * width // 7)]
    return Case(Board.empty(height, width), tuple(Move(piece, rng.below(width - piece.width + 1)) for piece in pieces))


def with_block(problem: Problem, number: int, piece: Piece, column: int) -> str:
    """The input with one more block in a case, as near to `column` as it fits."""
    board, moves = problem.case(number)
    if piece.width <= board.width:
        moves = (*moves, Move(piece, max(0, min(column, board.width - piece.width))))
    return _rewritten(problem, number, Case(board, moves))


def without_last_block(problem: Problem, number: int) -> str:
    board, moves = problem.case(number)
    return _rewritten(problem, number, Case(board, moves[:-1]))


def _rewritten(problem: Problem, number: int, case: Case) -> str:
    return problem.format.write_input([*problem.cases[: number - 1], case, *problem.cases[number:]])
