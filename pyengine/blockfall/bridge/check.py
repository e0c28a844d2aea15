"""Checking a program from the page. The page runs the inputs that it is given, and sends back what happened."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from ..board import Board
from ..cells import FILLED, Cell
from ..check import checker, report, second_pass
from ..check.files import FileUse, file_use
from ..check.run import Asking, Fault, Limits, Run, Stage, Verdict
from ..check.source import is_c_family, lacks_main
from ..check.suite import TestCase, suite
from ..draw.frames import Frame, Layout, Said, said
from ..messages import Args, Message, message
from ..problems.detect import read
from ..problems.format import Format
from . import state

__all__ = ["by_hand", "compare", "header", "not_built", "resume", "start", "warm"]

MOST_SPOKEN = 24
"""How many cells a screen reader is told of."""


class RunnerMessage(TypedDict):
    key: str
    args: NotRequired[Args]


class ProgramRun(TypedDict, total=False):
    """What a program did with one input. The fields are those of `Run` in check/run.py.

    `written` is what the output file holds, if the problem has one and the program made it.
    """

    output: str
    fault: Fault
    line: int
    detail: str
    advice: RunnerMessage
    warning: RunnerMessage
    printed: int
    written: str


class RunLimits(TypedDict):
    """For one run. `output` is in bytes."""

    seconds: float
    megabytes: int
    output: int


class RunFiles(TypedDict):
    """The names of the files that a program may use in place of its standard streams, and its command line."""

    input: str
    output: str
    arguments: Sequence[str]


class RunBatch(TypedDict):
    """Inputs to run. `total` is 0 where it is not known."""

    inputs: Sequence[str]
    stage: Stage
    done: int
    total: int
    limits: RunLimits
    files: NotRequired[RunFiles]


class FoundMistake(TypedDict):
    name: str
    title: Said
    why: Said


class FailingTest(TypedDict):
    format: str
    cases: int
    input: str
    expected: str


class DrawnBoard(TypedDict):
    """`labels` are the cells that hold something other than a block. The frame's message describes the board."""

    frame: Frame
    labels: Sequence[tuple[Cell, str]]


class BoardDiff(TypedDict):
    """The first case that went wrong. `outline` is where the program's block ended up."""

    case: int
    layout: Layout
    right: DrawnBoard
    theirs: DrawnBoard | None
    differing: Sequence[Cell]
    outline: Sequence[Cell]


class CheckReport(TypedDict):
    """`spoiled` says whether the output has faults that the boards do not show."""

    verdict: Verdict
    findings: list[Said]
    notes: list[Said]
    mistakes: list[FoundMistake]
    shrunk: bool
    spoiled: bool
    line: int | None
    detail: str
    got: str
    test: FailingTest | None
    diff: BoardDiff | None


class CheckTurn(TypedDict):
    """The batch to run next or, when there is none, the report."""

    batch: RunBatch | None
    report: CheckReport | None


class Checking:
    def __init__(self, work: Asking[report.Report | None], files: FileUse | None) -> None:
        self._work, self._files = work, files

    def turn(self, runs: Sequence[Run] | None) -> CheckTurn:
        try:
            inputs, stage, done, total, hurried, _ = next(self._work) if runs is None else self._work.send(runs)
        except StopIteration as end:
            return {"batch": None, "report": end.value and _report(end.value)}
        usual = Limits().hurried() if hurried else Limits()
        seconds, megabytes, output = self._files.roomy(usual) if self._files else usual
        limits = RunLimits(seconds=seconds, megabytes=megabytes, output=output)
        batch = RunBatch(inputs=inputs, stage=stage, done=done, total=total, limits=limits)
        if self._files:
            names = self._files.names
            batch["files"] = {"input": names.input, "output": names.output, "arguments": self._files.arguments}
        return {"batch": batch, "report": None}

    def answered(self, run: ProgramRun) -> Run:
        return self._files.answered(_run(run), run.get("written"), Limits()) if self._files else _run(run)


def warm(format: str) -> bool:
    """A moment's work towards the next check. Returns whether there is more."""
    return suite(format).prepare(40)


def start(handle: str, format: str, thorough: bool = False, warnings: bool = False, source: str = "") -> CheckTurn:
    """With `warnings` it is the second pass, whose report is null if no run had a warning."""
    tests = suite(format, thorough)
    files = tests.format.files and file_use(tests.format.files, source)
    checking = Checking((second_pass.find_warning if warnings else checker.check)(tests), files)
    state.hold(handle, checking)
    return checking.turn(None)


