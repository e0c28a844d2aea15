"""What a check has to say. The CLI prints it and the page draws it."""

from typing import NamedTuple

from ..board import Board
from ..cells import Cell
from ..messages import Message, message
from .diagnose import Diagnosis
from .diff import diff, differing
from .mistakes import Mistake
from .observe import Observed, boards_of
from .program import Attempt, attempt
from .run import Run, Verdict
from .source_files import Source
from .suite import Suite, TestCase
from .whole_board import whole_board

MANY_CASES, MANY_BLOCKS = 4, 49
"""No mistake about the rules needs more than these to show."""


class Comparison(NamedTuple):
    """The first case that went wrong."""

    case: int
    """From 1."""
    right: Board
    theirs: Board | None
    differing: tuple[Cell, ...] = ()
    outline: tuple[Cell, ...] = ()
    """Where the program's block ended up."""


class Hints(NamedTuple):
    """Where to look. They follow the verdict."""

    lines: tuple[int, ...] = ()
    """Up to three, the likeliest first."""
    shared: tuple[Message, ...] = ()
    """What the failing inputs have in common."""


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
    mistakes: tuple[Mistake, ...] = ()
    shrunk: bool = False
    spoiled: bool = False
    """Whether the output has faults that the boards do not show."""

    @property
    def mistake(self) -> Mistake | None:
        return next(iter(self.mistakes), None)

    def located(self, source: Source) -> "Report":
        """With each line that it speaks of as `file:line`, if the program is several files."""
        findings, notes = (tuple(_located(each, source) for each in said) for said in (self.findings, self.notes))
        return self._replace(findings=findings, notes=notes)


def _located(said: Message, source: Source) -> Message:
    """A message whose key is `KEY.line` has a fellow, `KEY`, that says the same with no line."""
    line = said.args.get("line")
    name, number = source.place(line) if isinstance(line, int) and line > 0 else ("", 0)
    if not name:
        return said
    if said.key.endswith(".line"):
        return Message("check.in-file", {**said.args, "place": f"{name}:{number}", "cause": said.key[: -len(".line")]})
    return Message(said.key, {**said.args, "line": f"{name}:{number}"})


def passed(suite: Suite, tried: int, ignored: bool) -> Report:
    notes = [message("check.not-the-judge"), *suite.checks.notes_on_pass(ignored)]
    return Report("accepted", tried, (message("check.passed", count=tried),), tuple(notes))


def failed(
    failure: Attempt,
    tried: int,
    diagnosis: Diagnosis | None = None,
    observed: Observed | None = None,
    shrunk: bool = True,
) -> Report:
    """With no `diagnosis`, this one output is all that is known of the program."""
    (test, run, printed), index, boards = failure, failure.wrong_case, boards_of(failure)
    right, theirs, result = test.answers[index], printed.answers[index], test.results[index]
    observed = observed or Observed(whole_board(boards, boards) if boards else ())
    board = theirs if boards and isinstance(theirs, Board) else None
    comparison, findings = Comparison(index + 1, result.board, board), list(printed.flaws)
    if run.fault:
        findings = [message(f"check.{run.fault}{'.line' if run.line else ''}", line=run.line or 0)]
        findings += [run.advice] if run.advice else []
    elif theirs == right:
        findings.insert(0, message("check.printed.board-right" if board else "check.printed.answer-right"))
    elif board:
        remarks, outline, _ = diff(test, index, board, observed.draws_whole)
        comparison = comparison._replace(differing=tuple(differing(result.board, board)), outline=outline)
        # In a field that starts empty, a shift cannot be told from a floor or a column that is out of place.
        findings[:0] = observed.whole if observed.whole and test.format.one_block else (*remarks, *observed.whole)
    elif theirs:
        key = "check.seen.not-ended" if result.ended else "check.seen.ended"
        findings.insert(0, message(key, number=result.dropped + 1))
    elif run.advice:
        findings.append(run.advice)

    mistakes, more, evidence = diagnosis or Diagnosis()
    size = _size(failure, shrunk) if diagnosis else ()
    reading = test.checks.notes_on_failure(failure, diagnosis and diagnosis.mistakes)
    notes = (observed.other_problem,) if observed.other_problem else (*evidence, *reading)
    shown = None if size and not comparison.differing else comparison  # one board of a thousand would only mislead
    spoiled = bool(printed.flaws)
    return Report(failure.verdict, tried, (*findings, *more, *size), notes, test, run, shown, mistakes, shrunk, spoiled)


def _size(failure: Attempt, shrunk: bool) -> tuple[Message, ...]:
    """What matters about an input that is long even after shrinking."""
    cases = failure.test.cases
    blocks = sum(len(case.moves) for case in cases)
    what, count = ("cases", len(cases)) if len(cases) > MANY_CASES else ("blocks", blocks * (blocks > MANY_BLOCKS))
    if count and shrunk:
        return (message(f"check.size.{what}", count=count),)
    return (message(f"check.size.{what}.slow", count=count),) if count and failure.verdict == "time-limit" else ()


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
