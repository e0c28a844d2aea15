"""`blockfall solve`: the judge's output."""

import argparse
import sys
from collections.abc import Iterator

from ..problem import Problem, Progress
from .common import ProgressLine, add_input, read_input


def configure(parser: argparse.ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("--json", action="store_true", help="each case's field, count and whether it ended")


def run(options: argparse.Namespace) -> int:
    with ProgressLine(options.lang) as progress:
        _, problem = read_input(options, progress)
        on_screen = sys.stdout.isatty()
        for part in _json(problem, progress) if options.json else problem.outputs(progress):
            if on_screen:
                progress.wipe()
            sys.stdout.write(part)
    return 0


def _json(problem: Problem, progress: Progress) -> Iterator[str]:
    """One JSON object, written a case at a time."""
    import json

    warnings = json.dumps([warning.say() for warning in problem.warnings])
    yield f'{{"format": "{problem.format.name}", "warnings": {warnings}, "cases": ['
    for index, (case, result) in enumerate(zip(problem.cases, problem.results(progress), strict=True)):
        fields = {"field": result.board.rows, "count": result.dropped, "blocks": len(case.moves), "ended": result.ended}
        yield ("," if index else "") + "\n" + json.dumps({**fields, "rows": result.rows, "score": result.score})
    yield "\n]}\n"
