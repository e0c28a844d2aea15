"""A check's report, for a terminal and as JSON."""

import json
import textwrap
import unicodedata
from collections.abc import Collection, Iterator
from functools import partial

from ..board import Board
from ..cells import EMPTY, FILLED, Cell
from ..check.report import Comparison, Hints, Report
from ..check.source_files import Source
from ..messages import message
from ..problems.format import Format
from ..system.terminal import printable

MOST_LINES, WRAP = 60, 100


def as_json(report: Report, warning: Report | None, format: Format, lang: str, hints: Hints | None = None) -> str:
    test, run, mistake, hints = report.test, report.run, report.mistake, hints or Hints()
    fields = {
        "verdict": report.verdict,
        "format": format.spec,
        "input": test.text if test else None,
        "expected": test.expected if test else None,
        "got": run.output if test and report.tried else None,
        "mistake": mistake.name if mistake else None,
        "mistakes": [each.name for each in report.mistakes],
        "suspects": list(hints.lines),
        "shared": [each.say(lang) for each in hints.shared],
        "cases": report.tried,
        "explanation": mistake.explanation.say(lang) if mistake else None,
        "findings": [each.say(lang) for each in report.findings],
        "notes": [each.say(lang) for each in report.notes],
        "line": run.line,
        "detail": run.detail or None,
        "warning": warning
        and {
            "line": warning.run.line,
            "input": warning.test and warning.test.text,
            "text": " ".join(each.say(lang) for each in warning.findings),
        },
    }
    return json.dumps(fields, indent=2)


def as_text(report: Report, lang: str, colour: bool = False) -> str:
    return "\n\n".join(filter(None, _paragraphs(report, lang, colour, f"verdict.{report.verdict}")))


def warning_as_text(warning: Report, lang: str, colour: bool = False) -> str:
    return "\n\n".join(filter(None, _paragraphs(warning, lang, colour, "check.warning")))


def hints_as_text(hints: Hints, source: Source, lang: str, colour: bool = False) -> str:
    """Empty if there is nothing to say."""
    paragraphs, texts = [], source.lines
    places = {
        line: f"{name}:{number}" if name else message("check.cli.line", line=line).say(lang)
        for line in hints.lines
        for name, number in [source.place(line)]
        if 0 < line <= len(texts)
    }
    if places:
        width = max(map(_width, places.values()))
        lines = [f"{place}{' ' * (width - _width(place))}  {texts[line - 1].strip()}" for line, place in places.items()]
        title, caution = message("check.cli.where").say(lang), message("check.cli.not-certain").say(lang)
        paragraphs.append([_strong(title, colour), *(_quoted(line, "") for line in lines), _wrap(caution)])
    if hints.shared:
        title = message("check.cli.shared").say(lang)
        paragraphs.append([_strong(title, colour), *(_wrap(each.say(lang)) for each in hints.shared)])
    return "\n\n".join(map("\n".join, paragraphs))


def _strong(text: str, colour: bool) -> str:
    return f"\x1b[1m{text}\x1b[0m" if colour else text


def _paragraphs(report: Report, lang: str, colour: bool, headline: str) -> Iterator[str]:
    def say(key: str, /, **args: str | int) -> str:
        return message(key, **args).say(lang)

    strong = partial(_strong, colour=colour)

    test, run, comparison = report.test, report.run, report.comparison
    finished = not (run.fault or run.warning)
    yield "\n".join([strong(say(headline)), *(_wrap(each.say(lang)) for each in report.findings)])
    yield _quoted(run.detail, say("check.cut"))
    for mistake in report.mistakes:
        title = strong(say("check.cli.mistake", title=mistake.title.say(lang)))
        yield f"{title}\n{_wrap(mistake.explanation.say(lang))}"
    if test and report.tried:
        label = "check.smallest" if report.shrunk else "check.input"
        label = "check.cli.warned-input" if headline == "check.warning" else label
        yield f"{strong(say(label))}\n{_quoted(test.text, say('check.cut'))}"
        if comparison and len(test.cases) > 1 and finished:
            yield say("check.in-case", case=comparison.case, count=len(test.cases))
        if comparison and comparison.differing:
            titles = say("check.right"), say("check.theirs")
            yield _side_by_side(comparison, test.format, titles, colour)
            yield say("check.cli.legend")
        elif finished:
            yield f"{strong(say('check.expected'))}\n{_quoted(test.expected, say('check.cut'))}"
        if run.output.strip() and (not (comparison and comparison.differing) or report.spoiled):
            yield f"{strong(say('check.got'))}\n{_quoted(run.output, say('check.cut'))}"
    yield "\n".join(_wrap(each.say(lang)) for each in report.notes)


def _wrap(text: str) -> str:
    text = printable(text)  # a finding may quote the program's output
    return textwrap.fill(text, WRAP, break_long_words=False, break_on_hyphens=False) if _narrow(text) else text


def _quoted(text: str, cut: str) -> str:
    """A program's own text, kept short and kept from steering the terminal."""
    lines = text.rstrip().expandtabs().splitlines()
    shown = ["".join(mark if mark.isprintable() else "?" for mark in line[:200]) for line in lines[:MOST_LINES]]
    return "\n".join(f"  {line}" for line in shown + [cut] * (len(lines) > MOST_LINES))


def _side_by_side(comparison: Comparison, format: Format, titles: tuple[str, str], colour: bool) -> str:
    right, theirs = comparison.right, comparison.theirs or comparison.right
    marked, width = set(comparison.differing), max(3 * right.width, _width(titles[0])) + 4

    def line(label: object, left: str, other: str, length: int = 3 * right.width) -> str:
        return f"{label:>4} {left}{' ' * (width - length)}{other}".rstrip()

    ruler = "".join(f"{c + format.origin:>2} " for c in range(right.width))
    lines = [line("", f" {titles[0]}", f" {titles[1]}", _width(titles[0]) + 1), line("", ruler, ruler)]
    for r in range(right.height):
        lines.append(line(r + format.origin, _row(right, r, marked, colour), _row(theirs, r, marked, colour)))
    return "\n".join(lines)


def _row(board: Board, r: int, marked: Collection[Cell], colour: bool) -> str:
    def cell(c: int, mark: str) -> str:
        mark = mark if mark in (EMPTY, FILLED) or (mark.isascii() and mark.isalnum()) else "?"
        if (r, c) not in marked:
            return f" {mark} "
        return f"\x1b[7m[{mark}]\x1b[0m" if colour else f"[{mark}]"

    return "".join(cell(c, mark) for c, mark in enumerate(board.rows[r]))


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(mark) in "WF" else 1 for mark in text)


def _narrow(text: str) -> bool:
    return _width(text) == len(text)
