import zlib
from itertools import product

import pytest

import blockfall
from blockfall import Block, Game
from blockfall.check.mistakes import mistakes
from blockfall.check.model import simulate
from blockfall.check.suite import Suite, suite
from blockfall.drop import landing
from blockfall.game import locked
from blockfall.problems.ccf.patterns import patterns
from tests.check.programs import CCF_VARIANT, NTHU_VARIANT

SHAPES = suite("nthu").checks.shapes
CLEARING = ["nthu-ds", "kickstart", NTHU_VARIANT, "nthu:clears=yes,clears-first=yes", CCF_VARIANT]
OTHERS = ["nthu-ds:clears=no", "nthu-ds:clears-first=no", "kickstart:clears=no", "kickstart:clears-first=yes"]
SIZES = [f"ccf:height={h},width={w},clears=yes" for h, w in [(4, 4), (5, 30), (6, 5), (40, 4), (60, 60)]]


def listed(format, thorough=False, step=1):
    inputs = suite(format, thorough)
    return [inputs[index] for index in range(0, len(inputs), step)]


def drops(thorough=False):
    """The board and the block at rest, for each `ccf` input."""
    cases = [test.cases[0] for test in listed("ccf", thorough)]
    return [(board, landing(board, Block(move.piece, 0, move.column))) for board, (move,) in cases]


def answers(test, variants):
    return [test.answer(each.board, each.ended) for each in simulate(test.format, test.cases, variants)]


@pytest.mark.parametrize("format", ["ccf", "nthu", *CLEARING, *OTHERS, *SIZES])
def test_inputs_keep_the_promises_and_the_model_with_no_mistake_is_right(format):
    usual, thorough, step = suite(format), suite(format, True), 1 if format in ("ccf", "nthu") else 5
    assert 400 < len(usual) < 2000 and 2 * len(usual) < len(thorough) < 26_000
    for test in listed(format, step=step) + listed(format, True, 37 * step) + [usual[-1], usual[-2], *usual.by_hand()]:
        problem = blockfall.read(test.text, format)
        assert not problem.warnings and tuple(problem.cases) == test.cases
        assert answers(test, ()) == test.answers


@pytest.mark.parametrize("format", ["ccf", "nthu"])
def test_the_list_is_repeatable_and_opens_the_thorough_one(format):
    def digest(inputs):
        return zlib.crc32("".join(inputs[index].text for index in range(len(suite(format)))).encode())

    assert digest(suite(format)) == digest(Suite(suite(format).format, False)) == digest(suite(format, True))


@pytest.mark.parametrize("format", ["ccf", "nthu", *CLEARING])
def test_every_way_of_every_known_mistake_shows_in_the_first_fifty(format):
    first = [suite(format)[index] for index in range(50)]
    for mistake in mistakes(first[0].format):
        for variant in mistake.variants:
            assert any(answers(test, {variant}) != test.answers for test in first), variant


@pytest.mark.parametrize("format", CLEARING)
def test_inputs_are_built_to_clear(format):
    spans, rows, overflows = set(), set(), set()
    for test in listed(format):
        (board, moves), rules = test.cases[0], test.format.rules
        game = Game(board, rules)
        for piece, column, _ in moves[:40]:
            if not game.enter(piece, column):
                break
            block = landing(game.board, game.block)
            _, full, above = locked(game.board, block, rules._replace(clears_first=True))
            assert min(full, default=0) >= 0 or not rules.clears_first
            if full and block.sticks_out:
                overflows.add("still out" if above else "saved")
            elif full and not game.board.full_rows():
                spans.add(tuple(row - full[0] for row in full))
                rows.update({"top"} if full[0] == (4 if test.format.one_block else 0) else ())
                rows.update({"bottom"} if full[-1] == board.height - 1 else ())
            game.lock()
    assert spans == {(0,), (0, 1), (0, 1, 2), (0, 1, 2, 3), (0, 2), (0, 3), (0, 1, 3), (0, 2, 3)}
    assert rows == {"top", "bottom"}
    assert overflows == (set() if format == CCF_VARIANT else {"saved", "still out"})


def test_the_limits_of_the_statements_are_reached():
    for format, (height, width, blocks, count) in {
        "nthu-ds": (40, 15, 999, 1),
        "kickstart": (100, 100, 5000, 100),
    }.items():
        cases = [case for test in listed(format) for case in test.cases]
        assert {board.height for board, _ in cases} == set(range(1, height + 1))
        assert {board.width for board, _ in cases} == set(range(1, width + 1))
        assert max(len(moves) for _, moves in cases) == blocks
        assert max(len(test.cases) for test in listed(format)) == count


def test_ccf_covers_patterns_columns_and_blue_cells():
    assert {(block.piece, block.left) for _, block in drops()} == set(product(patterns(), range(7)))
    alone = [(block, hits[0]) for board, block in drops() if len(hits := block.hits(board)) == 1]
    touching = {(block.piece, (r - 1 - block.top, c - block.left)) for block, (r, c) in alone if r < 15}
    assert touching == {(piece, blue) for piece in patterns() for blue in piece.lowest}
    assert {block.piece for board, block in drops() if all(r == 15 for r, _ in block.hits(board))} == set(patterns())


def test_ccf_covers_each_cell_in_each_part():
    open_cells, cells = set(product(range(4, 15), range(10))), set(product(range(15), range(10)))
    alone = {board.cells[0] for board, block in drops() if len(board.cells) == 1 and block.hits(board) == board.cells}
    assert alone == open_cells
    assert {cell for _, block in drops() for cell in block.cells} == cells
    assert {cell for board, block in drops() for cell in board.cells if cell not in block.orange} == open_cells
    passed = {(r, c) for _, block in drops() for lowest, c in block.blue for r in range(lowest + 1)}
    assert passed == cells


def test_ccf_covers_falls_crowds_and_full_rows():
    assert {block.top for _, block in drops()} == set(range(15))
    assert sum(len(board.cells) > 70 for board, _ in drops()) > 100
    assert {r for board, _ in drops() for r in board.full_rows()} == set(range(4, 15))
    made = [set(board.merged(block).full_rows()) - set(board.full_rows()) for board, block in drops()]
    assert set().union(*made) == set(range(4, 15)) and {len(rows) for rows in made} == {0, 1, 2, 3, 4}


def test_thorough_ccf_is_the_full_product():
    stops = {(block.piece, block.left, *hits) for board, block in drops(True) if len(hits := block.hits(board)) == 1}
    for piece, left in product(patterns(), range(7)):
        for r, c in piece.lowest:
            for row in range(4, 15 - (piece.cells[-1][0] - r)):
                assert (piece, left, (row, left + c)) in stops


def test_nthu_covers_sizes_shapes_columns_and_the_top():
    cases = {case for test in listed("nthu") for case in test.cases}
    assert {(board.height, board.width) for board, _ in cases} == set(product(range(4, 21), repeat=2))
    drawn, painted, overflowing = set(), set(), set()
    for case in cases:
        (outcome,) = simulate(suite("nthu").format, [case], ())
        drawn.update((block.piece.lettered(), block.left, block.top == 0) for block in outcome.blocks)
        overflowing.update(move.piece.lettered() for move in case.moves[outcome.dropped :][:1])
        painted.update(outcome.board.cells)
    assert {each[:2] for each in drawn} == {(shape, c) for shape in SHAPES for c in range(21 - shape.width)}
    assert {shape for shape, _, in_top_row in drawn if in_top_row} == overflowing == set(SHAPES)
    assert painted == set(product(range(20), repeat=2))
    assert max(len(test.cases) for test in listed("nthu")) == 5000
