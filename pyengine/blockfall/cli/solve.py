"""`blockfall solve`: the judge's output."""

import argparse
import gc
import sys
from collections.abc import Iterable, Iterator

from ..messages import message
from ..problems.problem import Problem
from ..system import terminal
from ..text.progress import Progress
from .common import ProgressLine, UsageError, add_input, read_input


def configure(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("--json", action="store_true", help="each case's field, count and whether it ended")


def run(options: argparse.Namespace) -> int:
    if not sys.__stdout__:
        raise UsageError(message("cli.no-stdout").say(options.lang))
    gc.disable()  # solving makes no cycles, so the collector would only look through the cases again and again
    with ProgressLine(options.lang) as progress:
        _, problem = read_input(options, progress)
        parts = _json(problem, progress) if options.json else problem.outputs(progress)
        terminal.write(sys.stdout, _wiping(progress, parts) if sys.stdout.isatty() else parts)
    gc.freeze()  # nor at the exit
    return 0


def _wiping(progress: ProgressLine, parts: Iterable[str]) -> Iterator[str]:
    """For output that shares the screen with the progress line."""
    for part in parts:
        progress.wipe()
        yield part


def _json(problem: Problem, progress: Progress) -> Iterator[str]:
    """One JSON object, written a case at a time."""
    import json

    warnings = json.dumps([warning.say() for warning in problem.warnings])
    yield f'{{"format": "{problem.format.spec}", "warnings": {warnings}, "cases": ['
    for index, (case, result) in enumerate(zip(problem.cases, problem.results(progress), strict=True)):
        fields = {"field": result.board.rows, "count": result.dropped, "blocks": len(case.moves), "ended": result.ended}
        yield ("," if index else "") + "\n" + json.dumps({**fields, "rows": result.rows, "score": result.score})
    yield "\n]}\n"
