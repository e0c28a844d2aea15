"""What a figure carries: its input, and as many steps as can sensibly be stored, so that readers need no Python."""

from typing import NamedTuple

from ..problem import Problem
from ..reel import stored
from ..timeline import Timeline

STORED_BYTES = 6_000_000
"""Of JSON, before compression: about 15,000 steps on a small board, and a second's work."""
LONGEST_TEXT = 100_000
"""Characters. Of a longer input, a figure carries just the case shown."""


class Cargo(NamedTuple):
    text: str
    case: int
    """The case shown, as numbered in `text`."""
    steps: str | None = None
    """The element's attribute; none if the case shown has too many."""
    complete: bool = False
    """Whether `steps` holds every case of `text`."""
    cut: bool = False
    """Whether other cases were left out of `text`."""


def pack(text: str, problem: Problem, case: int, *, python: bool, whole: bool = False) -> Cargo:
    """`python` says whether the reader's page can load it, for cases that are not stored. `whole` keeps any text."""
    fitting, room = [], STORED_BYTES
    for number in (case, *(other for other in range(1, len(problem.cases) + 1) if other != case)):
        room -= _weight(Timeline(problem.case(number), problem.format))
        if room < 0:
            break
        fitting.append(number)
    complete = len(fitting) == len(problem.cases)
    if len(problem.cases) > 1 and not whole and (len(text) > LONGEST_TEXT or not (complete or python)):
        alone = [problem.case(case)]
        return pack(problem.format.write_input(alone), Problem(problem.format, alone), 1, python=python)._replace(
            cut=True
        )
    if not fitting:
        return Cargo(text, case)
    return Cargo(text, case, stored(text, problem, case, fitting[1:] if complete else ()), complete)


def _weight(timeline: Timeline) -> int:
    """About how long its reel is: the board is written again whenever it changes."""
    board = timeline.case.board
    return 380 * len(timeline) + (len(timeline.starts) + 1) * board.height * (board.width + 3)
