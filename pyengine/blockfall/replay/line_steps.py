"""Steps through lines and variables alone, for a program whose board is not known."""

from itertools import groupby, pairwise

from ..draw.frames import Part, Traced, said
from ..messages import Message, message
from .moments import Moments, Variables
from .trace import Trace

MOST_STEPS, MOST_PARTS = 1500, 40

Steps = list[tuple[Message, Traced]]


def line_steps(trace: Trace) -> tuple[Steps, bool]:
    """A step for each line that runs, with its variables afterwards, and whether some were left out.

    The rounds of a loop within one line are that step's parts.
    """
    moments, events = Moments(trace), trace.events
    starts = [at for at, event in enumerate(events) if event.kind == "line"]
    runs = groupby(pairwise([*starts, len(events)]), key=lambda span: events[span[0]].line)
    steps: Steps = []
    before: dict[str, str] | None = None
    for line, group in runs:
        if len(steps) == MOST_STEPS:
            return steps, True
        ends, parts, earlier = [end for _, end in group], list[Part](), before
        for number, end in enumerate(ends[:MOST_PARTS] if len(ends) > 1 else (), 1):
            words = message("replay.line.round", line=line, number=number, count=len(ends))
            now = moments.values(end)
            parts.append({**part(line, moments.marked(now, earlier)), "message": said(words)})
            earlier = now
        now = moments.values(ends[-1])
        words = message("replay.line", line=line)
        steps.append((words, traced([line], line, moments.marked(now, before), parts)))
        before = now
    return steps, False


def part(line: int, variables: Variables) -> Part:
    words = said(message("replay.line", line=line))
    return Part(lines=[line], line=line, looks=(), paints=(), erases=(), variables=variables, message=words)


def traced(lines: list[int], line: int | None, variables: Variables, parts: list[Part]) -> Traced:
    return Traced(lines=lines, line=line, looks=(), paints=(), erases=(), variables=variables, painted=(), parts=parts)


def ending(trace: Trace, right: bool) -> Message:
    run = trace.run
    if trace.cut:
        return message("replay.fact.cut")
    if run.fault == "runtime-error":
        return message("replay.fact.crash.line" if run.line else "replay.fact.crash", line=run.line or 0)
    return message("replay.end.limit" if run.fault else "replay.end.right" if right else "replay.end.wrong")
