"""A still picture: one panel or a filmstrip of several, each a board with its words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..cells import Cell
from ..messages import Message, message
from ..step import Step
from ..timeline import Timeline
from .algorithm import algorithm, table
from .described import in_words
from .drawing import Drawing, Label, Placed, Shape, rectangle
from .frames import frame, layout
from .palette import DARK, LIGHT, Colours
from .scene import Geometry, measure, scene
from .wrapping import wrapped

PANELS, PANELS_ACROSS = 12, 4
MARGIN = 8


class Panel(NamedTuple):
    step: Step
    heading: Message
    sentences: tuple[Message, ...]
    marks: bool = True
    """Without them it shows no blue or orange."""

    @classmethod
    def of(cls, timeline: Timeline, number: int) -> "Panel":
        step = timeline[number]
        return cls(step, message("player.step-of", step=number, last=len(timeline) - 1), (step.message,))

    def text(self, lang: str) -> str:
        return (" " if lang == "en" else "").join(each.say(lang) for each in self.sentences)


class Style(NamedTuple):
    lang: str = "en"
    theme: str | None = None
    outline: Sequence[Cell] = ()
    caption: str = ""
    headings: bool = False
    sentences: bool = True
    algorithm: bool = False
    cell: int = 24
    """A cell's side, which a large board reduces."""

    @property
    def colours(self) -> Colours:
        return DARK if self.theme == "dark" else LIGHT

    @property
    def font_size(self) -> int:
        return 14 if self.cell > 18 else 12


class Still(NamedTuple):
    drawing: Drawing
    title: str
    description: str
    """For screen readers."""


class Room(NamedTuple):
    """The space that suits each of some panels, so that nothing moves from one to the next."""

    geometry: Geometry
    width: float
    lines: int
    table_rows: int


def room_for(timeline: Timeline, panels: Sequence[Panel], style: Style) -> Room:
    frames = [frame(panel.step, timeline.format) for panel in panels]
    geometry = measure(layout(timeline), frames, style.outline, style.cell)
    least = (300 if style.font_size > 12 else 200) if style.sentences else 160 * style.headings
    width = max(geometry.width, least)
    lines = max(len(_lines(panel.text(style.lang), style.font_size, width)) for panel in panels)
    rows = max(len(table(timeline, panel.step, style.lang)) for panel in panels) if style.algorithm else 0
    return Room(geometry, width, lines, rows)


def key_steps(timeline: Timeline, most: int = PANELS) -> list[int]:
    """For one block: its start, its last move, its stop and its lock. For more: their stops, clears and the end."""
    blocks, last = len(timeline.starts) - 1, len(timeline) - 1
    chosen = {last} if blocks != 1 or not timeline.format.one_block else set()
    for index in _spread(range(blocks), most):
        kinds = {step.kind: number for number, step in _tail(timeline, index)}
        chosen |= {number for kind, number in kinds.items() if blocks == 1 or kind in ("stop", "clear")}
    kept = _clears_above(timeline)
    others = chosen - kept - {number - 1 for number in kept if blocks > 1}  # the lock shows all that the stop does
    return sorted(kept.union(_spread(sorted(others | {0}), most - len(kept))))


def _tail(timeline: Timeline, index: int) -> Iterator[tuple[int, Step]]:
    """A block's last steps, with their numbers."""
    start, end = timeline.starts[index : index + 2]
    numbers = range(max(start, end - 4), end)
    return zip(numbers, timeline.since(numbers.start), strict=False)


def _clears_above(timeline: Timeline) -> set[int]:
    """The lock and the clear of the first and the last block that sticks out while rows vanish."""
    if not timeline.format.rules.clear_saves:
        return set()
    starts, moves = timeline.starts, timeline.case.moves
    # Such a block has fallen less than its height, so only a few need their steps made.
    short = [
        index for index, (start, end) in enumerate(pairwise(starts)) if end - start <= moves[index].piece.height + 2
    ]
    found: set[int] = set()
    for order in (short, short[::-1]):
        steps = (each for index in order for each in _tail(timeline, index))
        found |= next(({at, at + 1} for at, step in steps if step.kind == "lock" and step.above and step.full), set())
    return found


def _spread(items: Sequence[int], count: int) -> list[int]:
    """At most so many, evenly spaced, with the first and the last."""
    if len(items) <= count:
        return list(items)
    return [items[round(index * (len(items) - 1) / (count - 1))] for index in range(count)]


def still(timeline: Timeline, panels: Sequence[Panel], style: Style, room: Room | None = None) -> Still:
    """The frames of an animation are stills that share a `room`."""
    colours, lang = style.colours, style.lang
    room = room or room_for(timeline, panels, style)
    whole = _in_rows([_drawn(timeline, panel, style, room, colours) for panel in panels], colours)
    format, described = timeline.format, []
    for panel in panels:
        described += [panel.heading.say(lang), panel.text(lang)]
        described += in_words(frame(panel.step, format), format.origin, lang, panel.marks, style.outline)
    return finished(whole, style, described)


def finished(whole: Drawing, style: Style, described: list[str], title: str = "player.board") -> Still:
    """On paper, with a margin and any caption. `title` is the key of its name where it has no caption."""
    colours = style.colours
    if style.caption:
        whole = whole._replace(height=whole.height + MARGIN / 2)
        whole = _over(whole, _lines(style.caption, 14, whole.width), colours.faint, 14)
    whole = Drawing(whole.width + 2 * MARGIN, whole.height + MARGIN, [Placed(whole, MARGIN, 0)])
    whole.parts.insert(0, Shape(rectangle(0, 0, whole.width, whole.height), colours.paper))
    return Still(whole, style.caption or message(title).say(style.lang), "\n".join(filter(None, described)))


def with_words(above: Drawing, text: str, colour: str, size: int) -> Drawing:
    return _over(above, _lines(text, size, above.width), colour, size)


def _drawn(timeline: Timeline, panel: Panel, style: Style, room: Room, colours: Colours) -> Drawing:
    shown = frame(panel.step, timeline.format)
    board = scene(shown, room.geometry, colours, marks=panel.marks, outline=style.outline).drawing
    drawing = Drawing(room.width, board.height, [Placed(board, (room.width - board.width) // 2, 0)])
    if style.headings:
        drawing = _over(drawing, [panel.heading.say(style.lang)], colours.ink, 13, bold=True)
    if style.sentences:
        lines = _lines(panel.text(style.lang), style.font_size, room.width)
        drawing = _over(drawing, lines + [""] * (room.lines - len(lines)), colours.ink, style.font_size)
    if not style.algorithm:
        return drawing
    beside = algorithm(timeline, panel.step, colours, style.lang, room.table_rows)
    x, y = drawing.width + 2 * MARGIN, 2 * MARGIN
    height = max(drawing.height, y + beside.height)
    return Drawing(x + beside.width + MARGIN, height, [Placed(drawing, 0, 0), Placed(beside, x, y)])


def _lines(text: str, size: int, width: float) -> list[str]:
    return wrapped(text, size, width - MARGIN)


def _over(above: Drawing, lines: list[str], colour: str, size: int, bold: bool = False) -> Drawing:
    top, leading = above.height + 3, round(1.45 * size)
    labels = [
        Label(words, above.width / 2, top + (index + 0.5) * leading, colour, size, bold=bold)
        for index, words in enumerate(lines)
        if words
    ]
    return Drawing(above.width, top + len(lines) * leading, [*above.parts, *labels])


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
