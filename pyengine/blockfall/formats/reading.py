"""One attempt to read one version of a text: finds places in it, and collects warnings."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from ..board import Board
from ..errors import InputError, Remark
from ..messages import Message
from ..problem import Progress, quiet
from . import limits
from .typed import ART, NUMBER, PROSE

WORD = re.compile(r"\S+")
DATA_LINE = re.compile(r"\S[^\n]*")
DIGIT = re.compile(r"[0-9]")

Word = re.Match[str]


class Reading:
    def __init__(self, text: str, source: str, progress: Progress = quiet) -> None:
        self.text = text
        """Only the data."""
        self.source = source
        """The text as it was given."""
        self.progress = progress
        self.case: int | None = None
        self.warnings: dict[str, Remark] = {}
        self._cells = 0
        self._boards: dict[tuple[int, int], Board] = {}

    def error(self, at: int, key: str, /, **args: str | int) -> InputError:
        return InputError(self._remark(at, Message(key, args)))

    def warn(self, at: int, key: str, /, **args: str | int) -> None:
        """Only the first warning of each kind is kept."""
        if key not in self.warnings:
            self.warnings[key] = self._remark(at, Message(key, args))

    def _remark(self, at: int, message: Message) -> Remark:
        return Remark(message, self.text.count("\n", 0, at) + 1, at - self.text.rfind("\n", 0, at), self.case)

    @property
    def end(self) -> int:
        """The place of the last data."""
        return max(0, len(self.text.rstrip()) - 1)

    def words(self, start: int, count: int, end: int | None = None) -> list[Word]:
        """Up to `count` words from `start` on."""
        return list(islice(WORD.finditer(self.text, start, len(self.text) if end is None else end), count))

    def lines(self, width: int, start: int = 0) -> Iterator[list[Word]]:
        """The words of each line that has any, up to `width` of them."""
        for line in DATA_LINE.finditer(self.text, start):
            yield self.words(line.start(), width, line.end())

    def line_of(self, word: Word) -> list[Word]:
        """The first words of the line that holds `word`."""
        return next(self.lines(100, self.text.rfind("\n", 0, word.start()) + 1))

    def is_art(self, word: Word) -> bool:
        """A row of a block or of pasted output, rather than a mistyped number among numbers."""
        if not ART.fullmatch(word[0]):
            return False
        line = self.line_of(word)
        return len(line) > 3 or not any(NUMBER.fullmatch(other[0]) for other in line)

    def prose_between(self, start: int, end: int) -> bool:
        return self.text.find(PROSE, start, end) >= 0

    def next_worded_number(self, after: int) -> int | None:
        """The start of the next line that is not blank, if it was taken for prose although it has a digit."""
        start = self.text.find("\n", after) + 1
        prose = re.compile(rf"[ \n]*+{PROSE}").match(self.text, start) if start else None
        if not prose:
            return None
        line = self.source.split("\n")[self.text.count("\n", 0, prose.end())]
        return prose.end() - 1 if any(map(str.isdigit, line)) else None

    def number(self, word: Word) -> int:
        if not NUMBER.fullmatch(word[0]):
            raise self.error(word.start(), "input.not-a-number", word=shown(word[0]))
        if len(word[0]) > 18:
            raise self.error(word.start(), "input.huge-number", word=shown(word[0]))
        return int(word[0])

    def case_count(self, promised: int, header: int) -> tuple[int, Word]:
        """The number of cases, which opens the input. A case starts with a line of `header` numbers."""
        # A lone letter or a row of dots ahead of the first number is prose.
        lines = list(islice(dropwhile(lambda line: ART.fullmatch(line[0][0]), self.lines(4)), 8))
        if not lines:
            raise self.error(0, "input.no-data")
        # A lone number with prose after it, and then another, is part of a heading: "14322", "Input", "3".
        while len(lines) > 2 and len(lines[0]) == len(lines[1]) == 1:
            if not self.prose_between(lines[0][0].end(), lines[1][0].start()):
                break
            del lines[0]
        word = lines[0][0]
        if [len(line) for line in lines[:2]] == [header, 3]:
            raise self.error(word.start(), "input.no-case-count")
        count = self.number(word)
        if not 1 <= count <= limits.CASES:
            raise self.error(word.start(), "input.case-count", count=count, limit=limits.CASES)
        if count > promised:
            self.warn(word.start(), "warning.cases", count=count, limit=promised)
        return count, word

    def empty_board(self, height: Word, width: Word, least: int, most: int) -> Board:
        """The board that a case asks for; the statement promises sides from `least` to `most`."""
        size = rows, columns = self.number(height), self.number(width)
        at = height.start()
        if not (min(size) >= 1 and max(size) <= limits.SIDE):
            raise self.error(at, "input.board-size", height=rows, width=columns, limit=limits.SIDE)
        self._cells += rows * columns
        if self._cells > limits.CELLS:
            raise self.error(at, "input.too-many-cells", limit=limits.CELLS)
        if min(size) < least or max(size) > most:
            self.warn(at, "warning.board-size", height=rows, width=columns, least=least, most=most)
        if size not in self._boards:
            self._boards[size] = Board.empty(rows, columns)
        return self._boards[size]

    def expect_end(self, start: int, count: int) -> None:
        """After the last case there may be its output or prose, but no more cases."""
        self.case = None
        if extra := DIGIT.search(self.text, start):
            lone = all(len(line) == 1 for line in islice(self.lines(2, extra.start()), 50))
            if not (lone and self.prose_between(start, extra.start())):
                raise self.error(extra.start(), "input.extra-cases", count=count)


def shown(word: str) -> str:
    """A word of the input, made short and printable for a message."""
    return "".join(mark if mark.isprintable() else "?" for mark in word[:12]) + "…" * (len(word) > 12)
