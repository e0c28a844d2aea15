"""Running a program, as it is, on a few hundred of the suite's inputs."""

from collections.abc import Iterator
from itertools import islice

from ...check.program import Attempt, attempt
from ...check.run import Limits
from ...check.source_files import Source
from ...check.suite import Suite, TestCase
from ..jobs import Job, Working

LIMITS = Limits(seconds=0.25)
USUAL_INPUTS, MOST_INPUTS, ENOUGH_FAILURES = 200, 640, 12
"""The survey goes on past the usual number only while failures are rare."""
MOST_TEXT, MOST_CUT_SHORT = 400_000, 10
MOST_CASES = 12


def survey(source: Source, suite: Suite, failing: TestCase) -> Working[list[Attempt]]:
    """The first attempt is at `failing`."""
    made: list[Attempt] = []
    coming, waiting = _inputs(suite, failing), [failing]
    while waiting:
        answers = yield Job(source, [test.text for test in waiting], LIMITS)
        if answers[0].run.fault == "compile-error":
            return []
        for test, done in zip(waiting, answers, strict=False):
            made.append(attempt(test, done.run))
            if _is_enough(made):
                return made
        waiting = waiting[len(answers) :]
        waiting += islice(coming, max(0, (4 if any(map(cut_short, made)) else 40) - len(waiting)))
    return made


def cut_short(made: Attempt) -> bool:
    """The survey's time limit is short, so this run might have come right."""
    return made.verdict == "time-limit"


def _is_enough(made: list[Attempt]) -> bool:
    if made[0].verdict == "accepted":
        return True
    failures = [each for each in made if each.verdict != "accepted"]
    if sum(each.verdict in ("time-limit", "output-limit", "memory-limit") for each in failures) >= MOST_CUT_SHORT:
        return True
    return len(made) >= (USUAL_INPUTS if len(failures) >= ENOUGH_FAILURES else MOST_INPUTS)


def _inputs(suite: Suite, failing: TestCase) -> Iterator[TestCase]:
    seen, room = {failing.text}, MOST_TEXT
    for index in range(len(suite)):
        test = suite[index]
        if test.text not in seen and len(test.cases) <= MOST_CASES:
            seen.add(test.text)
            yield test
            if (room := room - len(test.text)) < 0:
                return
