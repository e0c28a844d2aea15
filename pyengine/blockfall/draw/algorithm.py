"""The panel of `detail="full"` in a still: the pseudocode with this step's lines lit, and the table."""

from ..messages import message
from ..problems.problem import Problem
from ..step import Step
from ..timeline import Timeline
from .drawing import Drawing, Label, Placed, Shape, rectangle
from .frames import case_steps, frame
from .palette import Colours
from .wrapping import filled

WIDTH, SIZE, LEADING = 400, 12, 22
COLUMNS = (20, 76, 146, 236, 344)
"""The middle of each."""
LEAST_ROWS = 4


def table(timeline: Timeline, step: Step, lang: str) -> list[tuple[list[str], bool]]:
    """Each row's cells, and whether it finds a filled cell."""
    rows, origin = [], timeline.format.origin
    for j, low, count, column, value in frame(step, timeline.format)["table"]:
        looks = low is not None and low >= origin
        finds = "skipped" if low is None else "above" if not looks else "filled" if value else "empty"
        place = ["–" if low is None else str(low), f"G[{low}][{column}]" if looks else "–"]
        rows.append(([str(j), str(count), *place, message(f"detail.{finds}").say(lang)], bool(value)))
    return rows


def listing(timeline: Timeline, step: Step, lang: str) -> list[tuple[str, bool]]:
    """Each line of the pseudocode, and whether this step carries it out."""
    steps = case_steps(Problem(timeline.format, [timeline.case]), 1, timeline, ())
    origin = timeline.format.origin
    lit = frame(step, timeline.format)["lit"]
    # Where blocks enter from above, a row above the board must not be read.
    guarded = {"look": "look-inside"} if steps["layout"]["sky"] else {}
    return [
        (message(f"listing.{guarded.get(part, part)}", origin=origin).say(lang), part in lit)
        for part in steps["listing"]
    ]


def algorithm(timeline: Timeline, step: Step, colours: Colours, lang: str, rows: int) -> Drawing:
    """The table has room for so many `rows`."""
    parts: list[Shape | Label | Placed] = []
    heads = ["j", "cnt[j]", "low[j]", message("detail.looks-at").say(lang), message("detail.finds").say(lang)]
    parts += [Label(text, x, LEADING / 2, colours.faint, SIZE) for text, x in zip(heads, COLUMNS, strict=True)]
    parts.append(Shape(rectangle(0, LEADING, WIDTH, 1), colours.grid))
    for index, (cells, hit) in enumerate(table(timeline, step, lang), 1):
        y = index * LEADING + 1
        if hit:
            parts.append(Shape(rectangle(0, y, WIDTH, LEADING), colours.orange, alpha=0.2))
        middle = y + LEADING / 2
        parts += [Label(text, x, middle, colours.ink, SIZE, bold=hit) for text, x in zip(cells, COLUMNS, strict=True)]
    top = (1 + max(rows, LEAST_ROWS)) * LEADING + 14
    code = _pseudocode(listing(timeline, step, lang), colours)
    return Drawing(WIDTH, top + code.height, [*parts, Placed(code, 0, top)])


def _pseudocode(lines: list[tuple[str, bool]], colours: Colours) -> Drawing:
    parts: list[Shape | Label | Placed] = []
    y = 6
    for text, lit in lines:
        x = 14 + 8 * (len(text) - len(text.lstrip()))
        pieces = filled(text.strip(), SIZE, WIDTH - x - 16)
        if lit:
            parts.append(Shape(rectangle(0, y, WIDTH, len(pieces) * LEADING), colours.ink, alpha=0.1))
            parts.append(Shape(rectangle(0, y, 3, len(pieces) * LEADING), colours.ink))
        for index, piece in enumerate(pieces):
            parts.append(Label(piece, x + 12 * bool(index), y + LEADING / 2, colours.ink, SIZE, "start"))
            y += LEADING
    return Drawing(WIDTH, y + 6, [Shape(rectangle(0, 0, WIDTH, y + 6), colours.field), *parts])
