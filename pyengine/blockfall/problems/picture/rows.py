"""Finds the rows of a picture in text as people type it. A row with a slip is kept, so that an error can name it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...text import limits
from ...text.line import MARKUP, OUTPUT, normalised
from ...text.line_numbers import without_lists

FALLING = "o"
MARKS = ".#xo"
LOOK_ALIKES = {"·•・‧∙⋅。｡□": ".", "■█▓": "#", "×✕": "x", "○◯〇●": FALLING}

LINES, LINE = 2000, 4 * limits.SIDE**2
"""How many lines are looked at, and how many characters of each: more than any picture with its prose."""
LONGEST = 10 * LINE

WRAPPING = re.compile(r"""/\*|\*/|[\s"'`,;|+()\[\]{}>\\]""")
LEAD = re.compile(
    r".{1,40}[:=]|.{0,30}(?:[输輸]入|(?i:input))| *+Board(?=\()"
    r"|[ >|]*+(?:(?:--?|%|\*) (?=\S\S)|[0-9]{1,3}(?:[ :|)]|\. (?=\S\S)))"
)
"""A label, the mark of a list or a comment, or a row's number."""
WORD = r"(?:[^\W\da-zA-Z_]|(?![xoXO]+\b)[a-zA-Z]{2})"
WORDS = rf"(?:(?![xoXO])[a-zA-Z][ '’]|[0-9]{{1,3}} ?)?{WORD}"
"""A remark may start with one letter or a number, as in “a gap” or “2nd row”."""
REMARK = re.compile(rf"<-|←|(?<!\S)(?:// ?|#{{1,3}} |-- |\(){WORDS}|(?<=\S\S) ++# [0-9]")
HEADING = re.compile(r"[A-Z][a-z]+\W*|.*[^\W\da-zA-Z_].*|[-=_~+|]+")
"""One word that is no row: a heading, or a rule."""
NUMBERS = re.compile(r"[0-9]++(?:[^\w.#:/-]++[0-9]++){2}|[01]{10}")
"""The other problems' data."""


class Row(NamedTuple):
    marks: str
    at: int
    typed: str
    """The row as it stands in the text from `at` on, with spaces for what lies between its cells."""
    indent: int

    def place(self, column: int) -> int:
        spaced = len(self.typed) > len(self.marks)
        return self.at + (list(re.finditer(r"\S", self.typed))[column].start() if spaced else column)

    @property
    def is_clean(self) -> bool:
        return not self.marks.strip(MARKS + " ")


class Line(NamedTuple):
    at: int
    text: str
    rows: list[Row]
    """Those that it holds if it is a part of a picture."""
    is_comment: bool

    @property
    def is_drawn(self) -> bool:
        marks = "".join(row.marks for row in self.rows)
        return bool(marks) and sum(map(marks.count, MARKS)) * 2 >= len(marks)


def plain(text: str) -> str:
    text = text[:LONGEST]
    for marks, mark in LOOK_ALIKES.items():
        text = re.sub(f"[{marks}]", mark, text)
    return without_lists(normalised(text))


def cut_at(text: str, source: str) -> int | None:
    """Where the `plain` text of a `source` goes on past what is looked at, if it does."""
    for number, line in enumerate(re.finditer(r"(?m)^.*", text.rstrip())):
        if number == LINES or len(line[0]) > LINE:
            return line.start()
    return len(text) if len(source) > LONGEST else None


def pictures(text: str) -> list[list[Row]]:
    """The rows of each picture in a `plain` text, up to any heading of an output."""
    found = [[row for line in lines for row in line.rows] for lines in _drawings(text)]
    # Beside a picture, a lone line of dots is an ellipsis, and one of `#` a rule.
    widths = {len(rows[0].marks) for rows in found if len(rows) > 1}
    return [
        rows
        for rows in found
        if len(rows) > 1 or not widths or len(rows[0].marks) in widths or len(set(rows[0].marks)) > 1
    ]


