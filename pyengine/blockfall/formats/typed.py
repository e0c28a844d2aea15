"""Text as people type it: finds the data among labels, prose, comment marks, brackets and line numbers.

Whatever is not data is overwritten with spaces, so that data keeps its line and column. Where a line might or might
not be data, there is one version of the text for each answer, and the caller sees which of them can be read.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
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

NOT_PLAIN = re.compile(r"[^0-9a-z. \n]")
MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,200}>|&nbsp;|\\[nrt]|\b[rfb](?=[\"'])|^ *(?:```|~~~)[a-zA-Z+]* *$")
COMMENT_MARK = re.compile(r" *(?:/{2,}|#+|-{2,}|%+|;+|(?i:rem) )")
OTHER_MARKS = re.compile(r"(?:[ >*!]|/\*|<!--|- )*")
REMARK = re.compile(
    r"//|/\*|#|<-|←|(?<= )(?:--|%)|\((?=[^()]{0,200}[^\W\d_]{2})"
    r"|(?<=[0-9]) *+(?:(?:样例|範例|樣例)?[输輸]出|(?i:(?:sample )?output))"  # a heading copied without its line break
)
SEPARATORS = re.compile(r"""[,;|/\\*\[\](){}'"`_&~<>=:]|(?<!\S)[-+]+(?![\d.])|--+|\+(?=\d)""")
DASHED = re.compile(r" *\d(?:-\d){3,} *")
DECIMAL_ZEROS = re.compile(r"(?<=\d)\.(?:0*(?![\w.]))|(?<=\d)。")
NUMBER = re.compile(r"-?[0-9]+")
ART = re.compile(r"\.+|\.*([A-Za-z])(?:\.|\1)*+")
"""A row of a block or a field: dots and one letter."""
LABEL = re.compile(r".*[:=]|(?i: *(?:column|col|shift)(?= +\d+ *$))")
LONG_RUN = re.compile(r"(?<![0-9A-Za-z.])(?:[0-9]++ ++){3,}+(?:[0-9]+(?![0-9A-Za-z.]))?|(?<![0-9])[01]{10,}+")
MISTYPED_WORD = re.compile(r"(?=.*\.[a-z.])[a-z.]{2,4}|[01]*[a-zA-Z][01]{3,}|[01]{3,}[a-zA-Z][01]*|[0-9]\.[0-9]")
"""A block's row with two letters, packed digits with a letter among them, or a column with a fraction."""
GUTTER = re.compile(r"[ |#/]*+0*([0-9]{1,8})(?:[.:)|\]] *|(?=[ ,;])|$)")


class Line(NamedTuple):
    data: str
    worded: bool = False
    """The data shares the line with words, as in `column: 3` but also `time limit: 1`."""
    commented: bool = False


def is_plain(text: str) -> bool:
    return not NOT_PLAIN.search(text)


def normalised(text: str) -> str:
    """ASCII digits, spaces and punctuation for their look-alikes."""
    return text.translate(PLAIN)


def versions(text: str) -> Iterator[str]:
    """The data of the text, the likeliest version first."""
    raw = normalised(text).split("\n")
    sift = cache(_sift)  # long inputs repeat their lines
    for source in filter(None, (raw, without_gutter(raw))):
        lines = list(map(sift, source))
        kinds = {line[1:] for line in set(lines) if line.data.strip()}
        mixed_comments = len({commented for _, commented in kinds}) > 1
        any_worded = any(worded for worded, _ in kinds)
        for with_comments, with_words in product((True, False)[: 1 + mixed_comments], (False, True)[: 1 + any_worded]):
            yield "\n".join(
                data if (with_words or not worded) and (with_comments or not commented) else _prose(data)
                for data, worded, commented in lines
            )


def without_gutter(lines: list[str]) -> list[str] | None:
    """The lines with their line numbers blanked, if they have any."""
    runs: list[list[tuple[int, int]]] = []
    last_number = last_index = -2
    for index, line in enumerate(lines):
        if match := GUTTER.match(line):
            number = int(match[1])
            if not runs or number - last_number not in (1, index - last_index):
                # Data can count up by chance, but not for nine lines. A short gutter must number every line.
                if len(runs) > 1 and len(runs[-1]) < 9:
                    runs.pop()
                runs.append([])
            runs[-1].append((index, match.end()))
            last_number, last_index = number, index
    for run in runs:
        # Numbers listed beneath the text may follow data that happens to start with 0.
        if len(run) > 1 and not any(lines[index][width:].strip() for index, width in run[1:]):
            run[:] = [(index, width) for index, width in run if not lines[index][width:].strip()]
    gutter = [place for run in runs if len(run) >= (9 if len(runs) > 1 else 3) for place in run]
    if not gutter:
        return None
    lines = lines.copy()
    for index, width in gutter:
        lines[index] = " " * width + lines[index][width:]
    return lines


def unmarked(line: str) -> tuple[str, bool]:
    """The line without markup, comment marks and a remark at its end; and whether it was commented out."""
    line = MARKUP.sub(_blank, line)
    comment = COMMENT_MARK.match(line)
    marks = OTHER_MARKS.match(line, comment.end() if comment else 0)
    start = marks.end() if marks else 0
    remark = REMARK.search(line, start)
    return (" " * start + line[start : remark.start() if remark else None]).ljust(len(line)), comment is not None


def separated(line: str) -> str:
    return SEPARATORS.sub(_blank, line)


def _sift(raw: str) -> Line:
    line, commented = unmarked(raw)
    spaced = _spaced(line)
    words = spaced.split()
    label = LABEL.match(line)
    # In `n = 3` or `a[i] = 1` the letters are names, not the rows of a block.
    if _is_data(words) and not (label and (label[0] == line.rstrip() or re.search("[A-Za-z]", label[0]))):
        return Line(spaced, commented=commented)
    if label and (rest := spaced[label.end() :]).strip() and _is_data(rest.split()):
        before = spaced[: label.end()]  # in one line of JSON it holds the board; in a chat log, a date
        return Line((_long_runs if len(before.split()) > 16 else _prose)(before) + rest, True, commented)
    if not label and _is_mistyped_data(words):
        return Line(spaced, commented=commented)  # kept, so that the error can point at the slip
    return Line(_long_runs(spaced), True, commented)


def _long_runs(line: str) -> str:
    """Among words, only four numbers in a row or a row of packed digits can be data."""
    kept, end = [], 0
    for run in LONG_RUN.finditer(line):
        kept += [_prose(line[end : run.start()]), run[0]]
        end = run.end()
    return "".join(kept) + _prose(line[end:])


def _spaced(line: str) -> str:
    line = separated(line)
    return line.replace("-", " ") if DASHED.fullmatch(line) else DECIMAL_ZEROS.sub(_blank, line)


def _is_data(words: list[str]) -> bool:
    return all(NUMBER.fullmatch(word) or ART.fullmatch(word) for word in set(words))


def _is_mistyped_data(words: list[str]) -> bool:
    if len(words) == 1:
        return bool(MISTYPED_WORD.fullmatch(words[0]))
    odd = [word for word in words if not NUMBER.fullmatch(word)]
    if len(odd) == 1 and len(words) == 10 and set(words) <= {"0", "1", *odd}:
        return True  # a board row with a word for one cell
    return len(words) >= 3 and len(odd) == 1 and bool(re.fullmatch(r".|-?[0-9][!-~]{1,4}|[a-zA-Z][0-9]", odd[0]))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _prose(text: str) -> str:
    return PROSE * len(text)
