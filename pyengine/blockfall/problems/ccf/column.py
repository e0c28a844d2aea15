"""Whether a number is the column of a CCF input.

The size of the board and of the pattern shows that they are whole, but any number could pass for the column. So it
must come straight after the pattern, or after a label that says what it is.
"""

import re
from itertools import islice

from ...errors import InputError
from ...text.line import LETTERS, OUTPUT, unmarked
from ...text.reading import Prose, Reading, shown

NAME = re.compile(
    r"(?i:col(?:umn)?(?![a-z])|\b(?:shift|pos|position|offset|start|starts|left)\b|\b[a-z]\W*[:=])"
    r"|列(?!表)|位置|起始|偏移|行[号號]|第[几幾]|^\W*行\W*$"
)
NEXT_PART = re.compile(rf"{OUTPUT}|^[ |#/]*\d+[.:)|\]]?$")
"""The output's heading, or a list of line numbers."""
LONGEST_LABEL, FURTHEST = 2, 50
"""Lines: of a label, and of labels and comments together."""


class ColumnFinder:
    def __init__(self, reading: Reading, last: int) -> None:
        """`last` is the last column that the statement allows. A label may quote it, as in `from 1 to 7`."""
        self.reading, self.last = reading, last
        self._range = re.compile(rf"(?<!\d)1\D{{1,6}}{last}(?!\d)")

    def placed(self, pattern_end: int, at: int) -> int:
        """`at`, which is the first data after the pattern, if that can be the column."""
        between = self._between(pattern_end, at)
        column, depth = self.reading.words(at, 1)[0][0], self.reading.comment_depth(at)
        # A comment among the data is its author's remark, not a part of the page around it.
        labels = [
            each for each in between if self.reading.comment_depth(each.at) <= depth or re.search(OUTPUT, each.words)
        ]
        above = [words for place, words in labels if place < self.reading.line_start(at)]
        if (
            len(between) == FURTHEST
            or len(labels) > LONGEST_LABEL
            or any(NEXT_PART.search(words) or self._has_another_number(words, column) for words in above)
            or (labels and not self._names_column(labels[-1].words, column, pattern_end))
        ):
            raise self.missing(pattern_end, at)
        return at

    def missing(self, pattern_end: int, end: int) -> InputError:
        """The error for a pattern that has no column between it and `end`."""
        between, depth = self._between(pattern_end, end), self.reading.comment_depth(pattern_end)
        while (
            len(between) > 1
            and self.reading.comment_depth(between[0].at) > depth
            and not re.search(r"\d", between[0].words)
        ):
            del between[0]
        labels = [
            index for index, (_, words) in enumerate(between) if self._is_bare_label(words, index + 1 < len(between))
        ]
        if labels and not any(re.search(r"\d", words) or NEXT_PART.search(words) for _, words in between[: labels[0]]):
            pattern_end, between = between[labels[0]].at, between[labels[0] + 1 :]
        if not between or NEXT_PART.search(between[0].words):
            return self.reading.error(pattern_end, "input.no-column", last=self.last)
        at, words = between[0]
        if LETTERS.search(words) or not words.isascii():
            return self.reading.error(at, "input.worded-column", last=self.last)
        return self.reading.error(at, "input.not-a-number", word=shown(words))

    def rival(self, at: int) -> int | None:
        """The place of the line after `at`, if that seems to give the column."""
        below = self.reading.prose(at, self.reading.line_below(at))
        return next((place for place, words in below if NAME.search(words) and re.search(r"\d", words)), None)

    def _is_bare_label(self, words: str, followed: bool) -> bool:
        bare = words.endswith((":", "=")) or (followed and not re.search("[:=]", words))
        return bare and NAME.search(words) is not None and not self._has_another_number(words, "")

    def _between(self, pattern_end: int, end: int) -> list[Prose]:
        """Words at the end of the pattern's last line are a remark on that line."""
        start = self.reading.text.find("\n", pattern_end, end)
        return list(islice(self.reading.prose(max(start, pattern_end), end), FURTHEST))

    def _has_another_number(self, words: str, column: str) -> bool:
        """Such a number may be the column, written out."""
        return bool(set(re.findall(r"\d+", self._range.sub("", unmarked(words)[0]))) - {column})

    def _names_column(self, label: str, column: str, pattern_end: int) -> bool:
        """By its name; or as the next of a series, as `line 20:` does where the pattern ends on `line 19:`."""
        series = (
            re.sub(r"\d", "", words)
            for _, words in self.reading.prose(self.reading.line_start(pattern_end), pattern_end)
        )
        return (
            bool(NAME.search(label) and not self._has_another_number(label, column))
            or re.sub(r"\d", "", label) in series
        )
