"""Inputs to start from: the official sample, one for each trap, and random ones."""

from collections.abc import Iterable

from ...board import Board
from ...cells import EMPTY, Cell
from ...piece import Move, Piece
from ...rng import Rng
from ..format import Size
from ..problem import Case
from . import FORMAT
from .patterns import BOX, last_column, patterns


def ccf_input(lower_rows: str, pattern: str, shift: int) -> str:
    """A CCF input from pictures. The board's upper rows, which are empty, can be left out."""
    rows, (height, width) = lower_rows.split(), FORMAT.size
    board = Board([EMPTY * width] * (height - len(rows)) + rows)
    return FORMAT.write_input([Case(board, (Move(Piece(pattern), shift - 1),))])


def examples() -> dict[str, str]:
    blank = EMPTY * FORMAT.size.width + " "
    return {
        "sample": ccf_input(".......#.. ......#... ......#... ###...#### ....#.....", "..../.###/...#/....", 3),
        "overhang": ccf_input(
            "....###... ......#... ......#... ......#... #.....##.. ##...####.", "..../.##./.##./....", 3
        ),
        "blank-left": ccf_input("..##...... ..##...... ..##...#.. .###..###.", "..../..#./..#./..##", 3),
        "below-floor": ccf_input("#......... ##......##", "####/..../..../....", 4),
        "full-row": ccf_input("##......## ####..#### ####..####", "..../.##./.##./....", 4),
        "at-once": ccf_input("....#..... " + blank * 8 + "#........# ###....###", "..../..../###./.#..", 4),
    }


def random_case(rng: Rng, size: Size) -> Case:
    move = Move(rng.choice(patterns()), rng.below(last_column(size.width)))
    return Case(Board.empty(*size).painted(_rubble(rng, *size)), (move,))


def _rubble(rng: Rng, height: int, width: int) -> Iterable[Cell]:
    """Denser towards the floor, with floating cells to make overhangs."""
    top = rng.between(BOX + 2, height - 4) if height >= BOX + 6 else max(BOX, height - 3)
    for row in range(top, height):
        for column in range(width):
            if rng.chance(10 + 55 * (row - top) // (height - 1 - top) if top < height - 1 else 50):
                yield row, column
