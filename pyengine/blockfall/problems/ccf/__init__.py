"""CCF CSP 201604-2: one block, given as a 4×4 pattern and a column, falls on a board of 15 rows and 10 columns."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from ...cells import EMPTY
from ...rng import Rng
from ...rules import Rules
from ...settle import Result
from ...step import Wording
from ...text.reading import Reading
from ..draft import Draft
from ..format import Format, Size
from ..problem import Case
from ..settings import HEIGHT, WIDTH
from . import reader
from .rows import drawn_size

if TYPE_CHECKING:
    from ...check.checks import Checks


class Ccf(Format):
    name = "ccf"
    rules = Rules(entry="top")
    size: Size = Size(15, 10)
    settings = (HEIGHT, WIDTH, *Format.settings)
    one_block = boxed = True
    origin = 1
    editor = "board"
    wording = Wording(enter="step.enter", end="step.end-single")
    mistakes = ("box-floor", "no-floor", "blank-column", "trimmed-left", "keeps-old-rows")

    def read(self, reading: Reading) -> list[Case]:
        return reader.read(reading, self.size)

    def likeness(self, lines: list[list[str]]) -> float:
        return reader.likeness(lines)

    def size_drawn(self, reading: Reading) -> tuple[Size, int] | None:
        return drawn_size(reading)

    def write_input(self, cases: Sequence[Case]) -> str:
        ((board, (move,)),) = cases
        return f"{digit_rows(board.rows)}{digit_rows(move.piece.rows)}{move.column + 1}\n"

    def write_output(self, number: int, result: Result) -> str:
        return digit_rows(result.board.rows)

    def examples(self) -> dict[str, str]:
        from .examples import examples

        return examples()

    def random_input(self, rng: Rng) -> str:
        from .examples import random_case

        return self.write_input([random_case(rng, self.size)])

    def draft(self, text: str) -> Draft | None:
        from .draft import find_draft

        return find_draft(text, self)

    def checks(self) -> "Checks":
        from .checks import CcfChecks

        return CcfChecks(self)


def digit_rows(rows: Sequence[str]) -> str:
    return "".join(map(_digit_row, rows))


@lru_cache(maxsize=2048)  # the checker writes thousands of boards, and ten columns make only 1,024 rows
def _digit_row(row: str) -> str:
    return " ".join("0" if mark == EMPTY else "1" for mark in row) + "\n"


FORMAT = Ccf()
