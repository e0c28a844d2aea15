"""`blockfall.show` with a board or a game."""

import pytest

import blockfall
from blockfall import Board, Game, InputError, Piece, Rules
from blockfall.notes.options import Options
from blockfall.notes.snapshot import snapshot

POST = Piece("#/#")


def game(board, column=None, piece=POST, lock=False, **rules):
    played = Game(Board(board), Rules(**rules))
    if column is not None:
        played.enter(piece, column)
    if lock:
        played.lock()
    return played


def test_a_boards_marks_are_all_settled():
    assert repr(blockfall.show(Board("o./tx"))) == "# .\n# #\n= =\n\nNo block is falling."
    assert "Week 3" in blockfall.show(Board("#"), caption="Week 3", theme="dark")._repr_svg_()


@pytest.mark.parametrize(
    ("played", "picture", "format", "outline", "caption"),
    [
        (game("../../#.", 1, entry="top", clears=True), ".o/.o/#.", "picture:clears=yes", (), ""),
        (game("../#.", 1), ".o/.o/../#.", "picture", (), "The top 2 rows here lie above"),
        (game("#./##", 1, clears=True), ".o/.o/#./##", "picture", (), "will stick out of the top"),
        (game("#./#.", 0, clears=True, lock=True), "../../#./#.", "picture:clears=yes", ((0, 0), (1, 0)), "is over"),
        (game("../#.", 0, lock=True, draws_overflow=True), "../#./#.", "picture", ((0, 0),), "cells of the last block"),
        (game("../#.", 0, entry="top"), "../#.", "picture", ((0, 0), (1, 0)), "no room to enter"),
        (game("../..", 0, lock=True, top_row_ends=True), "#./#.", "picture", (), "the top row holds a cell"),
        (game("../..", 0, top_row_ends=True), "o./o./../..", "picture", (), "will leave a cell"),
    ],
    ids=["falling", "above", "will overflow", "overflow", "drawn overflow", "no room", "top row", "will fill the top"],
)
def test_a_game_is_shown_as_it_stands(played, picture, format, outline, caption):
    before = dict(vars(played))
    text, options = snapshot(played, Options())
    assert (Board(text), options.format, options.outline) == (Board(picture), format, outline)
    assert caption in options.caption if caption else not options.caption
    assert repr(blockfall.show(played, step="last")).endswith(options.caption)
    assert vars(played) == before


def test_a_clear_that_saves_the_block_is_shown():
    text, options = snapshot(game("#./.#", 1, clears=True, clears_first=True), Options())
    assert Board(blockfall.solve(text, options.format)) == Board("../../.o/.#")
    assert "ends the game" not in options.caption


def test_the_users_outline_and_caption_are_kept():
    _, options = snapshot(game("../#.", 1), Options(outline=((1, 0),), caption="第三周", lang="zh-CN"))
    assert options.outline == ((3, 0),)
    assert options.caption.startswith("第三周 (图中最上面 2 行")


@pytest.mark.parametrize(
    ("what", "options", "said"),
    [
        (Board.empty(201, 4), {}, "201 high and 4 wide; each side can be at most 200"),
        (Board("#."), {"format": "ccf"}, "takes no format"),
        (Board("#."), {"step": 3}, "there is no step 3"),
        (Board("#."), {"mode": "play"}, "takes a game record"),
    ],
)
def test_errors(what, options, said):
    with pytest.raises(InputError, match=said):
        blockfall.show(what, **options)


def test_anything_else_is_a_type_error():
    with pytest.raises(TypeError, match="a Board or a Game, not Piece"):
        blockfall.show(POST)
