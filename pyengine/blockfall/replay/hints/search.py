"""Searching for edits that mend a program. The edits never leave this module; only their lines and merits do."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ...check.output import read_output
from ...check.suite import TestCase
from ..jobs import Working
from .sites import Edit, EditKind
from .trials import MOST_STALLS, Trial, Trials

MOST_EDITS, MOST_SECOND_EDITS = 1400, 700
LONGEST_INPUT = 2500
"""In characters. On a board of much over a thousand cells, so many runs would take too long."""
ROUNDS = ((160, 4), (48, 10), (16, 40))
"""How many edits go on to each round, and on how many more inputs they are tried."""
LAST_TO_TRY: tuple[EditKind, ...] = ("guard", "bound", "term", "variable", "offset")


class Mending(NamedTuple):
    line: int
    kind: EditKind
    mended: float
    """The share of the failing inputs that pass with the edit."""
    kept: float
    """The share of the passing inputs that still do."""
    tried: int
    paired: bool = False
    """Whether it took another edit too."""

    @property
    def complete(self) -> bool:
        """Whether every input passes, and they are enough to go by."""
        return self.mended == self.kept == 1 and self.tried > 12


class Candidate:
    def __init__(self, edits: tuple[Edit, ...]) -> None:
        self.edits = edits
        self.results: dict[TestCase, bool] = {}

    def share(self, tests: Sequence[TestCase]) -> float:
        known = [self.results[test] for test in tests if test in self.results]
        return sum(known) / len(known) if known else 1


class Search:
    """The first of `failing` is the smallest, and both lists start with the inputs that differ most."""

    def __init__(self, trials: Trials, failing: Sequence[TestCase], passing: Sequence[TestCase]) -> None:
        self._trials, self._failing, self._passing = trials, failing, passing
        self._steps = 0
        self._verdicts: dict[tuple[TestCase, str | None], bool] = {}

    def mendings(self) -> Working[list[Mending]]:
        if len(self._failing[0].text) > LONGEST_INPUT or not (yield from self._calibrate()):
            return []
        order = {kind: at for at, kind in enumerate(LAST_TO_TRY)}
        edits = sorted(self._trials.edits, key=lambda edit: order.get(edit.kind, -1))[:MOST_EDITS]
        found: list[Candidate] = []
        for first in self._failing[:2]:  # the smallest may show a mistake that no edit mends, and the next another
            found += yield from self._rounds([Candidate((edit,)) for edit in edits], first)
            if any(self._merit(each) > 0.3 for each in found):
                break
        if not any(self._merit(each) == 1 for each in found):
            found += yield from self._second_edits(found, edits[:MOST_SECOND_EDITS])
        if not any(self._merit(each) == 1 for each in found):
            found += yield from self._longer_falls(edits)
        return [
            Mending(line, kind, each.share(self._failing), each.share(self._passing), len(each.results), paired)
            for each in found
            for paired in [len(each.edits) > 1]
            for _, _, line, kind in each.edits
        ]

    def _second_edits(self, found: Sequence[Candidate], edits: Sequence[Edit]) -> Working[list[Candidate]]:
        """Where an edit mends a part and harms nothing, there may be a second mistake, or the same one twice."""
        best = max((each for each in found if each.share(self._passing) == 1), key=self._merit, default=None)
        if not best or self._merit(best) < 0.2:
            return []
        left = next(test for test in self._failing if best.results.get(test) is False)
        pairs = [Candidate((*best.edits, edit)) for edit in edits if edit.site != best.edits[0].site]
        return [each for each in (yield from self._rounds(pairs, left, 3)) if self._merit(each) == 1]

    def _longer_falls(self, edits: Sequence[Edit]) -> Working[list[Candidate]]:
        """A bound that stands in for the floor can be lifted only together with a floor."""
        floors = [Candidate((edit,)) for kind in ("sentinel", "floor") for edit in edits if edit.kind == kind][:40]
        yield from self._try(floors, self._passing[:4])
        harmless = [each.edits[0] for each in floors if each.share(self._passing) == 1][:12]
        bounds = [edit for edit in edits if edit.kind == "bound" and edit.value == 4][:30]
        pairs = [Candidate((bound, floor)) for bound in bounds for floor in harmless]
        return [each for each in (yield from self._rounds(pairs, self._failing[0], 3)) if self._merit(each) == 1]

    def _calibrate(self) -> Working[bool]:
        """Choose the steps to allow, and keep the inputs on which the unedited program does as the student's does."""
        tests = [*self._failing[:24], *self._passing[:32]]
        scale, sample, answered = max(1, max(len(test.text) for test in tests) // 1000), tests[::6], []
        for budget in self._trials.budgets:
            outputs = yield from self._trials.run([Trial((), test) for test in sample], budget * scale)
            answers = (read_output(test, output or "").answers for test, output in zip(sample, outputs, strict=False))
            answered.append(sum(None not in each for each in answers))
            if answered[-1] == len(sample):
                break
        enough = answered.index(max(answered)) if any(answered) else 1
        self._steps = 2 * scale * self._trials.budgets[enough]
        plain = Candidate(())
        yield from self._try([plain], tests)
        self._failing = [test for test in self._failing if plain.results.get(test) is False]
        had, self._passing = len(self._passing), [test for test in self._passing if plain.results.get(test)]
        return bool(self._failing) and bool(self._passing or not had)

    def _rounds(self, candidates: list[Candidate], first: TestCase, fewer: int = 1) -> Working[list[Candidate]]:
        yield from self._try(candidates, [first])
        found = left = [each for each in candidates if each.results.get(first)]
        turns = [test for pair in zip_longest(self._passing, self._failing) for test in pair if test and test != first]
        for most, count in ROUNDS:
            left = self._best(left, most // fewer)
            yield from self._try(left, turns[:count])
            turns = turns[count:]
        return [each for each in found if len(each.results) > 1]

    def _best(self, candidates: Sequence[Candidate], most: int) -> list[Candidate]:
        """Among equals, each line's first edit comes before any line's second."""
        seen, keys = Counter[int](), {}
        for each in sorted(candidates, key=self._merit, reverse=True):
            keys[each] = seen[each.edits[-1].line] * 0.1 - self._merit(each)
            seen[each.edits[-1].line] += 1
        return [each for each in sorted(keys, key=keys.__getitem__)[:most] if self._merit(each) > 0.1]

    def _merit(self, candidate: Candidate) -> float:
        return candidate.share(self._failing) * candidate.share(self._passing) ** 2

    def _try(self, candidates: Sequence[Candidate], tests: Sequence[TestCase]) -> Working[None]:
        pairs = [(each, test) for each in candidates for test in tests]
        trials = [Trial(each.edits, test) for each, test in pairs]
        outputs = yield from self._trials.run(trials if self._trials.stalls < MOST_STALLS else [], self._steps)
        for (each, test), output in zip(pairs, outputs, strict=False):
            if (test, output) not in self._verdicts:
                self._verdicts[test, output] = output is not None and _is_right(test, output)
            each.results[test] = self._verdicts[test, output]


def _is_right(test: TestCase, output: str) -> bool:
    """The layout is left aside, so that a prompt does not hide a mended board."""
    return read_output(test, output).answers == test.answers
