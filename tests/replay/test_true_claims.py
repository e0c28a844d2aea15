"""No replay of the tuning programs says or draws anything false. The benchmark checks every program in this way."""

import pytest

from blockfall.check.run import Limits
from blockfall.check.suite import suite
from blockfall.replay.jobs import finish
from blockfall.replay.local import runner
from blockfall.replay.replayer import replay, sample
from tests.replay.claims import false_claims
from tests.replay.corpus import right_programs, wrong_programs
from tests.replay.replaying import first_failing

WITHOUT_BOARD = "bit-rows"
# C++ takes seconds to compile, so it is left to the benchmark, but for a few.
PROGRAMS = [
    each
    for each in (*right_programs("tuning"), *wrong_programs("tuning"))
    if each.source.language != "cpp" or each.name in ("copy-add-cpp", "class-vector-cpp", "moving-twos-cpp")
]


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.name)
def test_every_claim_is_true(program):
    inputs = suite(program.format)
    with runner(inputs.format, 1) as run:
        tests = (inputs[at] for at in range(0 if program.kind == "right" else 30))
        test = first_failing(program.source, tests, run, Limits(seconds=0.2)) or sample(inputs)
        made = finish(replay(program.source, test), run)
    assert false_claims(made) == []
    if program.kind == "right":
        assert made.steps["program"]["found"] != program.name.startswith(WITHOUT_BOARD)
        assert made.fact is None and (not made.drop or 2 <= len(made.frames) <= 20)