def resembles(text: str) -> bool:
    """Whether the text was meant as a picture, rather than as another problem's input or output."""
    text = plain(text)
    found = pictures(text)
    if not found or len(found[0]) < 2:
        return False
    marks = "".join(row.marks for rows in found for row in rows)
    prose = "\n".join(line.text for line in _lines(text) if not line.is_drawn and not _is_ruler(line.text))
    if NUMBERS.search(prose):
        return False
    # An NTHU output has its blocks' letters, and a Kick Start output has `x` beneath a heading.
    return "#" in marks or not (re.search("[ijlstz]", marks) or (FALLING not in marks and re.search(r"\d", prose)))


def _drawings(text: str) -> Iterator[list[Line]]:
    """Runs of lines that are rows. Comments do not part them, nor does a blank line after every row."""
    lines = [line for line in _lines(text) if not line.is_comment]
    drawn = [index for index, line in enumerate(lines) if line.is_drawn]
    if drawn and not any(line.text.strip() for line in lines[drawn[0] + 1 : drawn[-1] : 2]):
        lines = [line for line in lines if line.text.strip()]
    run: list[Line] = []
    seen = False
    for line in [*lines, Line(len(text), "", [], False)]:
        if seen and re.search(OUTPUT, line.text):
            line = line._replace(rows=[])
        if line.rows:
            run.append(line)
            seen = seen or line.is_drawn
            continue
        if any(row.is_clean for each in run for row in each.rows):
            yield _without_headings(run)
        if seen and re.search(OUTPUT, line.text):
            return
        run = []


def _without_headings(run: list[Line]) -> list[Line]:
    """A word at either end is a heading, unless it is as long as a row and could be one."""
    widths = {len(row.marks) for line in run for row in line.rows if row.is_clean}

    def is_row(line: Line) -> bool:
        if all(row.is_clean for row in line.rows):
            return True
        word = line.text.strip()
        if _is_ruler(word) or re.fullmatch("[^.#]*:", word):
            return False
        if line.is_drawn and not word.isalpha():
            return True
        return len(line.rows[0].marks) in widths and not HEADING.fullmatch(word)

    kept = [index for index, line in enumerate(run) if is_row(line) or any(row.is_clean for row in line.rows)]
    run = run[kept[0] : kept[-1] + 1]
    if len(run) == 1 and len(run[0].rows) == 1 and " " in (row := run[0].rows[0]).marks:
        words = re.finditer(r"\S+", row.marks)  # on one line, as `Board` takes them, spaces may part the rows
        return [run[0]._replace(rows=[Row(word[0], row.at + word.start(), word[0], 0) for word in words])]
    return run


def _is_ruler(line: str) -> bool:
    digits = re.sub(r"[\s|]", "", line)
    counts = (range(first, first + len(digits)) for first in (0, 1))
    return len(digits) > 2 and any(
        "".join(str(number % modulus) for number in count).startswith(digits)
        for count in counts
        for modulus in (10, 1000)
    )


def _lines(text: str) -> Iterator[Line]:
    for line in islice(re.finditer(r"(?m)^.*", text), LINES):
        yield _line(line.start(), MARKUP.sub(_unmarked, line[0][:LINE]))


def _line(at: int, text: str) -> Line:
    remark = REMARK.search(text)
    kept = text[: remark.start()] if remark else text
    is_comment = remark is not None and not kept.strip() and not re.search(OUTPUT, text)
    lead = LEAD.match(kept)
    if (
        lead
        and sum(map(lead[0].count, ".#")) < 2
        and not re.fullmatch(r"[ .#xoXO]*[:=]", lead[0])
        and not _is_ruler(kept)
    ):
        kept = " " * lead.end() + kept[lead.end() :]
    rows = []
    for part in islice(re.finditer(r"[^/ ](?:[^/]*[^/ ])?", WRAPPING.sub(" ", kept)), limits.SIDE + 1):
        marks = part[0].replace("O", "o").replace("X", "x")
        words = marks.split()
        if max(map(len, words)) == 1:
            marks = "".join(words)
        rows.append(Row(marks, at + part.start(), part[0], 0 if "/" in kept else part.start()))
    line = Line(at, text, rows, is_comment)
    is_prose = any(" " in row.marks for row in rows) and (not line.is_drawn or re.search(WORD, kept))
    return line._replace(rows=[]) if is_prose else line


def _unmarked(markup: re.Match[str]) -> str:
    """A line break that is written out still ends a row."""
    return ("/" if re.match(r"\\n|<br", markup[0]) else "").ljust(len(markup[0]))
