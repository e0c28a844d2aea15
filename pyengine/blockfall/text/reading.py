"""One attempt to read one version of a text: finds places in it, and collects warnings."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile, islice
from typing import NamedTuple

from ..board import Board
from ..errors import InputError, Remark
from ..messages import Message
from . import limits
from .line import ART, NUMBER, PROSE, comment_depth, is_near_data, normalised
from .progress import Progress, quiet
from .typed import CHUNK

WORD = re.compile(r"\S+")
DATA_LINE = re.compile(r"\S[^\n]*")
DIGIT = re.compile(r"[0-9]")
PROSE_RUN = re.compile(f"{PROSE}+")
NEXT_LINE = re.compile(r"[^\n]*+[ \n]*+[^\n]*+")

Word = re.Match[str]


class Prose(NamedTuple):
    """Words that were taken for no data."""

    at: int
    words: str


class Reading:
    def __init__(self, text: str, source: str, progress: Progress = quiet) -> None:
        self.text = text
        """Only the data."""
        self.source = source
        """The text as it was given."""
        self.progress = progress
        self.case: int | None = None
        self.warnings: dict[str, Remark] = {}
        self.reached = 0
        """The furthest place at which something was wrong."""
        self.whole_until = 0
        """Up to here the data is known to have nothing missing."""
        self._cells = 0
        self._boards: dict[tuple[int, int], Board] = {}

    def error(self, at: int, key: str, /, **args: str | int) -> InputError:
        self.reached = max(self.reached, at)
        return InputError(self._remark(at, Message(key, args)))

    def warn(self, at: int, key: str, /, **args: str | int) -> None:
        """Only the first warning of each kind is kept."""
        if key not in self.warnings:
            self.warnings[key] = self._remark(at, Message(key, args))

    def _remark(self, at: int, message: Message) -> Remark:
        column = max(at - self._source_line(at)[1], 0) + 1
        return Remark(message, self.text.count("\n", 0, at) + 1, column, self.case)

    def _source_line(self, at: int, source_at: int | None = None) -> tuple[str, int]:
        """The source of the line that holds `at`, and where in the text it would start. Their ends are aligned."""
        if self.text is self.source:
            return "", self.line_start(at)
        if source_at is None:
            source_at = _skip_lines(self.source, 0, self.text.count("\n", 0, at))
        line = normalised(self.source[source_at : _line_end(self.source, source_at)])
        return line, _line_end(self.text, at) - len(line)

    @property
    def end(self) -> int:
        """The place of the last data."""
        return self._last(len(self.text), None)

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_above(self, at: int) -> int:
        """The start of the nearest line above that is not blank."""
        return self.line_start(self._last(self.line_start(at), " \n"))

    def line_below(self, at: int) -> int:
        """The end of the nearest line below that is not blank."""
        match = NEXT_LINE.match(self.text, at)
        return match.end() if match else at

    def _last(self, end: int, blank: str | None) -> int:
        """The last place before `end` that is not blank. `rstrip` alone would copy a long text."""
        while end:
            start = max(0, end - 4096)
            if kept := self.text[start:end].rstrip(blank):
                return start + len(kept) - 1
            end = start
        return 0

    def words(self, start: int, count: int, end: int | None = None) -> list[Word]:
        """Up to `count` words from `start` on."""
        return list(islice(WORD.finditer(self.text, start, len(self.text) if end is None else end), count))

    def lines(self, width: int, start: int = 0) -> Iterator[list[Word]]:
        """The words of each line that has any, up to `width` of them."""
        for line in DATA_LINE.finditer(self.text, start):
            yield self.words(line.start(), width, line.end())

    def line_of(self, word: Word) -> list[Word]:
        """The first words of the line that holds `word`."""
        return next(self.lines(100, self.line_start(word.start())))

    def is_art(self, word: Word) -> bool:
        """A row of a block or of pasted output, rather than a mistyped number among numbers."""
        if not ART.fullmatch(word[0]):
            return False
        line = self.line_of(word)
        return len(line) > 3 or not any(NUMBER.fullmatch(other[0]) for other in line)

    def prose_between(self, start: int, end: int) -> bool:
        return self.text.find(PROSE, start, end) >= 0

    def prose(self, start: int, end: int) -> Iterator[Prose]:
        """The words that were passed over between two places."""
        at = source_at = 0  # on one line, in the text and in the source
        line, line_at = "", 0
        for run in PROSE_RUN.finditer(self.text, start, end):
            if (lines := self.text.count("\n", at, run.start())) or not line:
                source_at = _skip_lines(self.source, source_at, lines)
                line, line_at = self._source_line(run.start(), source_at)
            at = run.start()
            words = line[at - line_at : run.end() - line_at]
            if words.strip():
                yield Prose(run.end() - len(words.lstrip()), words.strip())

    def comment_depth(self, at: int) -> int:
        line, start = self._source_line(at)
        return comment_depth(line[: at - start + 2])  # a remark's own mark is part of its prose

    def blame_slip(self, start: int, end: int, numbers: int) -> None:
        """For a reader that finds data missing between two places: raises if a slip made some pass for prose.

        That is a line which is data but for one word, and has at least so many numbers.
        """
        for at, words in self.prose(start, end):
            if not words.isdigit() and is_near_data(words, numbers):  # a bare number here is a line number
                raise self.error(at, "input.not-data", word=shown(words))

    @contextmanager
    def blaming_slips(self, count: Word) -> Iterator[None]:
        """For the cases after their `count`. A lost line shifts all the rest, so any later error may be its doing."""
        try:
            yield
        except InputError:
            self.case = None
            ahead = list(islice(NUMBER.finditer(self.text, self.reached), 5))
            end = ahead[-1].end() if len(ahead) == 5 else len(self.text)
            if len(self.line_of(count)) in (2, 3, 4):  # that is no count, but a line of the first case
                self.blame_slip(self.line_above(count.start()), count.start(), numbers=1)
            word_a_line = all(len(line) == 1 for line in islice(self.lines(2, count.end()), 6))
            self.blame_slip(max(count.end(), self.whole_until), end, numbers=0 if word_a_line else 2)
            raise

    def number(self, word: Word) -> int:
        if not NUMBER.fullmatch(word[0]):
            raise self.error(word.start(), "input.not-a-number", word=shown(word[0]))
        if len(word[0]) > 18:
            raise self.error(word.start(), "input.huge-number", word=shown(word[0]))
        return int(word[0])

    def case_count(self, promised: int, header: int) -> tuple[int, Word]:
        """The number of cases, which opens the input. A case starts with a line of `header` numbers."""
        # A lone letter or a row of dots ahead of the first number is prose.
        lines = list(islice(dropwhile(lambda line: all(ART.fullmatch(word[0]) for word in line), self.lines(4)), 8))
        if not lines:
            raise self.error(0, "input.no-data")
        # A lone number with prose after it, and then another, is part of a heading: "14322", "Input", "3".
        # So is one with a label, where the cases come in rows: "Memory: 256", "3", "4 4".
        while len(lines) > 2 and len(lines[0]) == len(lines[1]) == 1:
            at = lines[0][0].start()
            if not self.prose_between(self.line_start(at) if len(lines[2]) > 1 else at, lines[1][0].start()):
                break
            del lines[0]
        word = lines[0][0]
        if [len(line) for line in lines[:2]] == [header, 3]:
            raise self._no_case_count(word.start())
        count = self.number(word)
        if not 1 <= count <= limits.CASES:
            raise self.error(word.start(), "input.case-count", count=count, limit=limits.CASES)
        if count > promised:
            self.warn(word.start(), "warning.cases", count=count, limit=promised)
        return count, word

    def _no_case_count(self, at: int) -> InputError:
        above, end = self.line_above(at), self.line_start(at)
        for place, words in [*self.prose(above, end), *((word.start(), word[0]) for word in self.words(above, 1, end))]:
            if not words.isdigit():
                return self.error(place, "input.not-a-case-count", word=shown(words))
        return self.error(at, "input.no-case-count")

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


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _skip_lines(text: str, at: int, lines: int) -> int:
    """The start of the line that is so many after the one that starts at `at`."""
    while lines > CHUNK and at < len(text):  # a chunk has no more line ends than characters
        lines, at = lines - text.count("\n", at, at + CHUNK - 1), at + CHUNK - 1
    for _ in range(lines):
        at = text.find("\n", at) + 1
    return at


def shown(word: str, longest: int = 12) -> str:
    """A word of the input, made short and printable for a message."""
    return "".join(mark if mark.isprintable() else "?" for mark in word[:longest]) + "…" * (len(word) > longest)
