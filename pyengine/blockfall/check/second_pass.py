"""The second pass: after the verdict, other builds of a C or C++ program look for what the verdict cannot show.

Memory that the program has not set holds a pattern in the verdict's build, and 0 in the guarded one. A variable may
happen to work with both, so the doubtful ones are also tried with 1 in each byte: true, or a large number.
"""

from typing import TypeVar

from ..messages import Message, message
from .checker import search, smallest
from .lint.c_code import Code, Variable, code_of
from .lint.unset import doubtful_variables, unset_variables, with_filled
from .program import Attempt, Program, attempt
from .report import Comparison, Report
from .run import Asking, Run
from .source_files import Source
from .suite import Suite, TestCase

T = TypeVar("T")

MOST_TRIED = 4
"""Variables, when looking for the one to name. Each takes a compilation."""


def find_warning(suite: Suite, verdict: Report | None = None, source: Source | None = None) -> Asking[Report | None]:
    """For a guarded build: the first answer that is not the verdict's, or the smallest input that draws a warning.

    `source` is given only if the runner can build a batch's `program`.
    """
    program = Program()

    def differs(made: Attempt) -> bool:  # a fault may be the guards' own
        return not (made.run.warning or made.run.fault) and _differs(made, program.tried, verdict)

    if verdict and verdict.test and verdict.verdict != "accepted":
        again = yield from _attempt(verdict.test, verdict)
        if differs(again):
            return (yield from _unset(again, verdict, source, byte=0))
    hurried = bool(verdict and verdict.verdict == "time-limit")
    work = search(program, suite, lambda made: bool(made.run.warning or made.run.fault) or differs(made))
    found = yield from _changed(work, hurried=hurried)
    if found and verdict and differs(found):
        return (yield from _unset(found, verdict, source, byte=0))
    if not found or not found.run.warning:
        return None
    tried, line = program.tried, found.run.line
    least = yield from smallest(program, found, lambda each: bool(each.run.warning) and each.run.line == line)
    return warned(least, tried)


def find_unset(suite: Suite, verdict: Report, source: Source, every: bool = False) -> Asking[Report | None]:
    """Tries the doubtful variables with 1. Each batch has a `program`.

    Where the compiler fills nothing, `every` variable that is declared with no value is tried, and with 0 too.
    """
    code = code_of(source.text)
    if not (variables := unset_variables(code) if every else doubtful_variables(code)):
        return None
    for byte in (0, 1) if every else (1,):
        text, found = with_filled(code, variables, byte), None
        if verdict.verdict == "accepted":
            found = yield from _changed(search(Program(), suite, lambda made: made.verdict != "accepted"), text)
        elif verdict.test:
            found = yield from _changed(_attempt(verdict.test, verdict), text)
        if found and _differs(found, 0, verdict):
            return (yield from _unset(found, verdict, source, byte))
    return None


def explains(warning: Report | None) -> bool:
    """Whether uninitialised memory accounts for the verdict's failure, so that no mistake should be named."""
    return bool(warning and message("source.unset.explains") in warning.notes)


def with_warning(verdict: Report, warning: Report | None) -> Report:
    """The verdict's report, once the second pass is known."""
    if not explains(warning):
        return verdict
    return verdict._replace(mistakes=(), notes=tuple(each for each in verdict.notes if each.key != "check.evidence"))


def is_unset(warning: Report) -> bool:
    return message("source.unset.why") in warning.notes


def warned(found: Attempt, tried: int) -> Report:
    """An access outside an array. The run was stopped there, so it has no output to judge."""
    test, run, _ = found
    place = message(f"cpp.outside{'.line' if run.line else ''}", line=run.line or 0)
    findings, shown = (place, run.warning) if run.warning else (place,), Comparison(1, test.results[0].board, None)
    return Report("accepted", tried, findings, (message("cpp.outside.why"),), test, run, shown, shrunk=True)


def _differs(made: Attempt, number: int, verdict: Report | None) -> bool:
    """From what the verdict's build did, where that is known. `number` is the input's place in the suite."""
    if not verdict or made.verdict == "compile-error":
        return False
    if verdict.verdict == "accepted" or not verdict.test:
        return made.verdict != verdict.verdict
    if verdict.run.advice and verdict.run.advice.key.startswith("source.no-return"):  # not every build stops there
        return False
    if made.test.text == verdict.test.text:
        before = attempt(verdict.test, verdict.run)
        both_endless = made.runaway and before.runaway
        return not both_endless and (made.verdict, made.output.answers) != (before.verdict, before.output.answers)
    return 0 < number < verdict.tried and made.verdict != "accepted"


def _unset(found: Attempt, verdict: Report, source: Source | None, byte: int) -> Asking[Report]:
    """`found` is an answer that changed when unset memory held `byte`."""
    test, line = found.test, None
    failing = verdict.test is not None and verdict.test.text == test.text
    findings: list[Message] = [message("source.unset")]
    if source and (variable := (yield from _culprit(code := code_of(source.text), found, verdict, byte))):
        line = code.line(variable.start)
        key = "source.unset.array.line" if variable.dimensions else "source.unset.variable.line"
        findings = [message("source.unset.sure"), message(key, line=line, name=variable.name)]
    notes = [message("source.unset.explains")] if failing and found.verdict == "accepted" else []
    notes.append(message("source.unset.why"))
    run, shown = Run(line=line, warning=findings[0]), Comparison(1, test.results[0].board, None)
    return Report("accepted", verdict.tried, tuple(findings), tuple(notes), test, run, shown)


def _culprit(code: Code, found: Attempt, verdict: Report, byte: int) -> Asking[Variable | None]:
    """A variable whose filling alone changes the answer; if it can be, to just the answer that was `found`."""
    culprit = None
    for variable in unset_variables(code)[:MOST_TRIED]:
        made = yield from _changed(_attempt(found.test, verdict), with_filled(code, [variable], byte))
        if (made.verdict, made.output.answers) == (found.verdict, found.output.answers):
            return variable
        if not culprit and _differs(made, 1, verdict):
            culprit = variable
    return culprit


def _attempt(test: TestCase, verdict: Report) -> Asking[Attempt]:
    return _changed(Program().again(test), hurried=verdict.verdict == "time-limit")


def _changed(work: Asking[T], program: str = "", hurried: bool = False) -> Asking[T]:
    """The same work, for another text or in a hurry."""
    try:
        batch = next(work)
        while True:
            batch = work.send((yield batch._replace(program=program, hurried=hurried or batch.hurried)))
    except StopIteration as end:
        result: T = end.value
        return result
