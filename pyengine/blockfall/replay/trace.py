"""What one run of a program did, in terms that are the same for every language."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ..check.run import Run

MOST_EVENTS = 60_000
"""A trace is cut after so many."""


class Event(NamedTuple):
    """`line` is from 1, in the program's joined text. What a library does counts for the line that called it.

    A `line` event marks the start of a line, or of another round of a loop within one line.
    """

    kind: Literal["line", "read", "write"]
    line: int
    place: int = 0
    """An address. It is the same in every run that has made the same allocations so far."""
    value: int | None = None
    """What was read or written; a character is its code. None where the access failed, or it is not a number."""
    site: int = 0
    """Which instruction or expression made the access."""


class Change(NamedTuple):
    """How the variables that are in sight have changed, once `at` events have happened. None takes one out of sight."""

    at: int
    variables: Mapping[str, str | None]


class Trace(NamedTuple):
    run: Run
    """How the traced run ended, and what it printed."""
    events: Sequence[Event] = ()
    changes: Sequence[Change] = ()
    """In order."""
    cut: bool = False
    """Whether the program went on after the last event. Then `run` says nothing."""
