"""What a check has to say. The CLI prints it and the page draws it."""

from typing import NamedTuple

from ..board import Board
from ..cells import Cell
from ..messages import Message, message
from ..settle import settle
from .diagnose import PROOFS
from .diff import diff, differing
from .mistakes import Mistake
from .program import Attempt, attempt
from .run import Run, Verdict
from .suite import Suite, TestCase
from .variants import Variant, simulate


class Comparison(NamedTuple):
    """The first case that went wrong."""

    case: int
    """From 1."""
    right: Board
    theirs: Board | None
    differing: tuple[Cell, ...] = ()
    outline: tuple[Cell, ...] = ()
    """Where the program's block ended up."""


class Report(NamedTuple):
    verdict: Verdict
    tried: int
    """How many of the suite's inputs were run, up to and including the first that failed."""
    findings: tuple[Message, ...] = ()
    """What happened."""
    notes: tuple[Message, ...] = ()
    """How far to trust it."""
    test: TestCase | None = None
    run: Run = Run()
    comparison: Comparison | None = None
    mistake: Mistake | None = None
    shrunk: bool = False
    spoiled: bool = False
    """Whether the output has faults that the boards do not show."""


def passed(suite: Suite, tried: int, ignored: bool) -> Report:
    notes = [message("check.not-the-judge")]
    if suite.format.lettered:
        notes.append(message("check.reading.ignored" if ignored else "check.reading.rows"))
    return Report("accepted", tried, (message("check.passed", count=tried),), tuple(notes))


def failed(failure: Attempt, tried: int, mistake: Mistake | None = None, shrunk: bool = True) -> Report:
    test, run, printed = failure
    pairs = list(zip(test.boards, printed.boards, strict=True))
    index = next((at for at, (right, theirs) in enumerate(pairs) if right != theirs), 0)
    right, theirs = pairs[index]
    comparison, findings = Comparison(index + 1, right, theirs), list(printed.flaws)
    if run.fault:
        findings = [message(f"check.{run.fault}{'.line' if run.line else ''}", line=run.line or 0)]
        findings += [run.advice] if run.advice else []
    elif theirs == right:
        findings.insert(0, message("check.printed.board-right"))
    elif theirs:
        remarks, outline = diff(test.format, test.cases[index], theirs)
        comparison = comparison._replace(differing=tuple(differing(right, theirs)), outline=outline)
        findings[:0] = remarks
    elif run.advice:
        findings.append(run.advice)
    notes = [message("check.evidence", count=PROOFS)] if mistake else []
    notes += _readings(failure) if test.format.lettered else []
    spoiled = bool(printed.flaws)
    return Report(failure.verdict, tried, (*findings,), (*notes,), test, run, comparison, mistake, shrunk, spoiled)


def warned(found: Attempt, tried: int) -> Report:
    """An access outside an array. The run was stopped there, so it has no output to judge."""
    test, run, _ = found
    place = message(f"cpp.outside{'.line' if run.line else ''}", line=run.line or 0)
    findings, shown = (place, run.warning) if run.warning else (place,), Comparison(1, test.boards[0], None)
    return Report("accepted", tried, findings, (message("cpp.outside.why"),), test, run, shown, shrunk=True)


def not_built(run: Run, test: TestCase | None = None) -> Report:
    """The program could not be compiled. `test` is an input to try by hand."""
    finding = run.advice or message(f"check.compile-error{'.line' if run.line else ''}", line=run.line or 0)
    return Report(run.fault or "compile-error", 0, (finding,), (), test, run)


def compared(test: TestCase, output: str) -> Report:
    """One output, pasted by hand. That is too little to name a mistake on."""
    made = attempt(test, Run(output))
    if made.verdict != "accepted":
        return failed(made, 1, shrunk=False)
    notes = [message("check.one-input"), message("check.not-the-judge")]
    notes += [message("check.reading.ignored")] if made.output.ignored else []
    return Report("accepted", 1, (message("check.pasted-right"),), tuple(notes), test, made.run)


def _readings(failure: Attempt) -> list[Message]:
    """The parts of our reading of `nthu` that this failure depends on."""
    test, run, printed = failure
    format, notes = test.format, []
    if not run.fault and (printed.flaws or None in printed.boards):
        notes.append(message("check.reading.layout"))
    inside = [each.board for each in simulate(format, test.cases, {Variant.STARTS_INSIDE})]
    if inside != test.boards:
        notes.append(message("check.reading.entry"))
    for number, (board, moves) in enumerate(test.cases, 1):
        result = settle(board, moves, format.rules)
        if result.ended and (len(moves) > result.dropped + 1 or number < len(test.cases)):
            notes.append(message("check.reading.after-end"))
            break
    return notes
