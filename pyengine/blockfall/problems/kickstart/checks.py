"""Checking a program for Kick Start's "Tetris"."""

import re
from collections.abc import Sequence

from ...check.checks import Checks
from ...check.output import ENDED, Answer, Output, board_like, first_difference, lines_of
from ...check.suite import TestCase
from ..problem import Case
from . import write_move
from .reader import MOST_SIDE, PROMISED_BLOCKS, PROMISED_CASES

HEADING = re.compile(r"(?i)^[ \t]*case[ #]*[0-9]+[ \t]*:?|Case #[0-9]+:", re.MULTILINE)
GAME_OVER = re.compile(r"(?i)game *over")


class KickstartChecks(Checks):
    heights = widths = range(1, MOST_SIDE + 1)
    most_cases = PROMISED_CASES
    most_blocks = PROMISED_BLOCKS
    mark = "x"

    def read_output(self, test: TestCase, text: str) -> Output:
        """A case's answer is looked for even under a mistyped heading, to tell a slip of layout from a wrong field."""
        before, *parts = HEADING.split(text)
        parts = [*(parts or [before]), *[""] * len(test.cases)]
        answers = [_answer(case, part) for case, part in zip(test.cases, parts, strict=False)]
        unexplained = answers == test.answers or None in answers
        return Output(False, answers, first_difference(test, text) if unexplained else ())

    def cut_short(self, cases: Sequence[Case], wanted: Sequence[int | None]) -> str:
        return f"{len(cases)}\n" + "".join(
            f"{board.width} {board.height} {len(moves)}\n{''.join(map(write_move, moves[:count]))}"
            for (board, moves), count in zip(cases, wanted, strict=True)
        )


def _answer(case: Case, text: str) -> Answer | None:
    if GAME_OVER.search(text):
        return ENDED
    rows = ["".join(line.split()) for line in lines_of(text)]
    return board_like(case.board, rows) or board_like(case.board, [row for row in rows if not row.strip(".x")])
