import random

import pytest

import blockfall
from blockfall import Block, Board, Move, Piece
from blockfall.problems import ccf
from blockfall.problems.ccf.examples import ccf_input
from blockfall.problems.ccf.patterns import patterns
from blockfall.problems.problem import Case
from tests.engine import obvious
from tests.helpers import EXAMPLES, SAMPLE, SAMPLE_OUTPUT, SHARED, needs_shared


def rubble(chance):
    density = chance.choice([0.03, 0.1, 0.3, 0.7])
    return Board(["." * 10] * 4 + ["".join(".#"[chance.random() < density] for _ in range(10)) for _ in range(11)])


def assert_agrees(board, piece, left):
    text = ccf.FORMAT.write_input([Case(board, (Move(piece, left),))])
    rows, _, _ = obvious.play(board.rows, [(piece.rows, left)], from_above=False)
    assert blockfall.solve(text).split() == ["0" if mark == "." else "1" for mark in "".join(rows)]

    *moving, lock, end = blockfall.steps(text)
    tops = obvious.visits(board.rows, piece.rows, 0, left)
    assert [step.kind for step in moving] == ["fall"] * (len(tops) - 1) + ["stop"]
    for step, top in zip(moving, tops, strict=True):
        cells = {(top + r, left + c) for r, c in obvious.cells_of(piece.rows)}
        blue = {(max(r for r, c in cells if c == column), column) for _, column in cells}
        orange = {(r + 1, c) for r, c in blue}
        assert (set(step.piece), set(step.blue), set(step.orange)) == (cells, blue, orange)
        assert set(step.hits) == {(r, c) for r, c in orange if r == 15 or board.rows[r][c] != "."}
        assert step.board == board
    assert lock.board.rows == end.board.rows == rows
    assert lock.piece == end.piece == ()


def test_there_are_113_patterns():
    assert len(set(patterns())) == 113


def test_every_pattern_in_every_column():
    chance = random.Random(1)
    for piece in patterns():
        for left in range(7):
            assert_agrees(Board.empty(15, 10), piece, left)
            assert_agrees(rubble(chance), piece, left)


def test_random_boards_with_overhangs():
    chance = random.Random(2)
    for _ in range(500):
        assert_agrees(rubble(chance), chance.choice(patterns()), chance.randrange(7))


def test_the_official_sample():
    assert blockfall.solve(SAMPLE) == SAMPLE_OUTPUT
    steps = blockfall.steps(SAMPLE)
    assert len(steps) == 15
    assert steps[12].message.say() == "Orange (15,\xa05), (16,\xa06) are filled, so the block stops here."


def test_a_gap_in_a_column_makes_two_blue_cells():
    block = Block(Piece("##/#./##"), 0, 0)
    assert block.blue == ((2, 0), (0, 1), (2, 1))
    assert block.hits(Board("../.#/../..")) == ((1, 1),)


@pytest.mark.parametrize(
    ("name", "key"),
    [("overhang", "step.stop"), ("below-floor", "step.floor"), ("at-once", "step.stop-at-once")],
)
def test_the_sentence_says_why_it_stops(name, key):
    assert blockfall.steps(EXAMPLES[name])[-3].message.key == key


def test_each_example_shows_its_trap():
    def stop(name):
        return blockfall.steps(EXAMPLES[name])[-3]

    overhang, blank, hanging = stop("overhang"), stop("blank-left"), stop("below-floor")
    assert any(overhang.block.moved(rows=rows).fits(overhang.board) for rows in range(2, 15))
    box = {(blank.block.top + r, blank.block.left + c) for r in range(4) for c in range(2)}
    assert box & set(blank.board.cells)
    assert hanging.block.top + 4 > 15
    assert blockfall.steps(EXAMPLES["full-row"])[-1].board.full_rows() == (13, 14)
    assert len(blockfall.steps(EXAMPLES["at-once"])) == 3
    assert blockfall.steps(EXAMPLES["many-blocks"])[-1].message.key == "step.end-overflow"
    assert "clear" in [step.kind for step in blockfall.steps(EXAMPLES["vanishing-rows"])]
    assert all(not blockfall.read(text).warnings for text in EXAMPLES.values())


def test_a_box_may_hang_past_the_wall_if_its_cells_fit():
    assert blockfall.steps(ccf_input("", "#.../#.../#.../#...", 10))[-1].board.cells == tuple(
        (r, 9) for r in range(11, 15)
    )


@needs_shared
def test_the_outside_cases():
    inputs = sorted((SHARED / "cases").rglob("*.in"))
    assert inputs
    for path in inputs:
        answer = path.parent.parent / "sample.out" if path.parent.name == "as-typed" else path.with_suffix(".out")
        assert blockfall.solve(path.read_bytes()).split() == answer.read_text().split(), path.name
