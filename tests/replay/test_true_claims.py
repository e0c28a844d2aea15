"""No replay of the tuning programs says or draws anything false. The benchmark checks every program in this way."""

from pathlib import Path

import pytest

from blockfall.check.checker import conduct
from blockfall.check.run import Limits
from blockfall.check.source_files import Source
from blockfall.check.suite import suite
from blockfall.problems.ccf.examples import ccf_input
from blockfall.replay.local import runner
from blockfall.replay.replayer import replay, sample
from tests.replay.claims import false_claims
from tests.replay.corpus import right_programs, wrong_programs
from tests.replay.replaying import first_failing, replayed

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
        made = conduct(replay(program.source, test), run)
    assert false_claims(made) == []
    if program.kind == "right":
        assert made.steps["program"]["found"]
        assert made.fact is None and 2 <= len(made.frames) <= 20


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("layouts").iterdir()), ids=lambda path: path.stem)
def test_a_board_is_found_in_an_unusual_layout(path):
    made = replayed(Source("python" if path.stem.endswith(".py") else "c", path.read_text(encoding="utf-8")))
    assert made.steps["program"]["found"] and false_claims(made) == []
    assert 4 <= len(made.frames) <= 15 and sorted(made.frames[-1]["traced"]["painted"]) == [
        (13, 3),
        (13, 4),
        (13, 5),
        (14, 5),
    ]
    assert {(14, 3), (14, 4)} <= {cell for frame in made.frames for cell in frame["traced"]["looks"]}


def test_a_settled_cell_that_a_scratch_copy_lacks_is_shown_as_erased():
    (program,) = (each for each in wrong_programs("held-out") if each.name == "count-ones-cpp--no-if-when-painting")
    made = replayed(program.source, ccf_input("..#....... ..........", "..../###./.#../....", 3))
    assert false_claims(made) == [] and (13, 2) in made.frames[-2]["traced"]["erases"]
