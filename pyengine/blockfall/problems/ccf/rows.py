"""The lines of a CCF input as rows of cells, and the size of the board that they draw."""

from itertools import groupby
from typing import NamedTuple

from ...text import limits
from ...text.reading import Reading, Word
from ..format import Size
from .patterns import BOX


class Cell(NamedTuple):
    """What stands where a cell may."""

    at: int
    word: str


Row = list[Cell]


def rows_of_cells(reading: Reading, enough: int) -> list[Row]:
    """A row for each line of data, until there are more than `enough` cells."""
    rows, total = [], 0
    for line in reading.lines(enough):
        rows.append(_row(line, enough))
        if (total := total + len(rows[-1])) > enough:
            break
    return rows


def _row(line: list[Word], enough: int) -> Row:
    """Digits with nothing between them are a cell each, unless the rest of the line is spaced out."""
    if sum(len(word[0]) == 1 for word in line) * 2 > len(line):
        return [Cell(word.start(), word[0]) for word in line]
    return [Cell(at, mark) for word in line for at, mark in enumerate(word[0][:enough], word.start())]


def is_cells(row: Row) -> bool:
    return sum(cell.word in ("0", "1") for cell in row) >= 0.7 * len(row)


def drawn_board(rows: list[Row]) -> list[Row]:
    """The rows of a board of any size, if they are even and a pattern follows them. Otherwise none."""
    runs = [(width, list(run)) for width, run in groupby(rows, lambda row: len(row) * is_cells(row))]
    for index, (width, run) in enumerate(runs):
        if width < BOX or len(run) < BOX:
            continue
        after = [len(row) for _, below in runs[index + 1 : index + 3] for row in below]
        if after and after[0] >= BOX * BOX and after[1:2] != after[:1]:  # the pattern, on one line
            return run if after[0] <= BOX * BOX + 1 else []
        if width == BOX:  # the pattern's last row is longer if the column is on its line
            return run[: -BOX + (bool(after) and after[0] > BOX)]
        if width == BOX * BOX and after[:1] != [BOX]:
            return run[:-1]
        return run if after[: BOX - 1] == [BOX] * (BOX - 1) else []
    return []


def drawn_size(reading: Reading) -> tuple[Size, int] | None:
    """The size of the board that the text draws, if a setting can give it, and the line of its first row."""
    board = drawn_board(rows_of_cells(reading, limits.SIDE**2 + 5 * limits.SIDE))
    if not (BOX <= len(board) <= limits.SIDE and len(board[0]) <= limits.SIDE):
        return None
    return Size(len(board), len(board[0])), reading.text.count("\n", 0, board[0][0].at) + 1
