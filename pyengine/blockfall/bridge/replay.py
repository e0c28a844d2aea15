"""Replaying a program, and finding where to look in it. The page does the jobs that it is given."""

from base64 import b64decode
from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from ..check.files import FileUse, file_use
from ..check.lint.returns import with_returns
from ..check.source_files import Source
from ..check.suite import TestCase, suite
from ..draw.frames import Said, packed, said
from ..problems.detect import read
from ..replay.hints import Hints, find_hints
from ..replay.jobs import Done, Working
from ..replay.replayer import Replay, replay, sample
from . import state
from .check import ProgramRun, RunFiles, RunLimits, read_run, run_files, run_limits

__all__ = ["hints", "resume", "start"]

ProgramLanguage = Literal["python", "c", "cpp"]


class ReplayJob(TypedDict):
    """See `Job` in replay/jobs.py."""

    source: str
    traced: bool
    inputs: Sequence[str]
    limits: RunLimits
    files: NotRequired[RunFiles]


class JobRun(ProgramRun, total=False):
    """See `Done` in replay/jobs.py. Bytes are in Base64."""

    records: str
    symbols: str


class MadeReplay(TypedDict):
    """What the element takes: an input, its format, its `steps` attribute, and the step to open at."""

    input: str
    format: str
    steps: str
    opens: int


class FoundHints(TypedDict):
    """`lines` are up to three, the likeliest first. `shared` says what the failing inputs have in common."""

    lines: Sequence[int]
    shared: list[Said]


class ReplayTurn(TypedDict):
    """The job to do next or, when there is none, what was asked for."""

    job: ReplayJob | None
    replay: NotRequired[MadeReplay]
    hints: NotRequired[FoundHints]


class Replaying:
    def __init__(self, work: Working[Replay] | Working[Hints], files: FileUse | None) -> None:
        self._work, self._files = work, files

    def turn(self, runs: Sequence[JobRun] | None) -> ReplayTurn:
        try:
            work = next(self._work) if runs is None else self._work.send([self._done(run) for run in runs])
        except StopIteration as end:
            return _ending(end.value)
        source, inputs, given, traced = work
        limits = run_limits(given, self._files)
        job = ReplayJob(source=with_returns(source).text, traced=traced, inputs=inputs, limits=limits)
        if self._files:
            job["files"] = run_files(self._files)
        return {"job": job}

    def _done(self, given: JobRun) -> Done:
        run = read_run(given, self._files)
        return Done(run, b64decode(given.get("records", "")), b64decode(given.get("symbols", "")))


def start(
    handle: str,
    format: str,
    language: ProgramLanguage,
    source: str,
    text: str | None,
    checked: ProgramRun | None = None,
) -> ReplayTurn:
    """`text` is the input; with None it is the problem's sample. `checked` is its run in the check, if it had one."""
    test = _test(format, text)
    work = replay(Source(language, source), test, None if checked is None else read_run(checked))
    return _begin(handle, work, test, source)


def hints(handle: str, format: str, language: ProgramLanguage, source: str, text: str) -> ReplayTurn:
    """`text` is the smallest failing input."""
    test = _test(format, text)
    return _begin(handle, find_hints(Source(language, source), suite(format), test), test, source)


def resume(handle: str, runs: list[JobRun]) -> ReplayTurn:
    """`runs` are those of the job's first inputs, or one whose fault is `compile-error`."""
    return state.held(handle, Replaying).turn(runs)


def _test(format: str, text: str | None) -> TestCase:
    if text is None:
        return sample(suite(format))
    problem = read(text, format)
    return TestCase(problem.format, problem.cases)


def _begin(handle: str, work: Working[Replay] | Working[Hints], test: TestCase, source: str) -> ReplayTurn:
    replaying = Replaying(work, test.format.files and file_use(test.format.files, source))
    state.hold(handle, replaying)
    return replaying.turn(None)


def _ending(made: Replay | Hints) -> ReplayTurn:
    if isinstance(made, Hints):
        return {"job": None, "hints": {"lines": made.lines, "shared": [said(each) for each in made.shared]}}
    text, steps = made.test.text, made.steps
    shown = MadeReplay(input=text, format=steps["format"], steps=packed(text, steps), opens=steps["program"]["opens"])
    return {"job": None, "replay": shown}
