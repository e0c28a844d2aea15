"""Reading a picture: checks its rows, and parts the falling block from the board."""

import re
from collections import Counter

from ...board import Board
from ...cells import EMPTY, Cell
from ...piece import Move, Piece
from ...text import limits
from ...text.reading import Reading, shown
from ..problem import Case
from .rows import FALLING, MARKS, Row, cut_at, pictures, plain


def read(reading: Reading) -> list[Case]:
    reading.text = plain(reading.source)
    found = pictures(reading.text)
    if (cut := cut_at(reading.text, reading.source)) is not None:
        raise reading.error(cut, "input.picture-text")
    if not found:
        raise reading.error(0, "input.no-picture")
    rows = _checked(reading, found[0])
    _check_neighbours(reading, rows)
    if len(found) > 1:
        raise reading.error(found[1][0].at, "input.second-picture")
    board = Board(row.marks.replace(FALLING, EMPTY) for row in rows)
    cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row.marks) if mark == FALLING]
    if not cells:
        return [Case(board, ())]
    if apart := _apart(cells):
        reading.warn(rows[apart[0]].place(apart[1]), "warning.picture-apart")
    # The piece keeps the blank rows above it, so that it starts where it is drawn.
    left, right = min(c for _, c in cells), max(c for _, c in cells)
    piece = Piece(re.sub(f"[^{FALLING}]", EMPTY, row.marks[left : right + 1]) for row in rows[: cells[-1][0] + 1])
    return [Case(board, (Move(piece, left),))]


def _checked(reading: Reading, rows: list[Row]) -> list[Row]:
    width = Counter(len(row.marks) for row in rows).most_common(1)[0][0]
    undotted = not any(EMPTY in row.marks for row in rows)
    for index, row in enumerate(rows):
        odd = re.search(f"[^{MARKS}]", row.marks)
        if odd and odd[0] != " ":
            at = row.place(odd.start())
            raise reading.error(at, "input.picture-mark", word=shown(reading.text[at]))
        if odd or (undotted and row.indent != rows[0].indent):
            raise reading.error(row.place(odd.start() if odd else 0), "input.picture-space")
        if len(row.marks) > limits.SIDE or index == limits.SIDE:
            raise reading.error(row.at, "input.picture-size", limit=limits.SIDE)
        if len(row.marks) != width:
            model = next(number for number, other in enumerate(rows, 1) if len(other.marks) == width)
            raise reading.error(
                row.at, "input.picture-row", row=index + 1, count=len(row.marks), other=model, needed=width
            )
    return rows


def _check_neighbours(reading: Reading, rows: list[Row]) -> None:
    """Among words, just above or beneath the picture, what looks like one more row may be one."""
    text, width = reading.text, len(rows[0].marks)
    top, end = reading.line_start(rows[0].at), text.find("\n", rows[-1].at)
    above = reading.line_start(top - 1) if top else None
    for start in (above, end + 1 if end >= 0 else None):
        line = "" if start is None else text[start : start + 2000].partition("\n")[0]
        if width > 2 and re.search(rf"(?<!\S)[.#xoXO]{{{width}}}(?!\S)", line) and not re.match(" *(//|# )", line):
            raise reading.error(start or 0, "input.ambiguous")


def _apart(cells: list[Cell]) -> Cell | None:
    """The first cell that no chain of edges joins to the first of all."""
    rest, joined = set(cells[1:]), cells[:1]
    for r, c in joined:
        near = rest & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        rest -= near
        joined += near
    return min(rest, default=None)
