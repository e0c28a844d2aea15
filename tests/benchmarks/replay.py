"""How often a replay finds the board and the hints find a faulty line, and what they cost beside a plain check.

Arguments: the group of programs in tests/replay/programs (`tuning`, the default, or `held-out`), and then a regular
expression that a program's name must contain. A wrong program is replayed on its smallest failing input.
"""

import re
import statistics
import sys
import time
from typing import NamedTuple

sys.path.insert(0, "pyengine")

from blockfall.check.checker import check, conduct
from blockfall.check.run import Limits
from blockfall.check.suite import suite
from blockfall.replay.hints import find_hints
from blockfall.replay.jobs import Job
from blockfall.replay.local import runner
from blockfall.replay.replayer import replay, sample
from tests.replay.claims import false_claims
from tests.replay.corpus import GROUPS, Program, right_programs, wrong_programs

TARGETS = "board found 95%, a faulty line first 50%, among three 80%"


class Measure(NamedTuple):
    program: Program
    found: bool
    false: list[str]
    lines: tuple[int, ...]
    check: float
    replay: float
    hints: float | None


def timed(format, work):
    """Each part has a runner of its own, and so pays for its own builds."""
    began = time.perf_counter()
    with runner(format) as run:
        return work(run), time.perf_counter() - began


def measure(program):
    inputs, source = suite(program.format), program.source

    def checked(run):
        # The first batch builds the program, and the runner builds it again only for other limits.
        return conduct(
            check(inputs), lambda batch: [done.run for done in run(Job(source, batch.inputs, limits(batch)))]
        )

    def limits(batch):
        return Limits().hurried() if batch.hurried else Limits()

    report, checking = timed(inputs.format, checked)
    test = report.test if program.faulty else sample(inputs)
    made, replaying = timed(inputs.format, lambda run: conduct(replay(source, test), run))
    lines, hinting = (), None
    if program.faulty:
        (lines, _), hinting = timed(inputs.format, lambda run: conduct(find_hints(source, inputs, test), run))
    return Measure(program, made.steps["program"]["found"], false_claims(made), lines, checking, replaying, hinting)


def share(facts):
    return f"{sum(facts):3} of {len(facts):3} ({sum(facts) / len(facts):4.0%})" if facts else "-"


def cost(pairs):
    """The median, in seconds and in checks."""
    if not pairs:
        return "-"
    seconds, ratio = statistics.median(own for own, _ in pairs), statistics.median(own / other for own, other in pairs)
    return f"{seconds:4.1f} s, {ratio:4.1f}x"


def row(*cells):
    print("".join(f"{cell:20}" for cell in cells).rstrip())


def summarise(name, measures):
    wrong = [each for each in measures if each.program.faulty]
    row(
        name,
        share([each.found for each in measures]),
        share([bool(each.program.faulty & {*each.lines[:1]}) for each in wrong]),
        share([bool(each.program.faulty & {*each.lines}) for each in wrong]),
        cost([(each.replay, each.check) for each in measures]),
        cost([(each.hints, each.check) for each in wrong]),
    )


def main(group="tuning", pattern=""):
    if group not in GROUPS:
        sys.exit(f"the groups are {', '.join(GROUPS)}")
    measures = []
    for program in right_programs(group) + wrong_programs(group):
        if re.search(pattern, program.name):
            measures.append(made := measure(program))
            marked = " ".join(f"{line}{'*' * (line in program.faulty)}" for line in made.lines)
            print(f"{program.name:52} {'board' if made.found else 'no board':9} {marked}".rstrip(), flush=True)
            for claim in made.false:
                print(f"    false claim: {claim}")
    print(f"\nA star marks a faulty line. Targets: {TARGETS}. Times are medians, and x is against the check.")
    row("", "Board found", "Faulty line first", "Among three", "Replay", "Hints")
    for key in (lambda each: each.program.source.language, lambda each: each.program.kind):
        for name in sorted({*map(key, measures)}):
            summarise(name, [each for each in measures if key(each) == name])
    summarise("all", measures)
    print(f"Replays with a false claim: {sum(bool(each.false) for each in measures)} of {len(measures)}")


if __name__ == "__main__":
    main(*sys.argv[1:3])
