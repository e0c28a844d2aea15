"""Checking a program for NTHU's Data Structures project."""

from ...check.checks import Checks
from ...check.program import Attempt
from ...messages import Message, message
from .reader import MOST_COLUMNS, MOST_ROWS, PROMISED_BLOCKS


class NthuDsChecks(Checks):
    heights, widths = range(1, MOST_ROWS + 1), range(1, MOST_COLUMNS + 1)
    most_blocks = PROMISED_BLOCKS
    digits = True

    def notes_on_failure(self, failure: Attempt) -> list[Message]:
        wrong_board = failure.output.answers not in ([None], failure.test.answers)
        return [message("check.reading.drawn")] if wrong_board and failure.test.results[0].ended else []
