"""Where to look in a program that fails, and what its failing inputs share."""

import re

from ...check.report import Hints
from ...check.source_files import Source
from ...check.suite import Suite, TestCase
from ..jobs import Working
from .evidence import gather, read_trees
from .printing import printing_lines
from .ranking import ranked
from .roles import statements
from .survey import survey
from .traits import shared

__all__ = ["Hints", "find_hints"]

NO_CODE = re.compile(r"[\s{};]*(?:else\b[\s{:]*)?(?:$|//|/\*|#|import\b|from\b|using\b)")


def find_hints(source: Source, suite: Suite, failing: TestCase) -> Working[Hints]:
    """`failing` is the smallest input that the program gets wrong."""
    made = yield from survey(source, suite, failing)
    if not made or made[0].verdict == "accepted":  # it cannot be built, or does not fail every time
        return Hints()
    first, trees = made[0], read_trees(source)
    if first.output.answers == failing.answers:
        lines = printing_lines(source, statements(trees), first)
    else:
        lines = ranked((yield from gather(source, trees, made)), guess=suite.format.one_block)
    texts = source.lines
    code = [line for line in dict.fromkeys(lines) if 0 < line <= len(texts) and not NO_CODE.match(texts[line - 1])]
    return Hints(tuple(code[:3]), shared(made))
