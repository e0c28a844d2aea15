"""A still picture: one step or a filmstrip of the key steps, with its sentences, and the same in words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..messages import message
from ..picture import EMPTY, Cell
from ..step import Step
from ..timeline import Timeline
from .drawing import DARK, LIGHT, Colours, Drawing, Label, Placed, Shape, rectangle, wrapped
from .scene import scene

PANELS, PANELS_ACROSS = 12, 4
MARGIN = 8


class Still(NamedTuple):
    drawing: Drawing
    title: str
    description: str
    """For screen readers."""


def key_steps(timeline: Timeline, most: int = PANELS) -> list[int]:
    """For one block: its start, its last move, its stop and its lock. For more: their stops, clears and the end."""
    starts, last = timeline.starts, len(timeline) - 1
    blocks = len(starts) - 1
    chosen = {last} if blocks != 1 or not timeline.format.single else set()
    for index in _spread(range(blocks), most):
        tail = range(max(starts[index], starts[index + 1] - 4), starts[index + 1])
        kinds = {step.kind: number for number, step in zip(tail, timeline.since(tail.start), strict=False)}
        chosen |= {number for kind, number in kinds.items() if blocks == 1 or kind in ("stop", "clear")}
    return _spread(sorted(chosen | {0}), most)


def _spread(items: Sequence[int], count: int) -> list[int]:
    """At most so many, evenly spaced, with the first and the last."""
    if len(items) <= count:
        return list(items)
    return [items[round(index * (len(items) - 1) / (count - 1))] for index in range(count)]


def still(
    timeline: Timeline,
    steps: Sequence[int],
    *,
    lang: str = "en",
    theme: str | None = None,
    outline: Sequence[Cell] = (),
    caption: str = "",
    marks: bool = True,
    sentences: bool = True,
    cell: int | None = None,
) -> Still:
    """Without `marks` it shows no blue or orange and says nothing that gives the answer away."""
    colours, several = DARK if theme == "dark" else LIGHT, len(steps) > 1
    panels, described = [], []
    shown = {number: timeline[number] for number in steps}
    sky = max([0, *(-row for step in shown.values() for row, _ in step.piece)])
    cell = cell or (18 if several else 24)
    for number, step in shown.items():
        heading = message("player.step-of", step=number, last=len(timeline) - 1).say(lang) if marks else ""
        sentence = step.message.say(lang) if marks else ""
        picture = scene(timeline, step, colours, cell=cell, sky=sky, marks=marks, outline=outline)
        if several:
            picture = _over_words(picture, heading, colours.ink, 13, bold=True)
        if sentences:
            picture = _over_words(picture, sentence, colours.ink, 12 if several else 14, least=200 if several else 300)
        panels.append(picture)
        described += [heading, sentence, *in_words(step, timeline.format.origin, lang, marks, outline)]
    whole = _over_words(_in_rows(panels, colours), caption, colours.faint, 14)
    whole = Drawing(whole.width + 2 * MARGIN, whole.height + MARGIN, [Placed(whole, MARGIN, 0)])
    whole.parts.insert(0, Shape(rectangle(0, 0, whole.width, whole.height), colours.paper))
    return Still(whole, caption or message("player.board").say(lang), "\n".join(filter(None, described)))


def _over_words(above: Drawing, text: str, colour: str, size: int, least: int = 0, bold: bool = False) -> Drawing:
    if not text:
        return above
    width, leading = max(above.width, least), round(1.45 * size)
    lines = wrapped(text, size, width - 8)
    parts: list[Shape | Label | Placed] = [Placed(above, (width - above.width) // 2, 0)]
    for index, words in enumerate(lines):
        parts.append(Label(words, width / 2, above.height + 3 + (index + 0.5) * leading, colour, size, bold=bold))
    return Drawing(width, above.height + 3 + len(lines) * leading, parts)


def _in_rows(panels: list[Drawing], colours: Colours) -> Drawing:
    rows = -(-len(panels) // PANELS_ACROSS)
    across = -(-len(panels) // rows)
    width = max(panel.width for panel in panels)
    parts: list[Shape | Label | Placed] = []
    y = 0.0
    for first in range(0, len(panels), across):
        row = panels[first : first + across]
        if first:
            parts.append(Shape(rectangle(0, y + MARGIN, across * width, 1), colours.grid))
            y += 2 * MARGIN
        parts += [Placed(panel, index * width, y) for index, panel in enumerate(row)]
        y += max(panel.height for panel in row)
    return Drawing(across * width, y, parts)


def in_words(step: Step, origin: int, lang: str, marks: bool = True, outline: Sequence[Cell] = ()) -> list[str]:
    """As the element describes it, in web/player/text-board.ts."""
    board, rows = step.board, []
    for number, row in enumerate(board.rows, origin):
        runs = [(run.start() + origin, run.end() - 1 + origin) for run in re.finditer(f"[^{EMPTY}]+", row)]
        if runs:
            columns = ", ".join(f"{first}–{last}" if last > first else str(first) for first, last in runs)
            rows.append(message("text.row", row=number, columns=columns))
    said = [message("text.size", height=board.height, width=board.width, origin=origin), *rows]
    said.append(message("text.rest-empty" if rows else "text.all-empty"))
    groups = {"piece": step.piece, "blue": step.blue, "orange": step.orange, "hits": step.hits, "outline": outline}
    for name, cells in groups.items():
        if cells and (marks or name in ("piece", "outline")):
            said.append(message(f"text.{name}", cells=", ".join(f"({r + origin}, {c + origin})" for r, c in cells)))
    return [each.say(lang) for each in said]


def in_characters(step: Step, marks: bool = True) -> str:
    """The board for plain text: `@` is the falling block, `o` an empty orange cell, `X` a filled one, `=` the floor."""
    board = step.board
    above = max([0, *(-row for row, _ in step.piece)])
    grid = [list(row) for row in [" " * board.width] * above + [*board.rows, "=" * board.width]]
    for cells, mark in ((step.piece, "@"), (step.orange, "o"), (step.hits, "X"))[: 3 if marks else 1]:
        for row, column in cells:
            grid[row + above][column] = mark
    return "\n".join(" ".join(row).rstrip() for row in grid)
