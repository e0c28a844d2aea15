"""Marking. In a picture `#` is a filled cell, and `x` a cell of the learner's answer (`X` where it is also filled)."""

import pytest

from blockfall import InputError
from blockfall.board import Board
from blockfall.piece import Move, Piece
from blockfall.practise.marking import mark, read_answer, solution
from blockfall.practise.question import ask
from blockfall.problems import ccf, kickstart, nthu
from blockfall.problems.problem import Case
from blockfall.problems.sequences import sequence
from blockfall.timeline import Timeline

HOOK = "..../.##./.#../...."
LEDGE = "...... ...... ...... ...... ...... ...#.. ...... ...... ......"
FLAT = LEDGE.replace("#", ".")


def question(kind, board=LEDGE, pattern=HOOK, shift=2, at=0, listed=0):
    return ask(kind, Timeline(Case(Board(board), (Move(Piece(pattern), shift - 1),)), ccf.FORMAT), at, listed)


def cells(picture):
    return frozenset((r, c) for r, row in enumerate(picture.split()) for c, mark in enumerate(row) if mark in "xX")


def reason(asked, given):
    """The fault's key and the known mistake's name."""
    verdict = mark(asked, cells(given) if isinstance(given, str) else given)
    assert not verdict.correct
    return verdict.fault and verdict.fault.key, verdict.known and verdict.known.mistake.name


@pytest.mark.parametrize(
    ("kind", "right", "said"),
    [
        ("blue", "...... ...x.. ..x...", "The blue cells are (3, 3), (2, 4)."),
        ("orange", "...... ...... ...x.. ..x...", "The orange cells are (4, 3), (3, 4), directly beneath the blue."),
        ("land", ". . . . ..xx.. ..x#..", "It lands on (5, 3), (6, 3), (5, 4), where orange (6, 4) is filled."),
    ],
)
def test_the_right_cells(kind, right, said):
    assert mark(question(kind), cells(right)).correct
    assert solution(question(kind)).say().replace("\xa0", " ") == said


@pytest.mark.parametrize(
    ("kind", "given", "fault", "mistake"),
    [
        ("blue", "...... ...... ..x...", "missed", "lowest-row-only"),
        ("blue", "...... ...x..", "missed", None),
        ("blue", "...... ..xx.. ..x...", "not-lowest", None),
        ("blue", "...... ...... ...x.. ..x...", "blue-swapped", None),
        ("blue", "...... ...... ..xx..", "not-in-block", None),
        ("orange", "...... ...x.. ..x...", "orange-swapped", None),
        ("orange", "...... ...... ...... ..x...", "missed", "lowest-row-only"),
        ("orange", "...... ...... ...x.. .xx.x.", "no-such-column", "blank-column"),
        ("orange", "...... ...... ...... ..xx..", "not-beneath", None),
        ("orange", "...... ...... ..xx..", "in-block", None),
        ("land", ". . . . ..xx..", "cell-count", None),
        ("land", ". . . . ..xx.. ...X..", "shape", None),
        ("land", ". . . . .xx... .x.#..", "column", None),
        ("land", ". . . ..xx.. ..x...", "too-high", None),
        ("land", ". . . . . ..xX.. ..x...", "overlap", None),
        ("land", ". . . . . ...#.. . ..xx.. ..x...", None, "lowest-row-only"),
    ],
)
def test_wrong_cells_get_their_reason(kind, given, fault, mistake):
    assert reason(question(kind), given) == (fault and f"fault.{fault}", mistake)


def test_landings_that_a_known_mistake_explains():
    square = "..../.##./.##./...."
    assert reason(question("land", pattern=square), ". . . . . ...#.. . ..xx.. ..xx..")[1] == "through-overhang"
    assert reason(question("land", pattern=square), ". . . . . ...#.. ..xx.. ..xx..") == ("fault.too-low", None)
    assert reason(question("land", FLAT, square), ". . . . . . ..xx.. ..xx..")[1] == "box-floor"
    assert reason(question("land", pattern=square, shift=1), ". . . .xx... .xx... ...#..")[1] == "blank-column"


def test_shift_can_be_misread_only_where_the_block_is_not_drawn():
    left, right = ". . . . . . . .xx... .x....", ". . . . . . . ...xx. ...x.."
    assert reason(question("land", FLAT, listed=1), left)[1] == "trimmed-left"
    assert reason(question("land", FLAT, listed=1), right)[1] == "column-from-0"
    assert reason(question("land", FLAT), left) == ("fault.column", None)


def test_does_it_stop_here():
    assert [question("stop", at=at).answer for at in range(4)] == [False, False, False, True]
    assert reason(question("stop", at=3), False) == (None, "lowest-row-only")
    assert reason(question("stop", FLAT, at=5), True) == (None, "box-floor")
    assert reason(question("stop", FLAT, at=6), False) == (None, "no-floor")
    assert reason(question("stop", shift=1, at=4), True) == ("fault.beside", "blank-column")


@pytest.mark.parametrize(
    ("blocks", "right", "given", "fault", "mistake"),
    [
        ("I1@0 O0@1", 2, 0, "fault.still-fits", "top-row"),
        ("I1@0 O0@0 O0@2 O0@2", 1, 3, None, "drops-on"),
        ("I0@0 I1@0 I1@0", 1, 2, None, "clears-rows"),
        ("O0@0 I1@0", 1, 2, None, "draws-overflow"),
        ("O0@0 O0@0 O0@0", 2, 3, "fault.sticks-out", None),
        ("O0@0 O0@2", 2, 1, "fault.still-fits", None),
    ],
)
def test_how_many_drop(blocks, right, given, fault, mistake):
    asked = ask("count", Timeline(sequence(4, 4, blocks), nthu.FORMAT), 0, listed=len(blocks.split()))
    assert mark(asked, right).correct
    assert reason(asked, given) == (fault, mistake)


def test_where_rows_vanish_clearing_them_is_no_mistake():
    asked = ask("count", Timeline(sequence(4, 4, "I0@0 I1@0 I1@0"), kickstart.FORMAT), 0, listed=3)
    assert mark(asked, 2).correct
    assert reason(asked, 1) == ("fault.still-fits", None)


@pytest.mark.parametrize(
    ("kind", "given"),
    [("blue", []), ("blue", [[1]]), ("land", [[1, "2"]]), ("land", True), ("stop", 1), ("count", True), ("count", 2)],
)
def test_what_is_not_an_answer_is_refused(kind, given):
    with pytest.raises(InputError, match="not an answer"):
        read_answer(question(kind, listed=1), given)


def test_a_column_with_a_gap_has_two_blue_cells_and_the_question_allows_for_it():
    gapped = question("blue", pattern="##../#.../##../....")
    assert len(gapped.answer) == 3
    assert (question("blue").prompt.key, gapped.prompt.key) == ("ask.blue", "ask.blue-gap")
