"""The lines of `tetris.data` as people type them: tells a size, a block and `End` from the words around them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...text import typed
from ...text.line import NUMBER, OUTPUT, normalised, separated, unmarked
from ...text.line_numbers import without_lists

OPENING = 100_000
"""Characters, in which an input must start."""

NAME = re.compile(r"[A-Za-z][0-9]{0,2}")
"""What may be meant as a shape."""
BLOCK = re.compile(r"(?<!\S)(?:[TLJSZItljszi][1-4]|[Oo])\s++-?[0-9]++(?!\S)")
END = re.compile(r"(?i)(?<!\S)end\.?(?!\S)")
DATA = re.compile(rf"(?:\s*+(?:{NUMBER.pattern}|{NAME.pattern}|(?i:end)\.?)(?!\S))++\s*")
HEADING = re.compile(OUTPUT + r"|tetris\.final")
LABEL = re.compile(r".*(?:[:=]|[输輸]入(?:[样樣範]例)?|(?i:input))")
SIZE = re.compile(
    r"(?i)\b(?:rows?|height|[mh]) *[:=]? *([0-9]+)\W+(?:col[a-z]*|width|[nw]) *[:=]? *([0-9]+)\b"
    r"|\b([0-9]+) ?[x×] ?([0-9]+)\b"
)


class Line(NamedTuple):
    at: int
    text: str
    """Without marks, labels and remarks, each word in its place."""
    is_data: bool
    labelled: bool
    commented: bool

    @property
    def words(self) -> list[str]:
        return self.text.split()

    @property
    def starts_with_number(self) -> bool:
        first = self.text.split(None, 1)
        return bool(first and NUMBER.fullmatch(first[0])) and (self.is_data or self.is_slip)

    @property
    def is_slip(self) -> bool:
        """Whether it is no data, but too like data to be passed over."""
        words = self.words
        if self.is_data or not words:
            return False
        if BLOCK.search(self.text) or (len(words) <= 3 and re.match(r"[A-Za-z][0-9]", words[0])):
            return True
        numbers = sum(bool(re.search("[0-9]", word) or word in "Oo") for word in words)
        return len(words) <= 2 and numbers > 0 and not (self.labelled and len(words) == 1)


def lines(text: str) -> Iterator[Line]:
    """Those that are not blank, of a text without line numbers."""
    for line in re.finditer(r"(?m)^[^\S\n]*+\S.*", text):
        found = _line(line[0])
        if found.text.strip():
            yield Line(line.start(), *found[1:])


def unnumbered(text: str) -> str:
    return without_lists(typed.unnumbered(text))


def resembles(text: str) -> bool:
    """Whether the text has blocks or `End`, without the many numbers of another problem's input."""
    if not re.search(r"(?i)[TLJSZI][1-4]|\bO\b|end", normalised(text[:OPENING])):
        return False
    data = "\n".join(line.text for line in lines(unnumbered(text[:OPENING])) if line.is_data or line.is_slip)
    blocks = list(BLOCK.finditer(data))
    if end := re.search(r"(?<!\S)[0-9]++\s++(?i:end)\b", data) or (blocks and END.search(data)):
        data = data[: end.end()]
    elif any(block[0][0] not in "Oo" for block in blocks):  # an `O` may be a slip for 0, or a row of an NTHU block
        data = data[: blocks[-1].end()]  # the output may follow
    elif not blocks:
        return False
    words = data.split()
    numbers = sum(bool(NUMBER.fullmatch(word)) for word in words)
    return numbers <= len(words) - numbers + 3


@lru_cache(maxsize=2048)  # a long input repeats a few hundred lines
def _line(raw: str) -> Line:
    text, commented = unmarked(raw)
    if heading := HEADING.search(text):
        text = text[: heading.start()]
    text = _plain_size(text)
    label = LABEL.match(text)
    if label and (BLOCK.search(separated(text[: label.end()] + " 0")) or not text[label.end() :].strip()):
        label = None  # `T1: 3` is a block
    if label:
        text = " " * label.end() + text[label.end() :]
    text = separated(text)
    is_data = DATA.fullmatch(text) is not None
    if label and len(text.split(None, 1)) == 1 and not END.search(text):
        is_data = False  # as in `Score: 90`
    return Line(0, text, is_data, label is not None, commented)


def _plain_size(text: str) -> str:
    """Two numbers for `10x5` or `rows = 10, columns = 5` at the end of a line."""
    size = SIZE.search(text[:200])
    if not size or re.search(r"\w", text[size.end() :]):
        return text
    marks = [" "] * size.end()
    marks[: size.start()] = text[: size.start()]
    for group in (1, 2) if size[1] else (3, 4):
        marks[size.start(group) : size.end(group)] = size[group]
    return "".join(marks)
