"""A board as a teacher draws it: `.` is empty, `#` or `x` is settled, and `o` is the falling block, where it starts."""

from collections.abc import Sequence

from ...drop import Block
from ...rng import Rng
from ...rules import Rules
from ...settle import Result
from ...step import Wording
from ...text.reading import Reading
from ..draft import Draft
from ..format import Format
from ..problem import Case


class Picture(Format):
    name = "picture"
    rules = Rules(entry="top")
    one_block = True
    origin = 1
    editor = "board"
    wording = Wording(enter="step.enter-drawn", end="step.end-picture", no_blocks="step.end-still")
    sifted = False  # to the sifter, `#` starts a comment

    def read(self, reading: Reading) -> list[Case]:
        from .reader import read

        return read(reading)

    def resembles(self, text: str) -> bool:
        from .rows import resembles

        return resembles(text)

    def write_input(self, cases: Sequence[Case]) -> str:
        ((board, moves),) = cases
        for piece, column, _ in moves:
            board = board.merged(Block(piece.lettered("o"), 0, column))
        return f"{board}\n"

    def write_output(self, number: int, result: Result) -> str:
        return f"{result.board}\n"

    def examples(self) -> dict[str, str]:
        return {"small-picture": ".oo..\n..o..\n..o..\n.....\n.#...\n##.#.\n"}

    def random_input(self, rng: Rng) -> str:
        from .examples import random_case

        return self.write_input([random_case(rng)])

    def draft(self, text: str) -> Draft | None:
        from .draft import find_draft

        return find_draft(text)


FORMAT = Picture()
