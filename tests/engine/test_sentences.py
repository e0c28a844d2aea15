"""What a step's sentence says is true of that step, and of the next."""

import re
from itertools import pairwise

import pytest

import blockfall
from blockfall.check.suite import suite
from blockfall.draw.frames import frame
from blockfall.messages import catalogue
from blockfall.problems import FORMATS, random_input
from blockfall.timeline import Timeline
from tests.helpers import EXAMPLES


def orange_filled(step):
    return any(step.board.filled(r + 1, c) for r, c in step.piece if (r + 1, c) not in step.piece)


def settled(step):
    """Its filled cells, those above the top too."""
    return {*step.board.cells, *(step.above.cells if step.above else ())}


def full_rows(cells, width):
    return {r for r, _ in cells if all((r, c) in cells for c in range(width))}


def cleared(cells, width):
    full = full_rows(cells, width)
    return {(r + sum(row > r for row in full), c) for r, c in cells if r not in full}


def would_stick_out(step):
    cells, width = {*step.board.cells, *step.piece}, step.board.width
    return full_rows(cells, width) and min(cleared(cells, width))[0] < 0


# Each phrase, and what must hold of the step before, the step itself and the step after.
CLAIMS = {
    r"so (it|the block) moves down": lambda _, step, after: after.block == step.block.moved(rows=1),
    r"the block stops": lambda _, step, after: (after.placed or after.block) == step.block and after.kind != step.kind,
    r"where it starts|block (starts|enters)": lambda before, step, _: not before or before.number < step.number,
    r"cannot fall": lambda _, step, after: after.block != step.block.moved(rows=1),
    r"(is|are|are all) empty": lambda _, step, __: not orange_filled(step),
    r"(is|are|as) filled": lambda _, step, __: orange_filled(step),
    r"sentinel": lambda _, step, __: max(step.piece)[0] == step.board.height - 1,
    r"moves the block left": lambda before, step, _: step.block == before.block.moved(columns=-1),
    r"moves the block right": lambda before, step, _: step.block == before.block.moved(columns=1),
    r"turns the block": lambda before, step, _: step.block.piece == before.block.piece.turned(),
    r"has moved down": lambda before, step, _: step.block == before.block.moved(rows=1),
    r"is painted": lambda before, step, _: step.board == before.board.merged(before.block),
    r"block settles": lambda before, step, _: settled(step) == {*before.board.cells, *before.piece},
    r"now full": lambda _, step, after: settled(after) == cleared(settled(step), step.board.width) != settled(step),
    r"full rows stay": lambda _, step, after: step.board.full_rows() and after.board == step.board,
    r"rows above move": lambda was, step, _: settled(step) == cleared(settled(was), step.board.width) != settled(was),
    r"(?<!Nothing )stick(s|ing) out": lambda _, step, __: min([*step.piece, *settled(step)])[0] < 0,
    r"Nothing sticks out": lambda before, step, after: before.above and not step.above and not after.above,
    r"would stick out": lambda _, step, __: would_stick_out(step),
    r"without it": lambda before, step, _: step.board == before.board,
    r"on the board stay": lambda before, step, _: step.board == before.board and step.above == before.above,
    r"no room": lambda _, step, __: not step.block.fits(step.board),
    r"top row holds": lambda _, step, __: step.board.rows[0].strip("."),
    r"No block is falling": lambda _, step, after: step.block is None and after is None,
    r"Done|ends|is over": lambda _, __, after: after is None,
}


def texts():
    yield from EXAMPLES.values()
    yield from (random_input(format, seed) for format in FORMATS for seed in range(12))
    for seed in range(8):
        for letters in ("X40", "D20 L R T X" * 20, "L5 X R5 X L5 T X" * 20, "D3 R D20"):
            yield f"blockfall game 1\nseed {seed}\n{letters}"
    yield from ("1\n4 4\n1 4 0\niiii\n0 0 0\n", "....\n#..#\n")


def timelines():
    yield from map(blockfall.steps, texts())
    variants = ["nthu:clears=yes,clears-first=yes", "nthu-ds", "nthu-ds:clears-first=no", "nthu-ds:clears=no"]
    for name in [*variants, "ccf:height=6,width=5,clears=yes"]:
        yield from (Timeline(case, test.format) for test in suite(name).by_hand() for case in test.cases)


def test_every_sentence_is_true_of_what_happens():
    met, keys = set(), set()
    for timeline in timelines():
        steps = [None, *timeline, None]
        for before, step, after in zip(steps, steps[1:], steps[2:], strict=False):
            sentence = step.message.say()
            made = [phrase for phrase in CLAIMS if re.search(phrase, sentence)]
            assert made, sentence
            for phrase in made:
                assert CLAIMS[phrase](before, step, after), (timeline.case, sentence)
            met.update(made)
            keys.add(step.message.key)
    assert met == set(CLAIMS)
    assert keys >= {key for key in catalogue("en") if key.startswith("step.")}


@pytest.mark.parametrize("seed", range(4))
def test_a_step_that_is_not_steered_falls_or_stops_as_its_kind_says(seed):
    for step, after in pairwise(blockfall.steps(random_input("game", seed))):
        if step.kind in ("fall", "stop") and not step.steered:
            assert after.block == step.block.moved(rows=1) if step.kind == "fall" else after.placed == step.block


def test_the_lit_lines_are_what_happens_next():
    for timeline in timelines():
        for step, after in pairwise(timeline):
            lit = frame(step, timeline.format)["lit"]
            assert "down" not in lit or after.block == step.block.moved(rows=1)
            assert "stop" not in lit or after.kind in ("lock", "end")
