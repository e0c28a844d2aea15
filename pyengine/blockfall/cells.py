"""Boards and pieces are pictures: a string a row, `.` for an empty cell, any other mark for a filled one."""

from collections.abc import Iterable

EMPTY = "."
FILLED = "#"

Cell = tuple[int, int]
"""A row and a column, both from 0. Rows count downward."""


def rows_of(picture: str | Iterable[str]) -> tuple[str, ...]:
    """The rows of a picture, given as a list or as one string with white space or `/` between rows."""
    rows = tuple(picture.replace("/", " ").split() if isinstance(picture, str) else picture)
    if not rows or not rows[0]:
        raise ValueError("a picture needs at least one cell")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} of the picture has {len(row)} cells; the first has {len(rows[0])}")
    return rows


def filled_cells(rows: Iterable[str]) -> tuple[Cell, ...]:
    return tuple((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != EMPTY)
