"""The second pass: after the verdict, a guarded build of the program looks for what the verdict cannot show."""

from ..messages import message
from .checker import search, smallest
from .program import Attempt, Program
from .report import Comparison, Report
from .run import Asking
from .suite import Suite


def find_warning(suite: Suite) -> Asking[Report | None]:
    """A second pass, for a runner that sets `Run.warning`: the smallest input that draws the first warning."""
    program = Program()
    found = yield from search(program, suite, lambda attempt: bool(attempt.run.warning or attempt.run.fault))
    if not found or not found.run.warning:
        return None
    tried, line = program.tried, found.run.line
    least = yield from smallest(program, found, lambda each: bool(each.run.warning) and each.run.line == line)
    return warned(least, tried)


def warned(found: Attempt, tried: int) -> Report:
    """An access outside an array. The run was stopped there, so it has no output to judge."""
    test, run, _ = found
    place = message(f"cpp.outside{'.line' if run.line else ''}", line=run.line or 0)
    findings, shown = (place, run.warning) if run.warning else (place,), Comparison(1, test.results[0].board, None)
    return Report("accepted", tried, findings, (message("cpp.outside.why"),), test, run, shown, shrunk=True)
