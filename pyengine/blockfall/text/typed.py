"""Text as people type it: finds the data among labels, prose, comment marks and line numbers.

What is not data is overwritten with white space, so that data keeps its line and, counted from the line's end, its
column; in the first chunk it keeps its very place. Where lines might or might
not be data there is a `Doubt`, and a version of the text for each answer; the caller sees which of them can be read.
A text is sifted a chunk at a time, so a long one costs no more memory than its version.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from . import line_numbers
from .line import SURE, Doubt, normalised, prose, sifted, without_end_remarks

__all__ = ["CHUNK", "Versions", "is_plain", "normalised", "unnumbered", "versions"]

CHUNK = 2**15
"""Characters."""
PLAIN = b"0123456789abcdefghijklmnopqrstuvwxyz. \n"


class Versions:
    def __init__(self, text: str) -> None:
        self._text = text
        self._met = SURE

    def __iter__(self) -> Iterator[Doubt]:
        """The versions that there are, the likeliest first. Sifting one shows which others differ from it."""
        return (version for version in map(Doubt, range(2 ** len(Doubt))) if version in self._met)

    def text(self, version: Doubt, chunks: int | None = None) -> str:
        """The data of a version, or of its first chunks."""

        left_out = version ^ (Doubt.WORDED | Doubt.JOINED)  # only a comment is data unless the version says otherwise

        @lru_cache(maxsize=2**14)  # long inputs repeat their lines
        def data(raw: str) -> str:
            line, doubt = sifted(raw)
            if not (doubt and line.strip()):
                return line
            self._met |= doubt
            return prose(line) if doubt & left_out else line

        text = ""
        for index, chunk in enumerate(islice(_chunks(self._text), chunks)):
            if len(self._text) <= CHUNK and (bare := line_numbers.without_possible(chunk)) != chunk:
                self._met |= Doubt.NUMBERED
                chunk = bare if Doubt.NUMBERED in version else chunk
            # This grows in place, where joining the chunks would hold the text twice.
            text += "\n".join(map(data, without_end_remarks(chunk).split("\n")))[not index :]
        return text


def versions(text: str) -> Iterator[str]:
    """The data of the text, the likeliest version first."""
    each = Versions(text)
    return map(each.text, each)


def is_plain(text: str) -> bool:
    """Whether the text has only the characters of a clean file."""
    chunks = (text[at : at + CHUNK] for at in range(0, len(text), CHUNK))
    return text.isascii() and not any(chunk.encode().translate(None, PLAIN) for chunk in chunks)


def unnumbered(text: str) -> str:
    """The text, normalised, without all that may be line numbers."""
    text = "".join(_chunks(text))
    return (line_numbers.without_possible(text) if len(text) <= CHUNK else text)[1:]


def _chunks(text: str) -> Iterator[str]:
    """Whole lines, normalised and without line numbers that are certain. Each line starts with a line end."""
    before = chunk = ""
    for after in chain(map(normalised, _cut(text)), [""]):
        if chunk:
            yield line_numbers.without_certain(before, chunk, after)
        before, chunk = chunk, after


def _cut(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + CHUNK) % (len(text) + 1)  # with no line end, the end of the text
        yield "\n" * (not start) + text[start:end]
        start = end
