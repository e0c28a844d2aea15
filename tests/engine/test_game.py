import random

import pytest

import blockfall
from blockfall import Board, Game, InputError, Piece
from blockfall.problems.game import record
from blockfall.problems.game.live import TICK, LiveGame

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


@pytest.mark.parametrize("seed", range(6))
def test_a_path_is_followed_as_its_letters_would_be_one_by_one(seed):
    chance = random.Random(seed)
    letters = "".join(chance.choice("LRTDLRTDX") * chance.choice([1, 1, 2, 3, 4, 7]) for _ in range(60))
    game, dealer, places = Game(record.BOARD, record.RULES), record.deal(seed), []
    moves = {"L": lambda: game.push(-1), "R": lambda: game.push(1), "T": game.turn, "D": game.fall}
    for letter in "X" + letters:
        if letter == "X":
            while game.fall():
                places.append(game.block)
            game.lock()
        if game.enter(*next(dealer)[:2]) if letter == "X" else moves[letter]():
            places.append(game.block)
    text = f"blockfall game 1\nseed {seed}\n{letters}"
    steps = blockfall.steps(text)
    assert [step.block for step in steps if step.kind in ("fall", "stop")] == places
    assert [steps[number] for number in range(len(steps))] == list(steps)
    resumed = LiveGame(seed)
    resumed.act(letters)
    assert (resumed.output, resumed.game.board) == (blockfall.solve(text), game.board)
    assert steps[resumed.number] == resumed.step


@pytest.mark.parametrize("letters", ["X" * 40, "L5XR5X" * 40, "X2 T", "X2"])
@pytest.mark.parametrize("seed", range(4))
def test_a_record_ends_at_its_last_block(seed, letters):
    steps = blockfall.steps(f"blockfall game 1\nseed {seed}\n{letters}")
    assert steps[-1].number == len(steps.case.moves)
    assert steps[-1].number >= steps[-2].number


def test_a_long_run_is_not_played_move_by_move(monkeypatch):
    looks, filled = [], Board.filled
    monkeypatch.setattr(Board, "filled", lambda board, *cell: looks.append(cell) or filled(board, *cell))
    text = "blockfall game 1\nseed 5\nT499999 X"
    assert blockfall.solve(text) == blockfall.solve(text.replace("499999", "3"))
    steps = blockfall.steps(text)
    assert steps[400_001].block == steps[1].block != steps[0].block
    LiveGame(5).act("T" * 499_999)
    assert len(looks) < 1000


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
        RECORD.replace("R2", "# the second block\nR2"),
        "".join(f'"{line}",\n' for line in RECORD.lower().replace("r2 d2", "r r\nd2").splitlines()),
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
        ("game 1", "game one", "line 1 should be “blockfall game 1”"),
        ("R2 D2", "# R2 D2", "line 4 may be data or a remark"),
        ("R2 D2", "end R2 D2", "line 4 closes the record with “end”, but more moves follow"),
        ("end\n", "end\n" + RECORD, "a second input starts on line 8"),
        ("D2", "D999999", "by line 4 the record has more than"),
    ],
)
def test_a_bad_record_names_the_line(old, new, said):
    with pytest.raises(InputError, match=said):
        blockfall.solve(RECORD.replace(old, new))


@pytest.mark.parametrize(
    ("seed", "number"),
    [("007", 7), ("9" * 15, 10**15 - 1), ("-3", 3726846214), ("Class 3B", 1886371249), ("资工一甲", 2443958513)],
)
def test_a_seed_always_names_the_same_game(seed, number):
    assert record.seed_number(seed) == number
