"""Checking a program from the page. The page runs the inputs that it is given, and sends back what happened."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from ..board import Board
from ..cells import FILLED, Cell
from ..check import advice, checker, report, second_pass
from ..check.files import FileUse, file_use
from ..check.lint.returns import with_returns
from ..check.run import Asking, Fault, Limits, Run, Stage, Verdict
from ..check.source import is_c_family
from ..check.source_files import Language, Source
from ..check.suite import Suite, TestCase, suite
from ..draw.frames import Frame, Layout, Said, said
from ..messages import Args, Message, message
from ..problems.detect import read
from ..problems.format import Format
from . import state

__all__ = ["by_hand", "compare", "header", "not_built", "resume", "start", "to_build", "warm"]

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
    """Inputs to run. `total` is 0 where it is not known.

    `program` is a changed text of the program, to be prepared as for a verdict and run on them.
    """

    inputs: Sequence[str]
    stage: Stage
    done: int
    total: int
    limits: RunLimits
    files: NotRequired[RunFiles]
    program: NotRequired[str]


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
    """`spoiled` says whether the output has faults that the boards do not show.

    `explains` is set on a warning whose cause accounts for the failure, so that the verdict's mistakes are not shown.
    `no_hints` is set on a verdict for which no line is to blame.
    """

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
    explains: NotRequired[bool]
    no_hints: NotRequired[bool]


class CheckTurn(TypedDict):
    """The batch to run next or, when there is none, the report."""

    batch: RunBatch | None
    report: CheckReport | None


class Checking:
    def __init__(self, work: Asking[report.Report | None], files: FileUse | None, source: Source) -> None:
        self._work, self._files, self._source = work, files, source

    def turn(self, runs: Sequence[Run] | None) -> CheckTurn:
        try:
            inputs, stage, done, total, hurried, program = next(self._work) if runs is None else self._work.send(runs)
        except StopIteration as end:
            return {"batch": None, "report": end.value and _report(end.value)}
        limits = run_limits(Limits().hurried() if hurried else Limits(), self._files)
        batch = RunBatch(inputs=inputs, stage=stage, done=done, total=total, limits=limits)
        if self._files:
            batch["files"] = run_files(self._files)
        if program:
            batch["program"] = program
        return {"batch": batch, "report": None}

    def answered(self, run: ProgramRun) -> Run:
        return advice.explained(read_run(run, self._files), self._source)


def run_limits(limits: Limits, files: FileUse | None) -> RunLimits:
    seconds, megabytes, output = files.roomy(limits) if files else limits
    return RunLimits(seconds=seconds, megabytes=megabytes, output=output)


def run_files(files: FileUse) -> RunFiles:
    return RunFiles(input=files.names.input, output=files.names.output, arguments=files.arguments)


def read_run(run: ProgramRun, files: FileUse | None = None) -> Run:
    return files.answered(_run(run), run.get("written"), Limits()) if files else _run(run)


_last_verdict: dict[tuple[Suite, Source], report.Report] = {}
"""For the second pass to compare with."""


def warm(format: str) -> bool:
    """A moment's work towards the next check. Returns whether there is more."""
    return suite(format).prepare(40)


def start(
    handle: str,
    format: str,
    thorough: bool = False,
    warnings: bool = False,
    source: str = "",
    language: str = "",
    rebuilds: bool = False,
) -> CheckTurn:
    """With `warnings` it is the second pass, whose report is null if it finds nothing.

    `rebuilds` says that the caller can prepare a batch's `program`.
    """
    tests, program = suite(format, thorough), _source(source, language)
    work = _second_pass(tests, program, rebuilds) if warnings else _verdict(tests, program)
    checking = Checking(work, tests.format.files and file_use(tests.format.files, source), program)
    state.hold(handle, checking)
    return checking.turn(None)


def resume(handle: str, runs: list[ProgramRun]) -> CheckTurn:
    """`runs` are those of the batch's first inputs."""
    checking = state.held(handle, Checking)
    return checking.turn([checking.answered(run) for run in runs])


def header(source: str, format: str = "", language: str = "") -> CheckReport | None:
    """The report for C or C++ with no `main`, which no compiler need be fetched for.

    It has a `test` if the code may be for the problem's framework, so that its output can be pasted.
    """
    made = advice.without_main(_source(source, language), suite(format))
    return made and _report(made)


def to_build(source: str, language: str) -> str:
    """The text to give the compiler. See check/lint/returns.py."""
    return with_returns(_source(source, language)).text


def not_built(run: ProgramRun, source: str = "", format: str = "", language: str = "") -> CheckReport:
    return _report(advice.advised(report.not_built(_run(run)), _source(source, language), suite(format).format))


def by_hand(format: str) -> list[str]:
    """The few inputs to offer someone who runs the program and pastes its output."""
    return [test.text for test in suite(format).by_hand()]


def compare(format: str, text: str, output: str) -> CheckReport:
    problem = read(text, format)
    return _report(report.compared(TestCase(problem.format, problem.cases), output))


def _source(text: str, language: str) -> Source:
    """Where the page names no language that runs here, the text tells."""
    known: dict[str, Language] = {"python": "python", "c": "c", "cpp": "cpp"}
    return Source(known.get(language, "cpp" if is_c_family(text) else "python"), text)


def _verdict(tests: Suite, source: Source) -> Asking[report.Report]:
    _last_verdict.clear()
    made = _last_verdict[tests, source] = yield from checker.check(tests)
    return advice.advised(made, source, tests.format) if source.text else made


def _second_pass(tests: Suite, source: Source, rebuilds: bool) -> Asking[report.Report | None]:
    verdict = _last_verdict.get((tests, source))
    warning = yield from second_pass.find_warning(tests, verdict, source if rebuilds else None)
    if not warning and verdict and rebuilds:
        warning = yield from second_pass.find_unset(tests, verdict, source)
    return warning and advice.advised_warning(warning, source)


def _run(run: ProgramRun) -> Run:
    told, warning = (
        Message(words["key"], words.get("args", {})) if words else None
        for words in (run.get("advice"), run.get("warning"))
    )
    output, detail, printed = run.get("output", ""), run.get("detail", ""), run.get("printed", 0)
    return Run(output, run.get("fault"), run.get("line"), detail, told, warning, printed)


def _report(made: report.Report) -> CheckReport:
    test = made.test
    shown: CheckReport = {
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
    if second_pass.explains(made):
        shown["explains"] = True
    if advice.needs_no_hints(made):
        shown["no_hints"] = True
    return shown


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
