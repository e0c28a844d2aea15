"""`blockfall check`: run a program on many inputs, and show the smallest one that it gets wrong."""

import argparse
import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TypeVar

from ..check.checker import check, conduct
from ..check.files import file_use
from ..check.local.build import Executable, MissingTool, NotBuilt, build
from ..check.local.native import guarded
from ..check.local.pool import CannotStart, pool
from ..check.local.reading import are_sources
from ..check.report import Report, compared, not_built
from ..check.run import Asking, Batch, Limits, Run
from ..check.second_pass import find_warning
from ..check.suite import TestCase, checkable, suite
from ..messages import Message, language, message
from ..problems import FORMATS
from ..problems.detect import read
from ..problems.format import Files, Format
from ..problems.sentence import rules_sentence
from ..system import terminal
from ..system.files import write_file
from ..text import limits as text_limits
from ..text.encoding import decode, decode_anything
from .check_report import as_json, as_text, warning_as_text
from .common import ProgressLine
from .programs import add_limits, check_targets, has_colour, limits_of, orderly_end, refuse, suggested, tell

T = TypeVar("T")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] (PROGRAM | -- COMMAND... | --compare INPUT OUTPUT)"
    parser.epilog = "The program runs with your own rights, so check only programs that you trust."
    add = parser.add_argument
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
    add_limits(parser)


def run(options: argparse.Namespace) -> int:
    if bool(options.program) == bool(options.compare):
        raise refuse(options, "check.cli.what")
    check_targets(
        options, (options.save_input, options.save_page), [*map(Path, options.program), *(options.compare or ())]
    )
    saved = _read_saved(options) if options.compare else None
    format = saved[0].format if saved else suite(options.format).format
    with contextlib.closing(_reports(options, saved)) as reports:
        report = next(reports)
        report = report._replace(notes=(*_reminders(format, report, options), *report.notes))
        warning = next(reports, None) if options.json else None
        colour = has_colour(sys.stdout)
        lang = options.lang
        text = as_json(report, warning, format, lang) if options.json else as_text(report, lang, colour)
        try:
            terminal.write(sys.stdout, [text, "\n"])
        finally:
            _save(report, options)
        if not options.json and (warning := next(reports, None)):
            terminal.write(sys.stderr, ["\n", warning_as_text(warning, options.lang, has_colour(sys.stderr)), "\n"])
    if warning and report.verdict == "accepted":
        _save(warning, options)
    return int(report.verdict != "accepted")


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
    inputs, limits = suite(options.format, options.thorough), limits_of(options)
    with orderly_end(), tempfile.TemporaryDirectory(prefix="blockfall-", ignore_cleanup_errors=True) as folder:
        try:
            executable = _executable(options, Path(folder), limits, inputs.format.files)
        except NotBuilt as error:
            header = error.run.advice == message("check.no-main")
            yield not_built(error.run, inputs.by_hand()[0] if header else None)
            return
        except MissingTool as error:
            raise refuse(options, "check.cli.no-tool", tool=str(error), command=suggested(options.format)) from None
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
            raise refuse(options, "check.cli.cannot-start", name=options.program[0], why=str(error)) from None


def _source_file(options: argparse.Namespace) -> Path | None:
    paths = [Path(word) for word in options.program]
    return paths[0] if len(paths) == 1 and are_sources(paths) else None


def _executable(options: argparse.Namespace, folder: Path, limits: Limits, files: Files | None) -> Executable:
    name, *arguments = options.program
    if path := _source_file(options):
        return build(path, folder, limits, files)
    if found := shutil.which(name) or shutil.which(os.path.join(os.curdir, name)):
        return Executable([os.path.abspath(found), *arguments], files=files and file_use(files))
    key = "check.cli.not-runnable" if os.path.exists(name) else "check.cli.no-command"
    raise refuse(options, key, name=name, command=suggested(options.format))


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
        tell(options, "check.cli.saved-input", path=str(options.save_input))
    if options.save_page:
        from ..notes.page import one_file  # here, so that other checks start sooner

        case, outline = (comparison.case, comparison.outline) if comparison else (1, ())
        page = one_file(test.text, format=test.format.spec, case=case, lang=language(options.lang), outline=outline)
        write_file(options.save_page, page.encode())
        tell(options, "check.cli.saved-page", path=str(options.save_page))
    if not (options.json or options.save_input or options.save_page or options.compare):
        tell(
            options,
            "check.cli.how-to-save" if comparison else "check.cli.how-to-paste",
            command=suggested(options.format),
        )
