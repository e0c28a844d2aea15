"""Where to look in a program that fails."""

from typing import NamedTuple

from ...check.source_files import Source
from ...check.suite import Suite, TestCase
from ...messages import Message
from ..jobs import Working
from ..replayer import replay


class Hints(NamedTuple):
    lines: tuple[int, ...] = ()
    """Up to three, the likeliest first."""
    shared: tuple[Message, ...] = ()
    """What the failing inputs have in common."""


def find_hints(source: Source, suite: Suite, failing: TestCase) -> Working[Hints]:
    """`failing` is the smallest input that the program gets wrong."""
    made = yield from replay(source, failing)
    return Hints(made.suspects[:3])
