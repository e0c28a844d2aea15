"""Reading `tetris.data`: the field's size, a line for each block, and `End`."""

import re

from ...piece import Move
from ...text.reading import WORD, Reading, shown
from ..problem import Case
from .shapes import SHAPES

MOST_ROWS, MOST_COLUMNS, PROMISED_BLOCKS = 40, 15, 999

OPENING = re.compile(r"\s*[0-9]+\s+[0-9]+\s+(?:[TLJSZI][1-4]\s|O\s|End\b)")


def claims(text: str) -> bool:
    return OPENING.match(text) is not None


def read(reading: Reading) -> list[Case]:
    if not claims(reading.text):
        raise reading.error(0, "input.no-data")
    words = WORD.finditer(reading.text)
    board, moves = reading.empty_board(next(words), next(words), 1, MOST_ROWS), []
    for name in words:
        if name[0] == "End":
            break
        if name[0] not in SHAPES:
            raise reading.error(name.start(), "input.not-data", word=shown(name[0]))
        moves.append(Move(SHAPES[name[0]], reading.number(next(words)) - 1))
    return [Case(board, tuple(moves))]
