"""One line as people type it: tells its data from its labels, prose, comment marks and brackets.

What is not data is overwritten with white space, so that data keeps its column.
"""

import re
from enum import Flag
from itertools import islice
from typing import NamedTuple

PROSE = "\f"
"""White space that stands where words stood."""

SPACES = "\t\v\f\x1a\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u2800\u3000、·•│¦"
PLAIN = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | dict.fromkeys([*map(ord, SPACES), *range(0x2000, 0x200B)], " ")
    | dict.fromkeys([*range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x206A), 0xAD, 0xFEFF], "")
    | str.maketrans("“”‘’「」【】−–—", "\"\"''[][]---")
    | {ord("…"): "..."}  # a word processor's three dots
)
UNUSUAL = re.compile(r"[^ -~\n]+")

MARKUP = re.compile(
    r"</?[a-zA-Z][^<>]{0,200}>|&nbsp;|\\[nrt]|^ *(?:```|~~~)[a-zA-Z+]* *$"
    r"|(?:^|(?<=[=(])) *+[rfb](?=[\"'])"  # the prefix of a Python string
)
COMMENT_MARK = re.compile(r" *(?:/{2,}|#+|-{2,}|%+|;+|(?i:rem) )")
COMMENT_MARKS = re.compile(r"//+|/\*|#+|--+|%+")
OTHER_MARKS = re.compile(r"(?:[ >*!]|/\*|<!--|- )*")
OUTPUT = r"(?:样例|範例|樣例)?[输輸]出|(?i:(?:sample )?output)"
REMARK = re.compile(
    r"//|/\*|#|<-|←|(?<= )(?:--|%)|\((?=[^()]{0,200}[^\W\d_]{2})"
    rf"|(?<=[0-9]) *+(?:{OUTPUT})"  # a heading copied without its line break
)
END_REMARK = re.compile(r" (?<=[0-9a-z.] ) *+(?://|#)[^\n]*")
"""The usual remark, in a form that is quick to find in many lines at once."""
LABEL = re.compile(r".*[:=]|(?i: *(?:column|col|shift)(?= +\d+ *$))")
JOINED = re.compile(r"\D{0,30}?(?:[输輸]入(?:[样樣範]例)?|(?i:input))(?=[0-9]+ *$)")
SEPARATORS = re.compile(r"""[,;|/\\*\[\](){}'"`_&~<>=:]|(?<!\S)[-+]+(?![\d.])|--+|\+(?=\d)""")
DASHED = re.compile(r" *\d(?:-\d){3,} *")
DECIMAL_ZEROS = re.compile(r"(?<=\d)\.(?:0*(?![\w.]))|(?<=\d)。")

NUMBER = re.compile(r"-?[0-9]+")
ART = re.compile(r"\.+|\.*([A-Za-z])(?:\.|\1)*+")
"""A row of a block or a field: dots and one letter."""
ODD = re.compile(rf"(?<!\S)(?!(?:{NUMBER.pattern}|{ART.pattern})(?!\S))\S+")
"""A word that is not data."""
LETTERS = re.compile(r"[^\W\d_]{2}")
MISTYPED_NUMBER = re.compile(r"[01]*[^\s01][01]{3,}|[01]{3,}[^\s01][01]*|[0-9]\.[0-9]")
"""Packed digits with something else among them, or a column with a fraction."""
LONG_RUN = re.compile(
    r"(?:(?<![!-~])|(?<=[A-Za-z]{2}))(?:(?:[0-9]++ ++){3,}+(?:[0-9]++(?![!-~]))?|[01]{10,}+(?![!-~]))"
)


class Doubt(Flag):
    """Why what looks like data may be none. A set of these names a version of a text, with the unlikelier answers."""

    WORDED = 1
    """Numbers share a line with words, as in `column: 3` but also `time limit: 1`. Most likely they are not data."""
    JOINED = 2
    """In `Input2` the number is most likely the sample's, but may be its first line, copied without the line break."""
    COMMENTED = 4
    """The line is commented out. Most likely the whole input is."""
    NUMBERED = 8
    """The first numbers of a short text's lines count up. Most likely that is chance."""


SURE = Doubt(0)


class Line(NamedTuple):
    data: str
    doubt: Doubt = SURE


def normalised(text: str) -> str:
    """ASCII digits, spaces and punctuation for their look-alikes."""
    if text.isascii():  # only then is `translate` quick
        return text.translate(PLAIN)
    return UNUSUAL.sub(lambda run: run[0].translate(PLAIN), text)


