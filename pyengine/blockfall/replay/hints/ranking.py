"""Weighing the evidence for each line. No one source is enough: edits find slips, and the rest find omissions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .roles import Role, Statement, column_lines
from .search import Mending
from .sites import EditKind

MENDS_ALL, MENDS_SOME, MENDS_ONE = 20.0, 4.0, 0.3
LIKELIHOOD: Mapping[EditKind, float] = {
    **{"floor": 0.9, "guard": 0.9, "swap": 0.9, "step-back": 0.9},
    **{"bound": 0.85, "offset": 0.8, "reset": 0.8, "sentinel": 0.5},
}
"""Against 1: an edit of these kinds more often makes up for a mistake that is on another line."""
BY_RULES = (2.5, 1.5, 1.0)
BY_CRASH, BY_COVERAGE, BY_COLUMN = 2.5, 1.5, 3.2
BY_FALLING, BY_SEARCHING = 1.8, 0.3
"""For the outermost loop of a search that went wrong, and for its other lines."""
BY_ROLE: Mapping[Role, float] = {"test": 0.6, "search": 0.6, "store": 0.3, "other": 0, "reads": -1, "prints": -1}
FOR_NEIGHBOUR = 0.1
"""The share of a line's evidence that goes to the `if` around it, or the line that it leads to. What is left out
belongs between two lines."""
ENOUGH = 1.0


class Evidence(NamedTuple):
    statements: Sequence[Statement]
    mendings: Sequence[Mending] = ()
    crash: int | None = None
    rules: Sequence[int] = ()
    searching: Mapping[int, int] = {}
    """See `search_lines`."""
    contrast: Mapping[int, float] = {}
    sideways: bool = False
    """Whether the block was put in the wrong columns."""


def ranked(evidence: Evidence, guess: bool) -> list[int]:
    """The likeliest first. With `guess`, a line's role is reason enough to list it."""
    scores = defaultdict[int, float](float, _by_edits(evidence.mendings))
    mended = {line for line, score in scores.items() if score > MENDS_SOME}
    for line, score in _by_runs(evidence):
        scores[line] += score
    for line, score in [*_for_neighbours(evidence.statements, scores)]:
        scores[line] += score * (line not in mended)
    supported = {line for line, score in scores.items() if score >= ENOUGH}
    for line, role in {each.line: each.role for each in reversed(evidence.statements)}.items():
        # Of lines that mend it equally well, the first is the likeliest: the later ones only make up for it.
        scores[line] += BY_ROLE[role] * (line not in mended)
    lines = (line for line, score in scores.items() if line in supported or (guess and not mended and score > 0.2))
    return sorted(lines, key=lambda line: (-scores[line], line))


def _by_edits(mendings: Sequence[Mending]) -> dict[int, float]:
    best = defaultdict[int, float](float)
    for each in mendings:
        score = MENDS_ALL if each.complete else max(MENDS_SOME * each.mended * each.kept**2, MENDS_ONE)
        helper = each.paired and each.kind == "floor"  # it is needed only because of the other edit
        best[each.line] = max(best[each.line], score * LIKELIHOOD.get("sentinel" if helper else each.kind, 1))
    return best


def _by_runs(evidence: Evidence) -> Iterator[tuple[int, float]]:
    yield from zip(evidence.rules, BY_RULES, strict=False)
    if evidence.crash:
        yield evidence.crash, BY_CRASH
    # The same offset, needed in two places, makes up for a value that is computed before both.
    if evidence.sideways or any(each.complete and each.paired and each.kind == "offset" for each in evidence.mendings):
        yield from ((line, BY_COLUMN) for line in column_lines(evidence.statements)[:2])
    yield from ((line, BY_COVERAGE * each) for line, each in evidence.contrast.items() if each > 0.5)
    yield from ((line, BY_SEARCHING) for line in evidence.searching)
    loops = [each.line for each in evidence.statements if each.node.kind == "loop" and each.line in evidence.searching]
    if loops:
        yield min(loops, key=evidence.searching.__getitem__), BY_FALLING


def _for_neighbours(statements: Sequence[Statement], scores: Mapping[int, float]) -> Iterator[tuple[int, float]]:
    for each, following in zip(statements, [*statements[1:], None], strict=False):
        share = FOR_NEIGHBOUR * scores.get(each.line, 0)
        if each.holder not in (0, each.line):
            yield each.holder, share
        if following and following.line != each.line and following.role not in ("reads", "prints"):
            yield following.line, share * 0.9
