"""The large inputs that speed is measured on."""

from blockfall import TETROMINOES, Board, Move
from blockfall.problems import kickstart, nthu
from blockfall.problems.problem import Case
from blockfall.rng import Rng


def many_cases(count=5000):
    """NTHU cases of 20×20 with 50 blocks each, of any shape, letter and column."""
    rng = Rng(1)
    shapes = [shape for piece in TETROMINOES.values() for shape in piece.turns()]
    pieces = [shape.lettered(letter) for shape in shapes for letter in "abcdefghijklmnopqrstuvwxyz"]

    def move():
        piece = rng.choice(pieces)
        return Move(piece, rng.below(21 - piece.width))

    return nthu.FORMAT.write_input([Case(Board.empty(20, 20), tuple(move() for _ in range(50))) for _ in range(count)])


def long_case():
    """A 100×100 Kick Start case in which all 5,000 blocks drop and rows keep vanishing."""
    square, bar = TETROMINOES["O"], TETROMINOES["I"].turned()
    rng, moves = Rng(2), []
    while len(moves) < 5000:
        moves += rng.shuffled([Move(square, 2 * n) for n in range(25)] * 2 + [Move(bar, 50 + n) for n in range(50)])
    return kickstart.FORMAT.write_input([Case(Board.empty(100, 100), tuple(moves))])


def repeated(text, times):
    """An NTHU or Kick Start input with its cases so many times over."""
    count, cases = text.split("\n", 1)
    return f"{int(count) * times}\n{cases * times}"