def without_end_remarks(lines: str) -> str:
    """A head start for `sifted`: lines that differ only in a remark become equal."""
    return END_REMARK.sub(_blank, lines) if "//" in lines or "#" in lines else lines


def sifted(raw: str) -> Line:
    """The data of a normalised line."""
    line, commented = unmarked(raw)
    if PROSE in line:
        return Line(line)
    spaced = _spaced(line)
    doubt = Doubt.COMMENTED if commented else SURE
    label = LABEL.match(line)
    if not label and (joined := JOINED.match(spaced)):
        return Line(prose(joined[0]) + spaced[joined.end() :], doubt | Doubt.JOINED)
    # In `n = 3` or `a[i] = 1` the letters are names, not the rows of a block. But `0 0 : 0` has no label.
    if label and line[label.end() :].strip() and not re.search(r"[^-\d ]", spaced[: label.end()]):
        label = None
    before, rest = (spaced[: label.end()], spaced[label.end() :]) if label else ("", spaced)
    whole = _is_data(rest) and bool(rest.strip() or not label)
    # A label's own numbers are a date, as in a chat log, unless they are many, as in one line of JSON.
    if not (whole or LONG_RUN.search(rest)) or len(before.split(None, 17)) > 16:
        before = _long_runs(before)
    else:
        before = prose(before)
    if label or not whole:
        doubt |= Doubt.WORDED
    return Line(before + (rest if whole else _long_runs(rest)), doubt)


def unmarked(line: str) -> tuple[str, bool]:
    """The line without markup, comment marks and a remark at its end; and whether it was commented out.

    A line that is all remark becomes prose.
    """
    line = MARKUP.sub(_blank, line)
    comment = COMMENT_MARK.match(line)
    marks = OTHER_MARKS.match(line, comment.end() if comment else 0)
    start = marks.end() if marks else 0
    remark = REMARK.search(line, start)
    kept = " " * start + line[start : remark.start() if remark else None]
    return kept.ljust(len(line), " " if kept.strip() else PROSE), comment is not None


def comment_depth(line: str) -> int:
    """How many comment marks come before the line's first letter."""
    return len(COMMENT_MARKS.findall(re.split(r"[^\W\d]", line, maxsplit=1)[0]))


def separated(line: str) -> str:
    return SEPARATORS.sub(_blank, line)


def is_near_data(words: str, numbers: int) -> bool:
    """Whether the words after any label are data but for a slip, with at least so many numbers among them."""
    line = unmarked(words[:1000])[0]
    label = LABEL.match(line) or JOINED.match(line)
    rest = _spaced(line)[label.end() if label else 0 :].split()
    if len(rest) <= 2 < numbers <= len(re.findall("[01]", "".join(rest))):  # a row's cells may be packed
        return True
    found = sum(bool(NUMBER.fullmatch(word)) for word in rest)
    return bool(rest) and found >= numbers and sum(map(bool, map(ODD.match, rest))) <= max(1, (found + 1) // 2)


def prose(text: str) -> str:
    """Spaces at the start stay, as they may stand for marks or a line number, which are no part of the words."""
    return (PROSE * len(text.lstrip(" "))).rjust(len(text))


def _is_data(line: str) -> bool:
    """Data with one slip that no heading would have is data too, so that the error can point at the slip."""
    odds = list(islice(ODD.finditer(line), 2))
    if len(odds) != 1:
        return not odds
    (odd,) = odds
    count = len(line.split(None, 12))
    if count == 1:
        return bool(MISTYPED_NUMBER.fullmatch(odd[0]))
    if 5 <= count <= 12 and line[: odd.start()].strip() and line[odd.end() :].strip():
        return True
    return count >= 3 and len(odd[0]) <= 5 and not LETTERS.search(odd[0])


def _long_runs(line: str) -> str:
    """Among words, only four numbers in a row or a row of packed digits can be data."""
    kept, end = [], 0
    for run in LONG_RUN.finditer(line):
        kept += [prose(line[end : run.start()]), run[0]]
        end = run.end()
    return "".join(kept) + prose(line[end:])


def _spaced(line: str) -> str:
    line = separated(line)
    return line.replace("-", " ") if DASHED.fullmatch(line) else DECIMAL_ZEROS.sub(_blank, line)


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
