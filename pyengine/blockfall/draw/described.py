"""A step without a picture: in words for a screen reader, and in characters for plain text."""

import re
from collections.abc import Sequence

from ..cells import EMPTY, Cell
from ..messages import message
from ..step import Step


def in_words(step: Step, origin: int, lang: str, marks: bool = True, outline: Sequence[Cell] = ()) -> list[str]:
    """As the element describes it."""
    board, rows = step.board, []
    for number, row in enumerate(board.rows, origin):
        runs = [(run.start() + origin, run.end() - 1 + origin) for run in re.finditer(f"[^{EMPTY}]+", row)]
        if runs:
            columns = ", ".join(f"{first}–{last}" if last > first else str(first) for first, last in runs)
            rows.append(message("text.row", row=number, columns=columns))
    said = [message("text.size", height=board.height, width=board.width, origin=origin), *rows]
    said.append(message("text.rest-empty" if rows else "text.all-empty"))
    marked = {"blue": step.blue, "orange": step.orange, "hits": step.hits} if marks else {}
    groups = {"above": step.above.cells if step.above else (), "piece": step.piece, **marked, "outline": outline}
    for name, cells in groups.items():
        if cells:
            said.append(message(f"text.{name}", cells=", ".join(f"({r + origin}, {c + origin})" for r, c in cells)))
    return [each.say(lang) for each in said]


def in_characters(step: Step, marks: bool = True) -> str:
    """The board for plain text: `@` is the falling block, `o` an empty orange cell, `X` a filled one, `=` the floor."""
    board, outside = step.board, step.above.cells if step.above else ()
    above = max([0, *(-row for row, _ in step.piece + outside)])
    rows = [re.sub("[@oX=]", "#", row) for row in board.rows]  # a settled block's letter must not pass for a mark
    grid = [list(row) for row in [" " * board.width] * above + [*rows, "=" * board.width]]
    for cells, mark in ((outside, "#"), (step.piece, "@"), (step.orange, "o"), (step.hits, "X"))[: 4 if marks else 2]:
        for row, column in cells:
            grid[row + above][column] = mark
    return "\n".join(" ".join(row).rstrip() for row in grid)
