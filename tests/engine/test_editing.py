import json

import pytest

import blockfall
from blockfall import TETROMINOES, Board, Piece, bridge
from blockfall.problems.ccf.draft import Draft
from blockfall.problems.sequences import with_block, without_last_block
from tests.engine.test_as_typed import KICKSTART, NTHU
from tests.helpers import EXAMPLES, SAMPLE, with_line


def call(name, **arguments):
    return json.loads(bridge.call(name, json.dumps(arguments)))["value"]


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


def test_a_stroke_switches_its_first_cell_and_makes_the_rest_like_it():
    text = call("edit.paint", text=SAMPLE, cell=[10, 6])
    for column in (7, 8):
        text = call("edit.paint", text=text, cell=[10, column], like=[10, 6])
    assert text == with_line(SAMPLE, 11, "0 0 0 0 0 0 1 1 1 0")
    assert call("edit.paint", text=text, cell=[10, 7]) == with_line(SAMPLE, 11, "0 0 0 0 0 0 1 0 1 0")


@pytest.mark.parametrize(
    ("text", "piece", "hits"),
    [
        (with_line(with_line(SAMPLE, 17, "0 0 0 0"), 18, "0 0 0 0"), [], []),
        (with_line(SAMPLE, 2, "0 0 0 0 1 0 0 0 0 0"), [[1, 3], [1, 4], [1, 5], [2, 5]], [[1, 4]]),
        (with_line(SAMPLE, 20, "9"), [[1, 9]], []),
    ],
    ids=["no pattern", "on a filled cell", "beyond the wall"],
)
def test_an_unfinished_board_has_a_picture(text, piece, hits):
    draft = call("edit.draft", text=text)
    frame = draft["unfinished"]["frame"]
    assert (frame["piece"], frame["hits"], draft["landing"]) == (piece, hits, [])
    assert frame["board"][10:] == list(blockfall.read(SAMPLE).case(1).board.rows[10:])


def test_only_a_ccf_board_is_a_draft():
    assert call("edit.draft", text=SAMPLE).keys() == {"pattern", "landing"}
    for text, format in ((NTHU, None), (SAMPLE, "nthu"), (with_line(SAMPLE, 7, "0 0"), None), ("", None)):
        assert call("edit.draft", text=text, format=format) is None


def test_solving_gives_the_judges_output_and_the_cases_that_end_early():
    for text, early in ((EXAMPLES["many-blocks"], [1]), (EXAMPLES["vanishing-rows"], []), (SAMPLE, [])):
        call("watch.read", handle="solved", text=text)
        assert call("watch.solve", handle="solved") == {"output": blockfall.solve(text), "early": early}
    call("state.release", handle="solved")
