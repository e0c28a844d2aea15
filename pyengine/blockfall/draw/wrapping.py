"""Breaking text into lines. SVG cannot do it, and the reader's font is not known, so widths are estimated."""

import re
from collections.abc import Iterator

WIDE = "\u2e80-\U0010ffff"
WORD = re.compile(rf"[（“「]*(?:[{WIDE}]|[^ {WIDE}]+)[，。、；：！？）”」]{{0,3}} *")
"""Lines break at spaces, and between Chinese characters but not inside their punctuation."""


def text_width(text: str, size: float) -> float:
    """At least as wide as in DejaVu Sans and Verdana, the widest of the usual fonts."""
    return size * sum(map(_ems, text))


def _ems(mark: str) -> float:
    if mark in " \xa0.,:;'/\\|ijlfI":
        return 0.36
    if mark in "()[]!-rt":
        return 0.43
    if mark in "mwMW@%#&+<=>~^":
        return 1
    if mark.isascii():
        return 0.8 if mark.isupper() else 0.64
    if "\U0001f000" <= mark <= "\U0001faff" or "\u2600" <= mark <= "\u27bf":  # emoji
        return 1.3
    return 0.8 if mark.islower() else 1.02


def wrapped(text: str, size: float, width: float) -> list[str]:
    """As few lines as fit, of about equal length."""
    lines = filled(text, size, width)
    while (
        len(lines) > 1 and width > 8 * size and len(narrower := filled(text, size, width := width - size)) == len(lines)
    ):
        lines = narrower
    return lines


def filled(text: str, size: float, width: float) -> list[str]:
    """Each line as long as fits."""
    lines, used = [""], 0.0
    for word in _words(text, size, width):
        if lines[-1] and used + text_width(word.rstrip(" "), size) > width:
            lines, used = [*lines, ""], 0
        lines[-1] += word
        used += text_width(word, size)
    return [each.rstrip(" ") for each in lines if each]


def _words(text: str, size: float, width: float) -> Iterator[str]:
    """One that is longer than a line, such as an address, comes a letter at a time."""
    for word in WORD.findall(text):
        yield from [word] if text_width(word.rstrip(" "), size) <= width else word
