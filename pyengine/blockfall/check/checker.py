"""A check: search the exam for a failure, shrink it, and name its mistake."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from .evidence import name_mistake
from .exam import Exam, Trial
from .program import Attempt, Program
from .report import Report, failed, passed, warned
from .run import Asking, Batch, Run
from .shrink import shrinking

T = TypeVar("T")


def check(exam: Exam) -> Asking[Report]:
    program, ignored = Program(), False

    def fails(attempt: Attempt) -> bool:
        nonlocal ignored
        ignored |= attempt.printed.ignored
        return attempt.verdict != "accepted"

    found = yield from search(program, exam, fails)
    tried = program.tried
    if not found:
        return passed(exam, tried, ignored)

    kind = _kind(found)
    failure = yield from smallest(program, found, lambda attempt: _kind(attempt) == kind)
    named = None
    if failure.printed.boards != failure.trial.boards:
        program.begin("name", hurried=failure.verdict == "time-limit")
        named = yield from name_mistake(program, exam, failure)
    return failed(failure, tried, named)


def find_warning(exam: Exam) -> Asking[Report | None]:
    """A second pass, for a runner that sets `Run.warning`: the smallest input that draws the first warning."""
    program = Program()
    found = yield from search(program, exam, lambda attempt: bool(attempt.run.warning or attempt.run.fault))
    if not found or not found.run.warning:
        return None
    tried, line = program.tried, found.run.line
    least = yield from smallest(program, found, lambda each: bool(each.run.warning) and each.run.line == line)
    return warned(least, tried)


def search(program: Program, exam: Exam, wanted: Callable[[Attempt], bool]) -> Asking[Attempt | None]:
    program.begin("search", len(exam))
    return (yield from program.first(map(exam.__getitem__, range(len(exam))), wanted))


def smallest(program: Program, found: Attempt, holds: Callable[[Attempt], bool]) -> Asking[Attempt]:
    """Shrink an attempt's input for as long as `holds` is true of what the program does."""
    format, least, hurried = found.trial.format, found, found.verdict == "time-limit"
    program.begin("shrink", hurried=hurried)
    steps = shrinking(format, found.trial.cases)
    try:
        smaller = next(steps)
        while True:
            better = yield from program.first((Trial(format, cases) for cases in smaller), holds)
            least = better or least
            smaller = steps.send(better.trial.cases if better else None)
    except StopIteration:
        pass
    if hurried and least is not found:  # it may be merely slow
        least = yield from program.again(least.trial)
    return least if holds(least) else found


def _kind(attempt: Attempt) -> tuple[str, bool, bool]:
    """Shrinking must not slip from a wrong board to a crash, or to a slip of the layout."""
    return attempt.verdict, attempt.printed.boards == attempt.trial.boards, None in attempt.printed.boards


def conduct(work: Asking[T], run: Callable[[Batch], Sequence[Run]]) -> T:
    """See the work through with a runner that answers at once."""
    try:
        batch = next(work)
        while True:
            batch = work.send(run(batch))
    except StopIteration as end:
        result: T = end.value
        return result
