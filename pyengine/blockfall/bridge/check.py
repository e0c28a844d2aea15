"""Checking a program from the page. The page runs the inputs that it is given, and sends back what happened."""

from collections.abc import Sequence

from ..check import checker, report
from ..check.exam import Trial, exam
from ..check.run import Asking, Limits, Run
from ..check.source import is_c_family, lacks_main
from ..formats import read
from ..messages import Message
from ..reel import Json, said
from . import state

__all__ = ["by_hand", "compare", "header", "not_built", "resume", "start", "warm"]


class Checking:
    def __init__(self, work: Asking[report.Report | None]) -> None:
        self._work = work

    def turn(self, runs: Sequence[Run] | None) -> Json:
        """`{"batch": …}` to run next, or `{"report": …}` at the end."""
        try:
            batch = next(self._work) if runs is None else self._work.send(runs)
        except StopIteration as end:
            return {"report": end.value and _report(end.value)}
        limits = Limits().hurried() if batch.hurried else Limits()
        return {"batch": {**batch._asdict(), "limits": limits._asdict()}}


def warm(format: str) -> bool:
    """A moment's work towards the next check. Returns whether there is more."""
    return exam(format).prepare(40)


def start(handle: str, format: str, thorough: bool = False, warnings: bool = False) -> Json:
    """With `warnings` it is the second pass, whose report is null if no run had a warning."""
    checking = Checking((checker.find_warning if warnings else checker.check)(exam(format, thorough)))
    state.hold(handle, checking)
    return checking.turn(None)


def resume(handle: str, runs: list[Json]) -> Json:
    """`runs` are those of the batch's first inputs."""
    return state.held(handle, Checking).turn([_run(run) for run in runs])


def header(source: str) -> Json | None:
    """The report for C or C++ with no `main`, which no compiler need be fetched for."""
    advice = lacks_main(source) if is_c_family(source) else None
    return _report(report.not_built(Run(advice=advice))) if advice else None


def not_built(run: Json) -> Json:
    return _report(report.not_built(_run(run)))


def by_hand(format: str) -> list[str]:
    return [trial.text for trial in exam(format).by_hand()]


def compare(format: str, text: str, output: str) -> Json:
    problem = read(text, format)
    return _report(report.compared(Trial(problem.format, problem.cases), output))


def _run(fields: Json) -> Run:
    for name in ("advice", "warning"):
        if words := fields.get(name):
            fields[name] = Message(words["key"], words.get("args", {}))
    return Run(**fields)


def _report(made: report.Report) -> Json:
    trial, mistake, comparison = made.trial, made.mistake, made.comparison
    return {
        "verdict": made.verdict,
        "tried": made.tried,
        "findings": [said(each) for each in made.findings],
        "notes": [said(each) for each in made.notes],
        "mistake": mistake and {"name": mistake.name, "title": said(mistake.title), "why": said(mistake.explanation)},
        "shrunk": made.shrunk,
        "spoiled": made.spoiled,
        "line": made.run.line,
        "detail": made.run.detail,
        "got": made.run.output,
        "trial": trial
        and {
            "format": trial.format.name,
            "origin": trial.format.origin,
            "lettered": trial.format.lettered,
            "cases": len(trial.cases),
            "input": trial.text,
            "expected": trial.expected,
        },
        "comparison": comparison
        and {
            **comparison._asdict(),
            "before": trial and trial.cases[comparison.case - 1].board.rows,
            "right": comparison.right.rows,
            "theirs": comparison.theirs and comparison.theirs.rows,
        },
    }
