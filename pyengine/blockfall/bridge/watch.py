"""Reading an input, and fetching its steps a stretch at a time."""

from base64 import b64decode

from ..formats import encoding, read
from ..problem import Problem
from ..reel import Json, reel
from ..timeline import Timeline
from . import state

__all__ = ["case_input", "decode", "open", "output", "stretch"]

STRETCH = 64


class Opened:
    """A problem, and the timeline of the case last asked for."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._timeline: tuple[int, Timeline] | None = None

    def timeline(self, case: int) -> Timeline:
        if not self._timeline or self._timeline[0] != case:
            self._timeline = case, Timeline(self.problem.case(case), self.problem.format)
        return self._timeline[1]


def decode(data: str) -> str:
    """The text of a file, given in Base64."""
    return encoding.decode(b64decode(data))


def open(handle: str, text: str, case: int, step: int, format: str | None = None) -> Json:
    """Read an input and hold it. Returns its first `stretch`, which saves a round trip."""
    state.hold(handle, Opened(read(text, format, state.progress)))
    return stretch(handle, case, step)


def stretch(handle: str, case: int, step: int) -> Json:
    """A case's reel, with the stretch of frames that holds `step`, or the last stretch."""
    opened = state.held(handle, Opened)
    timeline = opened.timeline(case)
    start = min(step, len(timeline) - 1) // STRETCH * STRETCH
    return reel(opened.problem, case, timeline, timeline[start : start + STRETCH], start)


def output(handle: str) -> str:
    """The judge's output for all the cases."""
    return "".join(state.held(handle, Opened).problem.outputs(state.progress))


def case_input(handle: str, case: int) -> str:
    """One case as an input of its own."""
    problem = state.held(handle, Opened).problem
    return problem.format.write_input([problem.case(case)])
