"""A drawing is a list of shapes and labels, which svg.py and pdf.py write out. Lengths are CSS pixels."""

import re
from typing import Literal, NamedTuple


class Colours(NamedTuple):
    """The element's own, from web/player/styles.css."""

    paper: str
    field: str
    grid: str
    ink: str
    faint: str
    settled: str
    piece: str
    blue: str
    orange: str


LIGHT = Colours("#ffffff", "#f7f7f5", "#dededa", "#22252a", "#666a70", "#b0b2b3", "#565b63", "#1668e3", "#ee7203")
DARK = Colours("#1b1d21", "#22252a", "#383c43", "#e9eaec", "#a3a7ae", "#62666d", "#c0c3c9", "#4d9bff", "#ff9530")


class Shape(NamedTuple):
    path: str
    """As in SVG, with only the commands `M`, `h`, `v`, `l`, `c` and `z`."""
    colour: str
    stroke: float = 0
    """The width of its line, or 0 to fill it."""
    alpha: float = 1
    dashes: tuple[float, ...] = ()


class Label(NamedTuple):
    text: str
    x: float
    y: float
    """Of the line's middle."""
    colour: str
    size: float = 11
    anchor: Literal["middle", "end"] = "middle"
    bold: bool = False

    @property
    def baseline(self) -> float:
        return self.y + 0.35 * self.size


class Drawing(NamedTuple):
    width: float
    height: float
    parts: "list[Shape | Label | Placed]"


class Placed(NamedTuple):
    drawing: Drawing
    x: float
    y: float


def numbers(*values: float) -> str:
    return " ".join(f"{round(value, 2):g}" for value in values)


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return f"M{numbers(x, y)}h{numbers(width)}v{numbers(height)}h{numbers(-width)}z"


def line(x: float, y: float, across: float, down: float) -> str:
    return f"M{numbers(x, y)}l{numbers(across, down)}"


def circle(x: float, y: float, r: float) -> str:
    k = 0.5523 * r  # four Bézier curves, because PDF has no arcs
    quarters = [(0, k, k - r, r, -r, r), (-k, 0, -r, k - r, -r, -r), (0, -k, r - k, -r, r, -r), (k, 0, r, r - k, r, r)]
    return f"M{numbers(x + r, y)}" + "".join(f"c{numbers(*quarter)}" for quarter in quarters) + "z"


def text_width(text: str, size: float) -> float:
    """A generous estimate, since the reader's font is not known."""
    return size * sum(1 if mark >= "\u2e80" else 0.36 if mark in " \xa0.,()ijltf" else 0.64 for mark in text)


def wrapped(text: str, size: float, width: float) -> list[str]:
    """As few lines as fit, of about equal length."""
    lines = _filled(text, size, width)
    while width > 8 * size and len(narrower := _filled(text, size, width := width - size)) == len(lines):
        lines = narrower
    return lines


def _filled(text: str, size: float, width: float) -> list[str]:
    """Lines break at spaces, and between Chinese characters but not before their punctuation."""
    lines = [""]
    for word in re.findall(r"(?:[\u2e80-\U0010ffff]|[^ \u2e80-\U0010ffff]{1,20})[，。、；：！？）”」]* *", text):
        if lines[-1] and text_width(lines[-1] + word.rstrip(" "), size) > width:
            lines.append("")
        lines[-1] += word
    return [each.rstrip(" ") for each in lines if each]
