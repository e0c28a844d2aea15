"""A replay: trace the program, find its board, and make steps of what it did."""

import contextlib
from typing import NamedTuple

from ..check.run import Limits
from ..check.source_files import Source
from ..check.suite import Suite, TestCase
from ..draw.frames import CaseSteps, case_steps
from ..errors import InputError
from ..problems.detect import read
from ..problems.problem import Problem
from ..timeline import Timeline
from .jobs import Job, Working, run_all


class Replay(NamedTuple):
    test: TestCase
    steps: CaseSteps
    output: str
    suspects: tuple[int, ...] = ()
    """The lines that the trace's rules point to, the likeliest first."""


def sample(suite: Suite) -> TestCase:
    """The problem's sample or, under settings that it does not fit, the first input to try by hand."""
    format = suite.format
    with contextlib.suppress(KeyError, InputError):
        return TestCase(format, read(format.examples()["sample"], format.spec).cases)
    return suite.by_hand()[0]


def replay(source: Source, test: TestCase, case: int = 1) -> Working[Replay]:
    (done,) = yield from run_all(Job(source, [test.text], Limits()))
    timeline = Timeline(test.cases[case - 1], test.format)
    steps = case_steps(Problem(test.format, test.cases), case, timeline, timeline)
    steps["program"] = {"lines": source.lines, "language": source.language, "found": False, "opens": 0, "notes": []}
    return Replay(test, steps, done.run.output)
