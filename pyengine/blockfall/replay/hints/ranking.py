"""Weighing the evidence for each line. No one source is enough: edits find slips, and the rest find omissions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .roles import Role, Statement
from .search import Mending
from .sites import EditKind

MENDS_ALL, MENDS_SOME = 10.0, 3.0
LIKELIHOOD: Mapping[EditKind, float] = {
    "offset": 0.8,
    "bound": 0.8,
    "step-back": 0.8,
    "swap": 0.9,
    "guard": 0.9,
    "sentinel": 0.5,
    "reset": 0.9,
}
"""Against 1: an edit of these kinds more often makes up for a mistake that is on another line."""
BY_RULES = (3.0, 2.0, 1.2, 0.8)
BY_CRASH, BY_COVERAGE = 2.0, 1.5
BY_ROLE: Mapping[Role, float] = {"test": 0.8, "search": 0.7, "store": 0.3, "other": 0.1}
FOR_HOLDER = 0.15
"""The share of a line's evidence that goes to the `if` or the loop around it."""
ENOUGH = 1.0


class Evidence(NamedTuple):
    statements: Sequence[Statement]
    mendings: Sequence[Mending] = ()
    rules: Sequence[int] = ()
    contrast: Mapping[int, float] = {}
    crash: int | None = None


def ranked(evidence: Evidence, guess: bool) -> list[int]:
    """The likeliest first. With `guess`, a line's role is reason enough to list it."""
    scores = defaultdict[int, float](float)
    for line, score in (*_by_edits(evidence.mendings), *_by_runs(evidence)):
        scores[line] += score
    holders = {each.line: each.holder for each in reversed(evidence.statements)}
    for line, score in [*scores.items()]:
        if holder := holders.get(line):
            scores[holder] += FOR_HOLDER * score
    supported = {line for line, score in scores.items() if score >= ENOUGH}
    for line, role in {each.line: each.role for each in reversed(evidence.statements)}.items():
        scores[line] += BY_ROLE.get(role, -0.5)
    lines = (line for line, score in scores.items() if line in supported or (guess and score > 0.2))
    return sorted(lines, key=lambda line: (-scores[line], line))


def _by_edits(mendings: Sequence[Mending]) -> Iterator[tuple[int, float]]:
    best = defaultdict[int, float](float)
    for each in mendings:
        merit = each.mended * each.kept**2
        score = MENDS_ALL if merit == 1 and each.tried > 12 else MENDS_SOME * merit
        best[each.line] = max(best[each.line], score * LIKELIHOOD.get(each.kind, 1))
    yield from best.items()


def _by_runs(evidence: Evidence) -> Iterator[tuple[int, float]]:
    yield from zip(evidence.rules, BY_RULES, strict=False)
    if evidence.crash:
        yield evidence.crash, BY_CRASH
    for each in evidence.statements:
        # Where a line's running goes with the verdict, look at what decides whether it runs.
        difference = evidence.contrast.get(each.line, 0)
        if difference > 0.5:
            yield each.line, BY_COVERAGE * difference
