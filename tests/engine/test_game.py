import random

import pytest

import blockfall
from blockfall import Board, Game, InputError, Piece
from blockfall.formats import record
from blockfall.live import TICK, LiveGame

# Stored by a user: it must replay to this board in every release, under every Python.
RECORD = "blockfall game 1\nseed 5\nL2 T X\nR2 D2 X\nT X\nL3 D\nend\n"


def game_on(picture, piece, column):
    game = Game(Board(picture), record.RULES)
    game.enter(Piece(piece), column)
    return game


def test_sideways_moves_respect_the_stack_and_the_walls():
    game = game_on("#.../#...", "oo", 1)
    assert not game.act("L")
    assert game.act("R")
    assert not game.act("R")


def test_down_is_checked():
    game = game_on("../../#.", "oo", 0)
    assert game.act("D")
    assert not game.act("D")
    assert game.block.cells == ((1, 0), (1, 1))


def test_a_new_block_never_overlaps_the_stack():
    game = game_on(".../.#./.#.", "oo/oo", 0)
    assert game.ending == "no-room"
    assert not game.lock()
    assert game.board == Board(".../.#./.#.")


def test_the_end_is_judged_after_rows_vanish():
    saved = game_on(".../#.#/#.#", "i/i/i", 1)
    saved.lock()
    assert (saved.over, saved.board, saved.score) == (False, Board(".../.../.i."), 300)
    lost = game_on(".../#../#..", "i/i/i", 1)
    lost.lock()
    assert lost.ending == "top-row"


def test_nothing_happens_after_the_end():
    live = LiveGame(1)
    while not live.game.over:
        live.act(TICK)
    before = live.record, live.output
    assert [live.act(action) for action in (TICK, *"LRTDX")] == [[]] * 6
    assert (live.record, live.output) == before


def test_a_turn_is_clockwise_within_the_box_and_needs_room():
    game = game_on(".../.../...", ".t./ttt/...", 0)
    assert game.act("T")
    assert game.block.piece == Piece(".t./.tt/.t.")
    assert not game_on(".../.../.#.", ".t./ttt/...", 0).act("T")


def test_scores_and_rising_speed():
    assert [record.RULES.points(rows) for rows in (1, 2, 3, 4)] == [100, 300, 500, 800]
    live = LiveGame(1)
    slow = live.interval
    live.game.rows = 10
    assert (live.level, live.interval < slow) == (2, True)


def greedy(live, chance):
    """Keys that play well enough to clear rows."""

    def cost(keys):
        game = Game(live.game.board, record.RULES)
        game.block = live.game.block
        for key in keys:
            game.act(key)
        game.lock()
        board = game.board
        holes = sum(not board.filled(r + 1, c) for r, c in board.cells)
        return 30 * holes + sum(board.height - r for r, _ in board.cells) + chance.random()

    return min(("T" * turns + side * far for turns in range(4) for side in "LR" for far in range(6)), key=cost)


@pytest.mark.parametrize("seed", range(4))
def test_a_record_replays_the_game_step_for_step(seed):
    chance, live, seen = random.Random(seed), LiveGame(seed), {}
    while not live.game.over:
        skilled = live.game.count < 40
        for action in [*greedy(live, chance), "X"] if skilled else [chance.choice([TICK, TICK, *"LRTDX"])]:
            if live.act(action):
                seen[live.number] = live.step
    assert live.game.rows > 0
    steps = blockfall.steps(live.record)
    assert blockfall.solve(live.record) == live.output
    assert len(steps) == live.number + 1
    assert {number: steps[number] for number in seen} == seen


def test_a_version_1_record_always_replays_the_same():
    assert blockfall.solve(RECORD) == "..........\n" * 12 + "..t.jj....\n..ttj.....\n..t.jiiii.\nscore 0\nrows 0\n"


@pytest.mark.parametrize(
    "text",
    [
        f"My best game:\n```text\n{RECORD}```\nBeat that, 300 points!",
        RECORD.lower().replace("\n", " "),
        RECORD.replace("seed 5", "Seed: ５").replace("L2 T X", "LLTX  # a good start").replace("\n", "\r\n"),
        "".join(f"// {line}\n" for line in RECORD.splitlines()),
        "".join(f"{number:3} | {line}\n" for number, line in enumerate(RECORD.splitlines(), 1)),
        RECORD.removesuffix("end\n"),
    ],
)
def test_a_record_as_people_paste_it(text):
    assert list(blockfall.steps(text)) == list(blockfall.steps(RECORD))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("game 1", "game 2", "line 1 gives record version 2"),
        ("seed 5\n", "", "line 2 should give the game's seed"),
        ("R2 D2", "R2 Q2", "line 4 has “Q2”"),
        ("D2", "D999999", "by line 4 the record has more than"),
    ],
)
def test_a_bad_record_names_the_line(old, new, said):
    with pytest.raises(InputError, match=said):
        blockfall.solve(RECORD.replace(old, new))
