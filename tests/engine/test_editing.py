import blockfall
from blockfall import TETROMINOES, Board, Piece
from blockfall.editing import Draft, with_block, without_last_block
from tests.engine.test_as_typed import KICKSTART, NTHU
from tests.helpers import SAMPLE, with_line


def test_painting_keeps_what_was_typed():
    draft = Draft(f"样例 1\n{SAMPLE.replace(' ', ', ')}# mine")
    draft.paint((9, 3), True)
    draft.slide(1)
    assert (
        draft.text
        == "样例 1\n" + with_line(with_line(SAMPLE, 10, "0 0 0 1 0 0 0 0 0 0"), 20, "4").replace(" ", ", ") + "# mine"
    )


def test_the_blocks_own_cells_cannot_be_painted():
    draft = Draft(SAMPLE)
    draft.paint((1, 3), True)
    assert draft.text == SAMPLE


def test_at_a_wall_the_cells_slide_within_the_box():
    draft = Draft(SAMPLE)
    draft.slide(-9)
    assert (draft.left, draft.pattern) == (0, Board("..../###./..#./...."))
    draft.pick(TETROMINOES["O"])
    draft.slide(20)
    assert (draft.left, draft.pattern) == (6, Board("..../..##/..##/...."))
    assert not blockfall.read(draft.text).warnings


def test_an_emptied_pattern_can_be_painted_again():
    draft = Draft(SAMPLE)
    for cell in draft.pattern.cells:
        draft.paint_pattern(cell, False)
    again = Draft(draft.text)
    assert again.landing == ()
    again.paint_pattern((0, 0), True)
    assert again.landing == ((12, 2),)


def test_blocks_are_added_and_removed():
    for text in (NTHU, KICKSTART):
        added = blockfall.read(with_block(blockfall.read(text), 2, Piece("oo/oo"), 99))
        board, moves = added.case(2)
        assert (moves[-1].piece.lettered(), moves[-1].column) == (TETROMINOES["O"], board.width - 2)
        assert without_last_block(added, 2) == text
