import pytest

import blockfall
from blockfall.check.shrink import shrink
from blockfall.check.suite import suite
from blockfall.rng import Rng


@pytest.mark.parametrize("seed", range(10))
def test_any_property_keeps_just_the_cells_it_needs(seed):
    rng, inputs = Rng(seed), suite("ccf")
    test = next(each for index in rng.shuffled(range(500)) if len((each := inputs[index]).cases[0].board.cells) > 40)
    needed = set(rng.shuffled(test.cases[0].board.cells)[:seed])
    (least,) = shrink(test.format, test.cases, lambda cases: needed <= set(cases[0].board.cells))
    assert set(least.board.cells) == needed and least.moves == test.cases[0].moves


def test_cases_blocks_and_fields_shrink_within_the_promises():
    test = suite("nthu").by_hand()[1]

    def has_two_tall_blocks(cases):
        assert not blockfall.read(test.format.write_input(cases), "nthu").warnings
        return any(sum(move.piece.height > 2 for move in case.moves) > 1 for case in cases)

    ((board, moves),) = shrink(test.format, test.cases, has_two_tall_blocks)
    assert (board.height, len(moves)) == (4, 2)
    assert board.width == max(4, *(move.column + move.piece.width for move in moves))
