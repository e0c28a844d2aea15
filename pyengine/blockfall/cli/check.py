"""`blockfall check`: run a program on many inputs, and show the smallest one that it gets wrong."""

import argparse
import contextlib
import math
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TextIO, TypeVar

from ..check.checker import check, conduct
from ..check.files import file_use
from ..check.local.build import BUILDERS, Executable, MissingTool, NotBuilt, build, guarded
from ..check.local.pool import CannotStart, pool
from ..check.report import Report, compared, not_built
from ..check.run import Asking, Batch, Limits, Run
from ..check.second_pass import find_warning
from ..check.suite import TestCase, checkable, suite
from ..messages import Message, language, message
from ..problems import FORMATS, format_named
from ..problems.detect import read
from ..problems.format import Files, Format
from ..problems.sentence import rules_sentence
from ..system import terminal
from ..system.files import write_file
from ..text import limits as text_limits
from ..text.encoding import decode, decode_anything
from .check_report import as_json, as_text, warning_as_text
from .common import ProgressLine, UsageError

T = TypeVar("T")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] (PROGRAM | -- COMMAND... | --compare INPUT OUTPUT)"
    parser.epilog = "The program runs with your own rights, so check only programs that you trust."
    add, usual = parser.add_argument, Limits()
    add("program", metavar="PROGRAM", nargs="*", help="a .py, .c, .cpp or .java file; or, after --, any command")
    default, *others = checkable()
    problems = ", ".join([f"{default} (the default)", *others])
    add("--format", help=f"the problem: {problems}; it may carry settings, as in ccf:height=12,width=8,clears=yes")
    add("--thorough", action="store_true", help="try many more inputs: about 20,000 for ccf or nthu")
    add("--json", action="store_true", help="print the result as JSON")
    add("--save-input", metavar="FILE", type=Path, help="save the failing input")
    add("--save-page", metavar="FILE", type=Path, help="save an HTML file that steps through the failing input")
    add("--compare", metavar=("INPUT", "OUTPUT"), nargs=2, type=Path, help="run nothing: judge a saved output")
    add("--no-bounds", action="store_true", help="C and C++: don't go on to look for accesses outside arrays")
    add("--time-limit", metavar="S", type=_positive(float), default=usual.seconds, help="seconds a run (default: 2)")
    add("--memory-limit", metavar="MB", type=_positive(int), default=usual.megabytes, help="default: 256")
    add("--jobs", metavar="N", type=_positive(int), help="runs at once (default: one a core)")


def run(options: argparse.Namespace) -> int:
    if bool(options.program) == bool(options.compare):
        raise _refuse(options, "check.cli.what")
    _check_targets(options)
    saved = _read_saved(options) if options.compare else None
    format = saved[0].format if saved else suite(options.format).format
    with contextlib.closing(_reports(options, saved)) as reports:
        report = next(reports)
        report = report._replace(notes=(*_reminders(format, report, options), *report.notes))
        warning = next(reports, None) if options.json else None
        colour = _colour(sys.stdout)
        lang = options.lang
        text = as_json(report, warning, format, lang) if options.json else as_text(report, lang, colour)
        try:
            terminal.write(sys.stdout, [text, "\n"])
        finally:
            _save(report, options)
        if not options.json and (warning := next(reports, None)):
            terminal.write(sys.stderr, ["\n", warning_as_text(warning, options.lang, _colour(sys.stderr)), "\n"])
    if warning and report.verdict == "accepted":
        _save(warning, options)
    return int(report.verdict != "accepted")


def _check_targets(options: argparse.Namespace) -> None:
    """Refuse, before the long part, to save where it cannot work or would do harm."""
    targets = [path for path in (options.save_input, options.save_page) if path]
    given = [*map(Path, options.program), *(options.compare or ())]
    for path in targets:
        if not path.parent.is_dir() or path.is_dir():
            raise _refuse(options, "check.cli.cannot-save", path=str(path))
        if path.is_file() and any(os.path.exists(each) and path.samefile(each) for each in given):
            raise _refuse(options, "check.cli.would-overwrite", path=str(path))
    files = [os.path.realpath(path) for path in targets if path.is_file() or not path.exists()]
    if len(set(files)) < len(files):
        raise _refuse(options, "cli.saved-twice", path=str(targets[0]))


def _reminders(format: Format, report: Report, options: argparse.Namespace) -> Iterator[Message]:
    """Of the rules, if settings have changed them; and of --format, if the program seems meant for another problem."""
    if format != format.original:
        yield message("check.cli.rules", format=format.spec, rules=rules_sentence(format).say(options.lang))
    if report.verdict != "accepted" and not options.format and (path := _source_file(options)):
        with open(path, "rb") as file:
            source = decode_anything(file.read(text_limits.TEXT))
        for other in FORMATS.values():
            if other != format and other.files and other.files.input in source:
                yield message("check.cli.other-format", name=other.files.input, format=other.name)


