"""What the commands share: the input argument, warnings and progress."""

import argparse
import sys
import time
from types import TracebackType

from ..messages import message
from ..problems import FORMATS, format_named
from ..problems.detect import read
from ..problems.problem import Problem
from ..system import terminal
from ..text import limits
from ..text.encoding import decode
from ..text.progress import Progress

SETTINGS_HELP = "settings may follow, as in ccf:height=12,width=8,clears=yes"


class UsageError(Exception):
    """A request that cannot be met. Its text is shown, and the exit status is 2."""


def add_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", default="-", help="the input (default: standard input)")
    parser.add_argument("--format", help=f"{', '.join(FORMATS)}; {SETTINGS_HELP} (default: detected)")


def read_input(options: argparse.Namespace, progress: Progress) -> tuple[str, Problem]:
    """The text that `add_input`'s arguments name, and its problem. Warnings go to standard error."""
    if options.format:
        format_named(options.format)  # refuse a bad one before waiting for standard input
    if options.file == "-":
        if not sys.__stdin__:
            raise UsageError(message("cli.no-stdin").say(options.lang))
        if sys.stdin.isatty():
            terminal.tell(message("cli.type-input").say(options.lang))
        text = decode(sys.stdin.buffer.read(limits.TEXT + 1))
    else:
        with open(options.file, "rb") as file:
            text = decode(file.read(limits.TEXT + 1))
    problem = read(text, options.format, progress)
    for warning in problem.warnings:
        terminal.warn(warning.say(options.lang), options.lang)
    return text, problem


class ProgressLine:
    """A `Progress` that shows on a terminal once a run has become long, and wipes itself. Use it in a `with`."""

    DELAY, INTERVAL = 0.5, 0.1

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._due = time.monotonic() + self.DELAY if sys.stderr.isatty() else float("inf")
        self._width = 0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due = now + self.INTERVAL
            text = message(f"progress.{stage}", percent=100 * done // max(total, 1), done=done, total=total)
            self._show(text.say(self._lang))

    def wipe(self) -> None:
        if self._width:
            self._show("")

    def _show(self, text: str) -> None:
        terminal.write(sys.stderr, ["\r" + " " * self._width + "\r" + text])
        self._width = sum(1 if mark < "\u2e80" else 2 for mark in text)

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.wipe()
