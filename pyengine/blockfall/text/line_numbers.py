"""Line numbers that were copied with the text: beside its lines, or listed above or beneath them.

A run is lines whose first numbers count up. Data can do so by chance, but not for `CERTAIN` lines.
Each text here starts with a line end.
"""

import re
from typing import NamedTuple

from .line import PROSE

CERTAIN, POSSIBLE = 9, 3
MARGIN = 600
"""Characters: enough to hold a run that is certain."""

NUMBERED = re.compile(r"\n[ |#/]*+(?:第|[Ll]ine ?)?0*([0-9]{1,8})行?(?:[.:)|\]] *|(?![^ ,;\n]))")
ALONE = re.compile(r" *+(?![^\n])")


class Numbered(NamedTuple):
    line: int
    number: int
    start: int
    end: int
    alone: bool
    """Whether the line has nothing else."""


def without_certain(before: str, chunk: str, after: str) -> str:
    """A chunk of a text, with the runs blanked that are certain. `before` and `after` are its neighbours."""
    inner = before and after
    before, after = before[-MARGIN:], after[:MARGIN]
    # In the middle of a long text, a run is one that reaches across a chunk's edge.
    if inner and not (_certain(before + chunk[:MARGIN]) or _certain(chunk[-MARGIN:] + after)):
        return chunk
    if before and (whole := _all_numbered(chunk)):
        return whole
    text = before + chunk + after
    return _blanked(text, _certain(text))[len(before) : len(before) + len(chunk)]


def without_possible(text: str) -> str:
    """A short text without its line numbers, if they count up throughout."""
    runs = _runs(text)
    return _blanked(text, runs) if len(runs) == 1 and len(runs[0]) >= POSSIBLE else text


def without_lists(text: str) -> str:
    """The text without even a short list of numbers from 1, one a line. It is for formats whose data has none."""

    def blanked(lone: re.Match[str]) -> str:
        numbers = list(map(int, lone[0].split()))
        return re.sub("[0-9]", " ", lone[0]) if numbers == list(range(1, len(numbers) + 1)) else lone[0]

    return re.sub(r"(?m)(?:^ *+[0-9]{1,3} *+$\n?){3,}+", blanked, text)


def _all_numbered(chunk: str) -> str | None:
    """The chunk without its numbers, if it is one run.

    Most of a long text comes here, so no Python runs for each line, and the numbers are cut rather than blanked.
    """
    parts = NUMBERED.split(chunk)
    numbers, rests = list(map(int, parts[1::2])), parts[::2]
    if len(numbers) < CERTAIN or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return None
    if any(map(str.strip, rests[2:-1])):
        return "\n".join(rests)
    return None if "".join(rests).strip() else f"\n{PROSE}".join(rests)


def _certain(text: str) -> list[list[Numbered]]:
    return [run for run in _runs(text) if len(run) >= CERTAIN]


def _runs(text: str) -> list[list[Numbered]]:
    numbered, line, at = [], 0, 0
    for match in NUMBERED.finditer(text):
        line, at = line + text.count("\n", at, match.start()), match.start()
        numbered.append(
            Numbered(line, int(match[1]), match.start() + 1, match.end(), bool(ALONE.match(text, match.end())))
        )
    runs: list[list[Numbered]] = []
    spared = False
    for this, following in zip(numbered, [*numbered[1:], None], strict=False):
        if runs and _follows(runs[-1][-1], this, 1):
            runs[-1].append(this)
        elif runs and not spared and following and _follows(runs[-1][-1], following, 2):
            spared = True  # one line may have lost its number; it stays as it is
            runs[-1].append(this._replace(number=following.number - 1, end=this.start, alone=following.alone))
        else:
            runs.append([this])
            spared = False
    return runs


def _follows(last: Numbered, this: Numbered, step: int) -> bool:
    """Blank lines may or may not be counted."""
    return this.number - last.number in (step, this.line - last.line)


def _blanked(text: str, runs: list[list[Numbered]]) -> str:
    """A list becomes prose: like a heading, it parts the data before it from the data after it."""
    parts, at = [], 0
    for run in runs:
        listed = len(run) > POSSIBLE and all(each.alone for each in run[1:-1])
        for each in _list_itself(run) if listed else run:
            parts += [text[at : each.start], (PROSE if listed else " ") * (each.end - each.start)]
            at = each.end
    return "".join(parts) + text[at:]


def _list_itself(run: list[Numbered]) -> list[Numbered]:
    """Data near either end of a list may happen to carry on its count."""
    spacing = run[2].line - run[1].line
    first, last = (
        run[end].alone and abs(run[end].line - run[near].line) <= spacing for end, near in ((0, 1), (-1, -2))
    )
    return run[not first : len(run) - (not last)]
