"""Which lines run on the failing inputs, and which on the passing ones."""

from collections.abc import Sequence

from ...check.source_files import Source
from ...check.suite import TestCase
from ..jobs import Working
from ..tracing import trace

EACH = 4
"""How many inputs of each sort are traced."""


def contrast(source: Source, failing: Sequence[TestCase], passing: Sequence[TestCase]) -> Working[dict[int, float]]:
    """For each line that ran, from 1 (on every failing input and no passing one) to -1 (the other way round)."""
    sorts: list[list[set[int]]] = []
    for tests in (failing[:EACH], passing[:EACH]) if passing else ():
        sorts.append([])
        for test in tests:
            (made,) = yield from trace(source, [test.text], files=test.format.files)
            sorts[-1].append({event.line for event in made.events})
    if not sorts or not all(map(all, sorts)):
        return {}

    def share(line: int, runs: list[set[int]]) -> float:
        return sum(line in each for each in runs) / len(runs)

    return {line: share(line, sorts[0]) - share(line, sorts[1]) for line in sorted(set().union(*sorts[0], *sorts[1]))}