def resume(handle: str, runs: list[ProgramRun]) -> CheckTurn:
    """`runs` are those of the batch's first inputs."""
    checking = state.held(handle, Checking)
    return checking.turn([checking.answered(run) for run in runs])


def header(source: str) -> CheckReport | None:
    """The report for C or C++ with no `main`, which no compiler need be fetched for."""
    advice = lacks_main(source) if is_c_family(source) else None
    return _report(report.not_built(Run(advice=advice))) if advice else None


def not_built(run: ProgramRun) -> CheckReport:
    return _report(report.not_built(_run(run)))


def by_hand(format: str) -> list[str]:
    """The few inputs to offer someone who runs the program and pastes its output."""
    return [test.text for test in suite(format).by_hand()]


def compare(format: str, text: str, output: str) -> CheckReport:
    problem = read(text, format)
    return _report(report.compared(TestCase(problem.format, problem.cases), output))


def _run(run: ProgramRun) -> Run:
    advice, warning = (
        Message(words["key"], words.get("args", {})) if words else None
        for words in (run.get("advice"), run.get("warning"))
    )
    output, detail, printed = run.get("output", ""), run.get("detail", ""), run.get("printed", 0)
    return Run(output, run.get("fault"), run.get("line"), detail, advice, warning, printed)


def _report(made: report.Report) -> CheckReport:
    test = made.test
    return {
        "verdict": made.verdict,
        "findings": [said(each) for each in made.findings],
        "notes": [said(each) for each in made.notes],
        "mistakes": [
            FoundMistake(name=each.name, title=said(each.title), why=said(each.explanation)) for each in made.mistakes
        ],
        "shrunk": made.shrunk,
        "spoiled": made.spoiled,
        "line": made.run.line,
        "detail": made.run.detail,
        "got": made.run.output,
        "test": FailingTest(format=test.format.spec, cases=len(test.cases), input=test.text, expected=test.expected)
        if test
        else None,
        "diff": _diff(test, made.comparison) if test and made.comparison else None,
    }


def _diff(test: TestCase, comparison: report.Comparison) -> BoardDiff:
    case, right, theirs, differing, outline = comparison
    format, result = test.format, test.results[case - 1]
    # Where a case is one block, the cells that the input did not have stand out as that block, unless rows have moved.
    before = test.cases[case - 1].board if format.one_block and not result.rows else None
    return {
        "case": case,
        "layout": {
            "height": right.height,
            "width": right.width,
            "origin": format.origin,
            "lettered": format.lettered,
            "boxed": False,
            "sky": 0,
            "cellar": 0,
        },
        "right": _drawn(test, before, right, differing),
        "theirs": _drawn(test, before, theirs, differing) if theirs else None,
        "differing": differing,
        "outline": outline,
    }


def _drawn(test: TestCase, before: Board | None, board: Board, differing: Sequence[Cell]) -> DrawnBoard:
    format, mark = test.format, test.checks.mark
    plain = () if format.lettered else board.cells
    return {
        "frame": {
            "kind": "lock",
            "board": board.rows,
            "piece": (),
            "blue": (),
            "orange": (),
            "hits": (),
            "placed": [cell for cell in plain if before and not before.filled(*cell)],
            "full": (),
            "letter": FILLED,
            "box": None,
            "number": 1,
            "message": said(_description(format, board, differing)),
            "table": (),
            "lit": (),
            "upcoming": (),
        },
        "labels": [((r, c), board.rows[r][c]) for r, c in plain if board.rows[r][c] != mark],
    }


def _description(format: Format, board: Board, differing: Sequence[Cell]) -> Message:
    def spoken(filled: bool) -> str:
        cells = [
            f"({r + format.origin}, {c + format.origin})" + f" {board.rows[r][c]}" * (filled and format.lettered)
            for r, c in differing or board.cells
            if board.filled(r, c) == filled
        ]
        return ", ".join(cells[:MOST_SPOKEN]) + "…" * (len(cells) > MOST_SPOKEN) or "\N{EN DASH}"

    if differing:
        return message("check.board-differs", filled=spoken(True), empty=spoken(False))
    return message("check.board-filled", filled=spoken(True))
