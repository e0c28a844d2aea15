import json
import zlib
from base64 import urlsafe_b64decode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import blockfall
from blockfall import Board, Game, Move, Piece, Rules, timeline
from blockfall.draw import frames
from blockfall.drop import landing
from blockfall.problems import FORMATS, kickstart, nthu, random_input
from blockfall.problems.problem import Case
from blockfall.problems.sequences import sequence
from blockfall.settle import settle
from blockfall.step import block_steps, end
from tests.engine import obvious
from tests.helpers import EXAMPLES


def pictures(height, width, marks):
    return st.lists(st.text(marks, min_size=width, max_size=width), min_size=height, max_size=height)


@st.composite
def cases(draw):
    """Any shapes, with gaps and blank edges, on any board, with full rows and overhangs."""
    height, width = draw(st.integers(1, 9)), draw(st.integers(1, 5))
    filled = draw(st.integers(0, height))
    board = Board(["." * width] * (height - filled) + draw(pictures(filled, width, ".#")))
    moves = []
    for _ in range(draw(st.integers(0, 12))):
        rows = draw(pictures(draw(st.integers(1, 3)), draw(st.integers(1, min(3, width))), "a."))
        if "a" in "".join(rows):
            moves.append(Move(Piece(rows), draw(st.integers(0, width - len(rows[0])))))
    return Case(board, tuple(moves))


@settings(max_examples=600)
@given(cases(), st.sampled_from(["nthu", "nthu-ds"]), st.booleans(), st.booleans())
def test_the_short_cut_and_the_timeline_equal_the_stepping_engine(case, name, clears, first):
    format = FORMATS[name].with_values({"clears": clears, "clears-first": first})
    game = Game(case.board, format.rules)
    stepped = [step for move in case.moves for step in block_steps(game, move, format.origin)]
    stepped.append(end(game, len(case.moves)))
    blocks = [(move.piece.rows, move.column) for move in case.moves]
    plainly = obvious.play(case.board.rows, blocks, True, clears, first, format.rules.draws_overflow)
    assert (game.board.rows, game.count, game.over) == plainly
    assert settle(*case, format.rules)[:4] == (game.board, game.count, game.over, game.rows)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(timeline, "STRIDE", 2)
        steps = timeline.Timeline(case, format)
        assert list(steps) == stepped
        assert [steps[index] for index in range(len(steps))] == stepped
        assert steps[1:9] == stepped[1:9]
        assert steps[::-2] == stepped[::-2]


@settings(max_examples=200)
@given(cases(), st.integers(-3, 8))
def test_a_landing_is_where_the_stop_rule_stops_a_block(case, top):
    """Also from inside the board, beneath an overhang."""
    for piece, column, _ in case.moves:
        game = Game(case.board)
        if game.enter(piece, column, top):
            landed = landing(case.board, game.block)
            while game.fall():
                pass
            assert landed == game.block


def test_resting_in_the_top_row_is_fine_but_sticking_out_ends_the_game():
    text = nthu.FORMAT.write_input([sequence(4, 4, "I1@0 O0@2 O0@0 O0@2")])
    assert blockfall.solve(text) == "i...\ni...\ni.oo\ni.oo\n"
    last = blockfall.steps(text)[-1]
    assert last.piece == ((-2, 0), (-2, 1), (-1, 0), (-1, 1))
    assert last.message.say().endswith("2 of 4 blocks dropped.")


def test_fields_have_one_blank_line_between_them():
    assert blockfall.solve("2\n4 4\n1 4 0\niiii\n0 0 0\n4 4\n0 0 0\n") == "....\n" * 3 + "iiii\n\n" + "....\n" * 4


def test_rows_vanish_as_a_step_of_their_own():
    text = kickstart.FORMAT.write_input([sequence(3, 3, "J0@0")])
    *_, lock, clear, _ = blockfall.steps(text)
    assert (lock.kind, lock.board, lock.full) == ("lock", Board(".../x../xxx"), (2,))
    assert (clear.kind, clear.board, clear.full) == ("clear", Board(".../.../x.."), (2,))
    assert blockfall.solve(text) == "Case #1:\n...\n...\nx..\n"


def test_kickstart_judges_the_end_before_rows_vanish():
    assert blockfall.solve("1\n1 3 1\n6 0 0\n") == "Case #1:\nGame Over!\n"
    assert blockfall.solve("1\n1 4 1\n6 0 0\n") == "Case #1:\n.\n.\n.\n.\n"


@pytest.mark.parametrize(
    ("rules", "after", "count"),
    [
        (Rules(clears=True), "..../#.../###.", 0),
        (Rules(clears=True, clears_first=True), "...#/...#/#..#", 1),
        (Rules(clears=True, draws_overflow=True), "...#/#..#/####", 0),
    ],
)
def test_a_clear_saves_an_overflow_only_where_rows_vanish_first(rules, after, count):
    game = Game(Board("..../#.../###."), rules)
    assert game.drop(Piece("#/#/#/#"), 3) == bool(count)
    assert (game.board, game.count, game.over) == (Board(after), count, not count)


def test_kickstart_turns_counter_clockwise():
    assert blockfall.solve("1\n4 2 1\n3 1 0\n") == "Case #1:\n..x.\nxxx.\n"


def test_a_long_case_is_not_held_in_memory():
    steps = blockfall.steps("1\n100 100 5000\n" + "".join(f"5 0 {2 * (n % 50)}\n" for n in range(5000)))
    assert len(steps) == 5000 * 102 + 100 + 1
    assert steps[-2].kind == "clear"
    assert steps[255_051].number == 2501


@pytest.mark.parametrize("format", FORMATS)
def test_random_inputs_keep_the_promises_and_survive_a_round_trip(format):
    for seed in range(30):
        text = random_input(format, seed)
        problem = blockfall.read(text)
        assert (problem.format.name, problem.warnings) == (format, ())
        assert problem.format.write_input(problem.cases) == text


def test_stored_steps_hold_the_whole_case():
    text = EXAMPLES["many-blocks"]
    stored = json.loads(zlib.decompress(urlsafe_b64decode(frames.stored(text, blockfall.read(text), 2) + "==")))
    frame, steps = {}, blockfall.steps(text, case=2)
    for change, step in zip(stored["frames"], steps, strict=True):
        frame |= change
        assert (tuple(frame["board"]), tuple(map(tuple, frame["hits"]))) == (step.board.rows, step.hits)
    assert (stored["case"], stored["cases"], stored["version"]) == (2, 2, 1)


def test_scores_follow_the_rules():
    assert [Rules(scores=(1, 3)).points(rows) for rows in range(4)] == [0, 1, 3, 3]
