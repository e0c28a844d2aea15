"""Building and running the program of `blockfall check`: the verdict, the second pass and the hints."""

import argparse
import contextlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TypeVar

from ..check import advice
from ..check.checker import BUDGET, check, conduct
from ..check.files import file_use
from ..check.lint.c_code import code_of
from ..check.lint.unset import doubtful_variables
from ..check.local.build import Executable, MissingTool, NotBuilt, build, read_source
from ..check.local.native import guarded
from ..check.local.pool import CannotStart, Pool, pool
from ..check.local.reading import are_sources
from ..check.local.tools import in_own_files
from ..check.program import RUNAWAY, OutOfTime
from ..check.report import Hints, Report, not_built
from ..check.run import Asking, Batch, Run
from ..check.second_pass import explains, find_unset, find_warning, is_unset
from ..check.source_files import Source
from ..check.suite import suite
from ..replay.jobs import Done, Job
from .common import ProgressLine
from .programs import limits_of, orderly_end, refuse, suggested, tell

T = TypeVar("T")


class Checking:
    def __init__(self, options: argparse.Namespace) -> None:
        self._options, self._limits = options, limits_of(options)
        self._due = time.monotonic() + BUDGET * self._limits.seconds
        self._suite = suite(options.format, options.thorough)
        paths = [Path(word) for word in options.program]
        script = len(paths) > 1 and "--" in sys.argv and shutil.which(options.program[0])  # with its arguments
        self.source = read_source(paths) if are_sources(paths) and not script else None
        """None for a command."""

    def reports(self) -> Generator[Report, None, None]:
        """The verdict's, and then a warning's if the second pass finds one."""
        source, shown = self.source, Path(self._options.program[0]).name
        if source and (refusal := advice.without_main(source, self._suite)):
            yield refusal
            return
        with orderly_end(), tempfile.TemporaryDirectory(prefix="blockfall-", ignore_cleanup_errors=True) as folder:
            try:
                executable = self._executable(folder, shown)
            except NotBuilt as error:
                report = not_built(error.run)
                yield advice.advised(report, source, self._suite.format) if source else report
                return
            report, _ = self._conduct(check(self._suite), executable, folder)
            if not (source and executable.source):
                yield report
                return
            run = report.run._replace(detail=in_own_files(report.run.detail, executable.source, source, shown))
            yield advice.advised(report._replace(run=run), source, self._suite.format)
            if executable.project and (warning := self._second_pass(report, source, executable, folder)):
                yield advice.advised_warning(warning, source)

    def hints(self, report: Report, warning: Report | None) -> Hints | None:
        """For a program that ran and failed."""
        options, source = self._options, self.source
        if options.no_hints or not (source and can_replay(source, report) and report.test):
            return None
        if warning and explains(warning):  # a variable that is never set
            return Hints((warning.run.line,) if warning.run.line else ())
        from ..replay.hints import find_hints  # here, so that the verdict comes sooner
        from ..replay.local import runner

        try:
            with orderly_end(), ProgressLine(options.lang) as progress, runner(self._suite.format, options.jobs) as run:

                def run_job(job: Job) -> list[Done]:
                    if options.json and report.verdict in RUNAWAY and time.monotonic() > self._due:
                        raise OutOfTime  # the verdict is waiting
                    progress("cli-hints", 0, 0)
                    return run(job)

                return conduct(find_hints(source, self._suite, report.test), run_job)
        except OutOfTime:
            return Hints((report.run.line,) if report.run.line else ())
        except Exception as error:  # the verdict stands
            tell(options, "cli.no-hints", why=f"{type(error).__name__}: {error}")
            return None

    def _second_pass(self, verdict: Report, source: Source, executable: Executable, folder: str) -> Report | None:
        # Left out on request, or where JSON would wait on more endless runs; but not if a variable may be unset.
        arrays = not (self._options.no_bounds or (self._options.json and verdict.verdict in RUNAWAY))
        if not (arrays or doubtful_variables(code_of(source.text))):
            return None
        unfilled = not (executable.project and executable.project.flags)
        unset = find_unset(self._suite, verdict, source, every=unfilled)
        if unfilled and (warning := self._conduct(unset, executable, folder)[0]):  # or the guards would see its effects
            return warning
        for build_with_guards in guarded(executable):
            warning, crashed = self._conduct(find_warning(self._suite, verdict, source), build_with_guards, folder)
            if warning and (is_unset(warning) or not self._options.no_bounds):
                return warning
            # A crash that only this build has may be the guards' own, so then weaker ones are tried.
            if warning or not crashed or verdict.run.fault:
                break
        return None if unfilled else self._conduct(unset, executable, folder)[0]

    def _conduct(self, work: Asking[T], executable: Executable, folder: str) -> tuple[T, bool]:
        """What the work comes to, and whether any run had a fault."""
        options, crashed = self._options, False
        with ProgressLine(options.lang) as progress, contextlib.ExitStack() as opened:
            started: dict[str, Pool] = {}

            def run_batch(batch: Batch) -> list[Run]:
                nonlocal crashed
                stage = "unset" if batch.program else "bounds" if executable.guarded else f"check-{batch.stage}"
                progress(stage, batch.done, batch.total)
                if batch.program not in started:
                    opened.close()
                    started.clear()
                    try:
                        started[batch.program] = opened.enter_context(self._pool(executable, folder, batch.program))
                    except NotBuilt as error:
                        return [error.run]
                runs = started[batch.program].run(batch)
                crashed |= any(run.fault for run in runs)
                return [advice.explained(run, self.source) for run in runs] if self.source else runs

            try:
                return conduct(work, run_batch), crashed
            except CannotStart as error:
                raise refuse(options, "check.cli.cannot-start", name=options.program[0], why=str(error)) from None

    @contextlib.contextmanager
    def _pool(self, executable: Executable, folder: str, changed: str) -> Iterator[Pool]:
        """For the executable, or for a changed text of its program."""
        limits = self._limits
        if changed and self.source:
            own = Path(tempfile.mkdtemp(dir=folder))
            executable = build(self.source._replace(text=changed), own, limits, self._suite.format.files)
        elif executable.guarded:  # the guards take memory of their own
            limits = limits._replace(megabytes=2 * limits.megabytes)
        with pool(executable, folder, limits, self._options.jobs) as launchers:
            yield launchers

    def _executable(self, folder: str, shown: str) -> Executable:
        options, files = self._options, self._suite.format.files
        name, *arguments = options.program
        if self.source:
            try:
                return build(self.source, Path(folder), self._limits, files, shown)
            except MissingTool as error:
                raise refuse(options, "check.cli.no-tool", tool=str(error), command=suggested(options.format)) from None
        if found := shutil.which(name) or shutil.which(os.path.join(os.curdir, name)):
            return Executable([os.path.abspath(found), *arguments], files=files and file_use(files))
        if are_sources([Path(name)]):  # then it is a later word that is no source
            name = next(word for word in arguments if not are_sources([Path(word)]))
        key = "cli.not-runnable" if os.path.exists(name) else "check.cli.no-command"
        raise refuse(options, key, name=name, command=suggested(options.format))


def can_replay(source: Source | None, report: Report) -> bool:
    """Whether there is a failing run to look into."""
    failed = report.tried and report.verdict != "accepted" and not advice.needs_no_hints(report)
    return bool(source and source.language != "java" and failed)
