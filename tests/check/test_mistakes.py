import re

import pytest

from blockfall import Board, Move, Piece
from blockfall.check.mistakes import MISTAKES, mistakes
from blockfall.problems import FORMATS
from blockfall.problems.problem import Case

CCF, NTHU = FORMATS["ccf"], FORMATS["nthu"]
BY_NAME = {mistake.name: mistake for mistake in MISTAKES}


def ccf_case(foot, pattern, column=0):
    """`foot` is the bottom left corner of the board."""
    rows = [row.ljust(10, ".") for row in foot.split("/")]
    return Case(Board(["." * 10] * (15 - len(rows)) + rows), (Move(Piece(pattern), column),))


@pytest.mark.parametrize(
    ("name", "foot", "pattern", "wrong"),
    [
        ("through-overhang", "#.../..../....", "..../..../##../##..", "#.../##../##.."),
        ("box-floor", "....", "..../##../##../....", "##../##../...."),
        ("no-floor", "....", "..../##../##../....", "..../..../...."),
        ("last-step", "#.../....", "..../###./.#../....", "..../###./.#.."),
        ("lowest-row-only", "#.../..../....", "###./.#../..../....", "#.../###./.#.."),
        ("blank-column", "...#/....", "##../##../..../....", "##../##.#/...."),
        ("trimmed-left", "....", "..##/..##/..../....", "..../##../##.."),
        ("column-from-0", "....", "##../##../..../....", "..../.##./.##."),
        ("erases-board", "...#", "..../..../##../##..", "..../##../##.."),
        ("clears-rows", "..########", "..../..../##../##..", "..../..../##.."),
    ],
)
def test_what_a_mistake_gives(name, foot, pattern, wrong):
    outcomes = BY_NAME[name].outcomes(CCF, ccf_case(foot, pattern))
    assert wrong in ["/".join(row[:4] for row in each.board.rows[-3:]) for each in outcomes]


def test_a_mistake_that_does_not_show_gives_nothing():
    case = ccf_case("....", "..../..../..../####")
    assert {each.name for each in mistakes(CCF) if each.outcomes(CCF, case)} == {"no-floor", "column-from-0"}


def test_counts_of_blocks_dropped():
    upright, square = Piece("i/i/i/i"), Piece("oo/oo")
    case = Case(Board.empty(4, 4), (Move(upright, 0), Move(square, 0), Move(square, 2)))
    assert [each.dropped for each in BY_NAME["drops-on"].outcomes(NTHU, case)] == [2]
    assert [each.dropped for each in BY_NAME["top-row"].outcomes(NTHU, case)] == [0]


@pytest.mark.parametrize("mistake", MISTAKES, ids=BY_NAME)
def test_each_is_explained_in_two_sentences(mistake):
    assert mistake.title.say()
    assert len(re.findall(r"\.(?: |$)", mistake.explanation.say())) == 2
