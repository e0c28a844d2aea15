"""What a check has to say. The CLI prints it and the page draws it."""

from typing import NamedTuple

from ..board import Board
from ..messages import Message, message
from ..picture import Cell
from ..settle import settle
from .evidence import PROOFS
from .exam import Exam, Trial
from .habits import Habit, simulate
from .mistakes import Mistake
from .program import Attempt, attempt
from .run import Run, Verdict
from .seen import differing, seen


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
    """How many of the exam's inputs were run, up to and including the first that failed."""
    findings: tuple[Message, ...] = ()
    """What happened."""
    notes: tuple[Message, ...] = ()
    """How far to trust it."""
    trial: Trial | None = None
    run: Run = Run()
    comparison: Comparison | None = None
    mistake: Mistake | None = None
    shrunk: bool = False
    spoiled: bool = False
    """Whether the output has faults that the boards do not show."""


def passed(exam: Exam, tried: int, ignored: bool) -> Report:
    notes = [message("check.not-the-judge")]
    if exam.format.lettered:
        notes.append(message("check.reading.ignored" if ignored else "check.reading.rows"))
    return Report("accepted", tried, (message("check.passed", count=tried),), tuple(notes))


def failed(failure: Attempt, tried: int, mistake: Mistake | None = None, shrunk: bool = True) -> Report:
    trial, run, printed = failure
    pairs = list(zip(trial.boards, printed.boards, strict=True))
    index = next((at for at, (right, theirs) in enumerate(pairs) if right != theirs), 0)
    right, theirs = pairs[index]
    comparison, findings = Comparison(index + 1, right, theirs), list(printed.flaws)
    if run.fault:
        findings = [message(f"check.{run.fault}{'.line' if run.line else ''}", line=run.line or 0)]
        findings += [run.advice] if run.advice else []
    elif theirs == right:
        findings.insert(0, message("check.printed.board-right"))
    elif theirs:
        remarks, outline = seen(trial.format, trial.cases[index], theirs)
        comparison = comparison._replace(differing=tuple(differing(right, theirs)), outline=outline)
        findings[:0] = remarks
    notes = [message("check.evidence", count=PROOFS)] if mistake else []
    notes += _readings(failure) if trial.format.lettered else []
    spoiled = bool(printed.flaws)
    return Report(failure.verdict, tried, (*findings,), (*notes,), trial, run, comparison, mistake, shrunk, spoiled)


def warned(found: Attempt, tried: int) -> Report:
    """An access outside an array. The run was stopped there, so it has no output to judge."""
    trial, run, _ = found
    place = message(f"cpp.outside{'.line' if run.line else ''}", line=run.line or 0)
    findings, shown = (place, run.warning) if run.warning else (place,), Comparison(1, trial.boards[0], None)
    return Report("accepted", tried, findings, (message("cpp.outside.why"),), trial, run, shown, shrunk=True)


def not_built(run: Run, trial: Trial | None = None) -> Report:
    """The program could not be compiled. `trial` is an input to try by hand."""
    finding = run.advice or message(f"check.compile-error{'.line' if run.line else ''}", line=run.line or 0)
    return Report(run.fault or "compile-error", 0, (finding,), (), trial, run)


def compared(trial: Trial, output: str) -> Report:
    """One output, pasted by hand. That is too little to name a mistake on."""
    made = attempt(trial, Run(output))
    if made.verdict != "accepted":
        return failed(made, 1, shrunk=False)
    notes = [message("check.one-input"), message("check.not-the-judge")]
    notes += [message("check.reading.ignored")] if made.printed.ignored else []
    return Report("accepted", 1, (message("check.pasted-right"),), tuple(notes), trial, made.run)


def _readings(failure: Attempt) -> list[Message]:
    """The parts of our reading of `nthu` that this failure depends on."""
    trial, run, printed = failure
    format, notes = trial.format, []
    if not run.fault and (printed.flaws or None in printed.boards):
        notes.append(message("check.reading.layout"))
    inside = [each.board for each in simulate(format, trial.cases, {Habit.STARTS_INSIDE})]
    if inside != trial.boards:
        notes.append(message("check.reading.entry"))
    for number, (board, moves) in enumerate(trial.cases, 1):
        result = settle(board, moves, format.rules)
        if result.ended and (len(moves) > result.dropped + 1 or number < len(trial.cases)):
            notes.append(message("check.reading.after-end"))
            break
    return notes
