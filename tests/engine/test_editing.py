import json
from contextlib import suppress
from itertools import product

import pytest

import blockfall
from blockfall import TETROMINOES, Board, InputError, Piece, bridge
from blockfall.problems import FORMATS, format_named, random_input
from blockfall.problems.sequences import with_block, without_last_block
from blockfall.rng import Rng
from tests.engine.test_as_typed import KICKSTART, NTHU
from tests.helpers import EXAMPLES, SAMPLE, with_line

Draft = FORMATS["ccf"].draft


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
        draft.paint_pattern(cell)
    again = Draft(draft.text)
    assert again.landing == ()
    again.paint_pattern((0, 0))
    assert again.landing == ((12, 2),)


def test_blocks_are_added_and_removed():
    for text in (NTHU, KICKSTART):
        added = blockfall.read(with_block(blockfall.read(text), 2, Piece("oo/oo"), 99))
        board, moves = added.case(2)
        assert (moves[-1].piece.lettered(), moves[-1].column) == (TETROMINOES["O"], board.width - 2)
        assert without_last_block(added, 2) == text


def test_a_stroke_switches_its_first_cell_and_makes_the_rest_like_it():
    text = call("edit.paint", format="ccf", text=SAMPLE, cell=[10, 6])
    for column in (7, 8):
        text = call("edit.paint", format="ccf", text=text, cell=[10, column], like=[10, 6])
    assert text == with_line(SAMPLE, 11, "0 0 0 0 0 0 1 1 1 0")
    assert call("edit.paint", format="ccf", text=text, cell=[10, 7]) == with_line(SAMPLE, 11, "0 0 0 0 0 0 1 0 1 0")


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


def test_only_a_board_with_one_block_is_a_draft():
    assert call("edit.draft", text=SAMPLE).keys() == {"format", "pattern", "landing"}
    for text, format in ((NTHU, None), (SAMPLE, "nthu"), (with_line(SAMPLE, 7, "0 0"), None), ("", None)):
        assert call("edit.draft", text=text, format=format) is None


SMALL = "ccf:height=6,width=5,clears=yes"
SMALL_INPUT = "0 0 0 0 0\n" * 5 + "1 0 0 0 1\n" + "0 0 0 0\n0 1 1 1\n0 0 0 0\n0 0 0 0\n1\n"


def edited(text, format, *changes):
    for name, arguments in changes:
        text = call(f"edit.{name}", text=text, format=format, **arguments)
    return text


def test_a_board_is_edited_under_its_settings():
    draft = call("edit.draft", text=SMALL_INPUT, format=SMALL)
    assert (draft["format"], draft["landing"]) == (SMALL, [[5, 1], [5, 2], [5, 3]])
    text = edited(SMALL_INPUT, SMALL, ("pick", {"shape": "O"}), ("drag", {"to": [3, 9]}), ("paint", {"cell": [4, 0]}))
    assert blockfall.solve(text, SMALL).split("\n")[3:6] == ["0 0 0 1 1", "1 0 0 1 1", "1 0 0 0 1"]
    assert call("edit.draft", text=SMALL_INPUT) is None


def test_a_long_board_with_line_numbers_is_painted_in_place():
    format = "ccf:height=200,width=100"
    lines = ["0 " * 99 + "0"] * 200 + ["1 1 1 1"] + ["0 0 0 0"] * 3 + ["9"]

    def numbered():
        return "".join(f"{number} {line}\n" for number, line in enumerate(lines, 1))

    text = edited(numbered(), format, ("paint", {"cell": [199, 0]}), ("slide", {"columns": 1}))
    lines[199], lines[-1] = "1" + lines[199][1:], "10"
    assert text == numbered()


@pytest.mark.parametrize("format", ["ccf:height=4,width=4", SMALL, "ccf:height=40,width=15", "picture:clears=yes"])
def test_any_change_leaves_a_text_that_is_the_board_just_edited(format):
    for seed in range(5):
        text, rng = random_input(format, seed), Rng(seed)
        blockfall.read(text, format)
        for _ in range(20):
            draft = format_named(format).draft(text)
            with suppress(InputError):  # there may be no room to turn
                draft.paint((rng.below(draft.board.height), rng.below(draft.board.width)), rng.chance(70))
                draft.slide(rng.between(-3, 3), rng.between(-1, 1))
                draft.pick(TETROMINOES[rng.choice("IOTSZJL")]) if rng.chance(30) else draft.turn()
            again = format_named(format).draft(text := draft.text)
            assert (again.board.cells, again.block.cells) == (draft.board.cells, draft.block.cells), text


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        (".oo./..o./..../x..x", ("paint", {"cell": [3, 1]}), ".oo./..o./..../xx.x"),
        (".oo./..o./..../#..#", ("paint", {"cell": [0, 1]}), ".oo./..o./..../#..#"),
        (".oo./..o./..../#..#", ("clear", {}), ".oo./..o./..../...."),
        (".oo./..o./..../#..#", ("turn", {}), "..o./.oo./..../#..#"),
        (".oo./..o./..../#..#", ("slide", {"columns": 5}), "..oo/...o/..../#..#"),
        (".oo./..o./..../#..#", ("drag", {"to": [2, 0]}), "..../..../oo../#o.#"),
        (".oo./..o./..../#..#", ("drag", {"to": [2, 2]}), ".oo./..o./..../#..#"),
        (".oo#/..o./..../#..#", ("pick", {"shape": "I"}), "...#/oooo/..../#..#"),
        ("..../..../..../#..#", ("pick", {"shape": "O"}), ".oo./.oo./..../#..#"),
        ("□●□/□□□/■□□", ("paint", {"cell": [2, 2]}), "□●□/□□□/■□■"),
    ],
)
def test_a_picture_changes_and_the_words_around_it_stay(before, change, after):
    def typed(picture):
        return "Figure one:\n" + "".join(f"  {' '.join(row)}  // a row\n" for row in picture.split("/"))

    assert call("edit.draft", text=typed(before))["pattern"] is None
    assert edited(typed(before), "picture", change) == typed(after)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("pick", {"text": "o..\n...\n", "format": "picture"}),
        ("add_block", {"text": "5 3\nEnd\n", "format": "nthu-ds", "case": 1, "turns": 0, "column": 0}),
    ],
)
def test_a_shape_with_no_room_is_refused(name, arguments):
    reply = json.loads(bridge.call(f"edit.{name}", json.dumps({**arguments, "shape": "I"})))
    assert reply["error"]["key"] == "edit.no-room"


@pytest.mark.parametrize("name", [name for name, format in FORMATS.items() if format.editor == "sequence"])
def test_every_sequence_takes_every_shape(name):
    format = f"{name}:clears=yes,clears-first=yes"
    text = random_input(format, 1)
    for shape, turns in product(TETROMINOES, range(4)):
        added = edited(text, format, ("add_block", {"case": 1, "shape": shape, "turns": turns, "column": 1}))
        piece, column, _ = blockfall.read(added, format).case(1).moves[-1]
        assert (piece.lettered(), column) == (TETROMINOES[shape].turned(turns), 1)
        assert edited(added, format, ("remove_block", {"case": 1})) == text


def test_solving_gives_the_judges_output_and_the_cases_that_end_early():
    for text, early in ((EXAMPLES["many-blocks"], [1]), (EXAMPLES["vanishing-rows"], []), (SAMPLE, [])):
        call("watch.read", handle="solved", text=text)
        assert call("watch.solve", handle="solved") == {"output": blockfall.solve(text), "early": early}
    call("state.release", handle="solved")