def _reports(options: argparse.Namespace, saved: tuple[TestCase, str] | None) -> Generator[Report, None, None]:
    """The verdict's, and then a warning's if the second pass finds one."""
    if saved:
        yield compared(*saved)
        return
    inputs, limits = suite(options.format, options.thorough), Limits(options.time_limit, options.memory_limit)
    with _orderly_end(), tempfile.TemporaryDirectory(prefix="blockfall-", ignore_cleanup_errors=True) as folder:
        try:
            executable = _executable(options, Path(folder), limits, inputs.format.files)
        except NotBuilt as error:
            header = error.run.advice == message("check.no-main")
            yield not_built(error.run, inputs.by_hand()[0] if header else None)
            return
        except MissingTool as error:
            raise _refuse(options, "check.cli.no-tool", tool=str(error), command=_command(options.format)) from None
        report, _ = _conduct(check(inputs), executable, folder, limits, options)
        yield report

        roomier = limits._replace(megabytes=2 * limits.megabytes)  # the guards take memory of their own
        for build_with_guards in () if options.no_bounds else guarded(executable):
            warning, crashed = _conduct(find_warning(inputs), build_with_guards, folder, roomier, options)
            if warning:
                yield warning
            # A crash that only this build has may be the guards' own, so then weaker ones are tried.
            if warning or not crashed or report.run.fault:
                return


def _conduct(
    work: Asking[T], executable: Executable, folder: str, limits: Limits, options: argparse.Namespace
) -> tuple[T, bool]:
    """What the work comes to, and whether any run had a fault."""
    crashed = False
    with ProgressLine(options.lang) as progress, pool(executable, folder, limits, options.jobs) as launchers:

        def run_batch(batch: Batch) -> list[Run]:
            nonlocal crashed
            progress("bounds" if executable.guarded else f"check-{batch.stage}", batch.done, batch.total)
            runs = launchers.run(batch)
            crashed |= any(run.fault for run in runs)
            return runs

        try:
            return conduct(work, run_batch), crashed
        except CannotStart as error:
            raise _refuse(options, "check.cli.cannot-start", name=options.program[0], why=str(error)) from None


def _source_file(options: argparse.Namespace) -> Path | None:
    paths = [Path(word) for word in options.program]
    return paths[0] if len(paths) == 1 and paths[0].suffix.lower() in BUILDERS else None


def _executable(options: argparse.Namespace, folder: Path, limits: Limits, files: Files | None) -> Executable:
    name, *arguments = options.program
    if path := _source_file(options):
        return build(path, folder, limits, files)
    if found := shutil.which(name) or shutil.which(os.path.join(os.curdir, name)):
        return Executable([os.path.abspath(found), *arguments], files=files and file_use(files))
    key = "check.cli.not-runnable" if os.path.exists(name) else "check.cli.no-command"
    raise _refuse(options, key, name=name, command=_command(options.format))


def _command(spec: str | None) -> str:
    """How a command that we suggest begins."""
    return f"blockfall check --format {format_named(spec).spec}" if spec else "blockfall check"


def _read_saved(options: argparse.Namespace) -> tuple[TestCase, str]:
    """The input and the output of `--compare`."""
    texts = []
    for path, decoded in zip(options.compare, (decode, decode_anything), strict=True):
        with open(path, "rb") as file:
            texts.append(decoded(file.read(text_limits.TEXT + 1)))
    problem = read(texts[0], options.format)
    return TestCase(problem.format, problem.cases), texts[1]


def _save(report: Report, options: argparse.Namespace) -> None:
    test, comparison = report.test, report.comparison
    if not test or (report.verdict == "accepted" and not report.run.warning):
        return
    if options.save_input:
        write_file(options.save_input, test.text.encode())
        _tell(options, "check.cli.saved-input", path=str(options.save_input))
    if options.save_page:
        from ..notes.page import one_file  # here, so that other checks start sooner

        case, outline = (comparison.case, comparison.outline) if comparison else (1, ())
        page = one_file(test.text, format=test.format.spec, case=case, lang=language(options.lang), outline=outline)
        write_file(options.save_page, page.encode())
        _tell(options, "check.cli.saved-page", path=str(options.save_page))
    if not (options.json or options.save_input or options.save_page or options.compare):
        _tell(
            options,
            "check.cli.how-to-save" if comparison else "check.cli.how-to-paste",
            command=_command(options.format),
        )


@contextlib.contextmanager
def _orderly_end() -> Iterator[None]:
    """Being told to end is like Ctrl-C: the temporary folder goes too."""
    names = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {each: signal.signal(each, signal.default_int_handler) for each in names if not signal.getsignal(each)}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def positive_number(word: str) -> float:
        if not 0 < (number := kind(word)) < math.inf:
            raise ValueError(word)
        return number

    positive_number.__name__ = "positive number"  # argparse says "invalid NAME value"
    return positive_number


def _colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM", "dumb") != "dumb"


def _tell(options: argparse.Namespace, key: str, /, **args: str) -> None:
    terminal.tell(message(key, **args).say(options.lang))


def _refuse(options: argparse.Namespace, key: str, /, **args: str) -> UsageError:
    return UsageError(message(key, **args).say(options.lang))
