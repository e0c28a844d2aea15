"""Checking a program for NTHU 14322. The judge's sample is not available to us, so part of the rules is our reading."""

import re
from collections.abc import Sequence

from ...cells import EMPTY
from ...check.checks import Checks
from ...check.model import simulate
from ...check.output import Output, lines_of, split_rows
from ...check.program import Attempt
from ...check.suite import TestCase
from ...check.variants import Variant
from ...messages import Message, message
from ..problem import Case
from . import write_move
from .reader import LEAST_SIDE, MOST_SIDE, PROMISED_CASES


class NthuChecks(Checks):
    heights = widths = range(LEAST_SIDE, MOST_SIDE + 1)
    most_cases = PROMISED_CASES
    mark = None

    def read_output(self, test: TestCase, text: str) -> Output:
        """The layout around the fields is only our reading, so nothing but their rows is compared."""
        own = {EMPTY, *(move.piece.letter for case in test.cases for move in case.moves)}
        widths, lines, rows = {case.board.width for case in test.cases}, lines_of(text), []
        for line in lines:
            words = line.strip("|").split()
            row = "".join(words)
            if len(words) in (1, len(row)) and (
                (len(row) >= min(widths) and own.issuperset(row)) or (len(row) in widths and _drawn_otherwise(row))
            ):
                rows.append(row)
        return split_rows(test, rows)._replace(ignored=len(rows) < len(lines))

    def cut_short(self, cases: Sequence[Case], wanted: Sequence[int | None]) -> str:
        return f"{len(cases)}\n" + "".join(
            f"{board.height} {board.width}\n{''.join(map(write_move, moves[:count]))}" + "0 0 0\n" * (count is None)
            for (board, moves), count in zip(cases, wanted, strict=True)
        )

    def notes_on_pass(self, ignored: bool) -> list[Message]:
        return [message("check.reading.ignored" if ignored else "check.reading.rows")]

    def notes_on_failure(self, failure: Attempt) -> list[Message]:
        test, run, output = failure
        notes = []
        if not run.fault and (output.flaws or None in output.answers):
            notes.append(message("check.reading.layout"))
        if [each.board for each in simulate(self.format, test.cases, {Variant.STARTS_INSIDE})] != test.answers:
            notes.append(message("check.reading.entry"))
        for number, (case, result) in enumerate(zip(test.cases, test.results, strict=True), 1):
            if result.ended and (len(case.moves) > result.dropped + 1 or number < len(test.cases)):
                notes.append(message("check.reading.after-end"))
                break
        return notes


def _drawn_otherwise(row: str) -> bool:
    """Whether this is a field's row with the wrong marks, rather than a line such as `wait...`."""
    return EMPTY in row and not re.fullmatch(r"[A-Za-z]*[A-Z][a-z]+\.+|\d+\.\d*", row)
