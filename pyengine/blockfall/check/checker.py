"""A check: search the suite for a failure, shrink it, and name its mistake."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from .diagnose import name_mistake
from .program import Attempt, Program
from .report import Report, failed, passed
from .run import Asking, Batch, Run
from .shrink import shrinking
from .suite import Suite, TestCase

T = TypeVar("T")


def check(suite: Suite) -> Asking[Report]:
    program, ignored = Program(), False

    def fails(attempt: Attempt) -> bool:
        nonlocal ignored
        ignored |= attempt.output.ignored
        return attempt.verdict != "accepted"

    found = yield from search(program, suite, fails)
    tried = program.tried
    if not found:
        return passed(suite, tried, ignored)

    kind = _kind(found)
    failure = yield from smallest(program, found, lambda attempt: _kind(attempt) == kind)
    named = None
    if failure.output.answers != failure.test.answers:
        program.begin("name", hurried=failure.verdict == "time-limit")
        named = yield from name_mistake(program, suite, failure)
    return failed(failure, tried, [named] if named else [])


def search(program: Program, suite: Suite, wanted: Callable[[Attempt], bool]) -> Asking[Attempt | None]:
    program.begin("search", len(suite))
    return (yield from program.first(map(suite.__getitem__, range(len(suite))), wanted))


def smallest(program: Program, found: Attempt, holds: Callable[[Attempt], bool]) -> Asking[Attempt]:
    """Shrink an attempt's input for as long as `holds` is true of what the program does."""
    format, least, hurried = found.test.format, found, found.verdict == "time-limit"
    program.begin("shrink", hurried=hurried)
    steps = shrinking(format, found.test.cases)
    try:
        smaller = next(steps)
        while True:
            better = yield from program.first((TestCase(format, cases) for cases in smaller), holds)
            least = better or least
            smaller = steps.send(better.test.cases if better else None)
    except StopIteration:
        pass
    if hurried and least is not found:  # it may be merely slow
        least = yield from program.again(least.test)
    return least if holds(least) else found


def _kind(attempt: Attempt) -> tuple[str, bool, bool]:
    """Shrinking must not slip from a wrong board to a crash, or to a slip of the layout."""
    return attempt.verdict, attempt.output.answers == attempt.test.answers, None in attempt.output.answers


def conduct(work: Asking[T], run: Callable[[Batch], Sequence[Run]]) -> T:
    """See the work through with a runner that answers at once."""
    try:
        batch = next(work)
        while True:
            batch = work.send(run(batch))
    except StopIteration as end:
        result: T = end.value
        return result
