"""Gathering what bears on where a program's mistake is."""

from collections.abc import Sequence
from itertools import zip_longest

from ...check.program import Attempt
from ...check.source_files import Source
from ...check.suite import TestCase
from ...problems.format import Format
from ..jobs import Working
from .c_syntax import read_c
from .python_syntax import read_python
from .search import Mending, Search
from .syntax import Tree
from .trials import trials_of


def read_trees(source: Source) -> list[Tree]:
    """None for a program that cannot be read."""
    try:
        if source.language == "python":
            return [*map(read_python, source.files)]
        return read_c(source.files) if source.language in ("c", "cpp") else []
    except (SyntaxError, ValueError, RecursionError):
        return []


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
    try:
        trials = trials_of(source, trees, format)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return (yield from Search(trials, failing, passing).mendings())
