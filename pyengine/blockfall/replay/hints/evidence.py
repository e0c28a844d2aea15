"""Gathering what bears on where a program's mistake is."""

import contextlib
from collections.abc import Sequence
from itertools import zip_longest

from ...check.program import Attempt
from ...check.source_files import Source
from ...check.suite import TestCase
from ...errors import InputError
from ...problems.format import Format
from ..jobs import Working
from ..replayer import replay
from ..rules import search_lines
from .c_syntax import read_c
from .coverage import contrast
from .python_syntax import read_python
from .ranking import Evidence
from .roles import statements
from .search import Mending, Search
from .syntax import Tree
from .trials import trials_of


def read_trees(source: Source) -> list[Tree]:
    """Empty for a program that cannot be read."""
    try:
        if source.language == "python":
            return [*map(read_python, source.files)]
        return read_c(source.files) if source.language in ("c", "cpp") else []
    except (SyntaxError, ValueError, RecursionError):
        return []


def gather(source: Source, trees: Sequence[Tree], made: Sequence[Attempt]) -> Working[Evidence]:
    """`made` is the survey."""
    first, (failing, passing) = made[0], telling(made)
    mendings = yield from try_edits(source, trees, first.test.format, failing, passing)
    # The line at which a run is stopped from outside is a matter of chance.
    evidence = Evidence(statements(trees), mendings, first.run.line if first.verdict == "runtime-error" else None)
    if any(each.complete for each in mendings):  # traces would add little, and cost a compilation
        return evidence
    if first.test.format.one_block:
        with contextlib.suppress(InputError):
            replayed = yield from replay(source, first.test)
            if drop := replayed.drop:
                fact = replayed.fact
                evidence = evidence._replace(
                    rules=replayed.suspects,
                    searching=search_lines(drop, fact),
                    sideways=bool(fact and fact.kind in ("left", "right")),
                )
    return evidence._replace(contrast=(yield from contrast(source, failing, passing)))


def telling(made: Sequence[Attempt]) -> tuple[list[TestCase], list[TestCase]]:
    """The inputs whose boards come out wrong, and those whose boards come out right. The shorter come first."""
    least = max(2 * len(made[0].test.text), 400)
    ordered = sorted(made, key=lambda each: len(each.test.text) // least)
    wrong = [each.test for each in ordered if each.output.answers != each.test.answers]
    right = [each.test for each in ordered if each.output.answers == each.test.answers]
    return wrong[:1] + _mixed(wrong[1:]), _mixed(right)


def _mixed(tests: list[TestCase]) -> list[TestCase]:
    """The suite opens with plain inputs, and crowded ones follow. Take from both in turn."""
    return [test for pair in zip_longest(tests[6:12], tests[:6]) for test in pair if test] + tests[12:]


def try_edits(
    source: Source, trees: Sequence[Tree], format: Format, failing: Sequence[TestCase], passing: Sequence[TestCase]
) -> Working[list[Mending]]:
    if not trees:
        return []
    try:
        trials = trials_of(source, trees, format)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return (yield from Search(trials, failing, passing).mendings())
