"""NTHU's Data Structures course, project 1: full rows vanish, and only then is an overflow judged."""

from collections.abc import Sequence

from ...cells import EMPTY, FILLED
from ...rules import Rules
from ...settle import Result
from ...text.reading import Reading
from ..format import Files, Format
from ..problem import Case
from . import reader
from .shapes import NAMES

DIGITS = str.maketrans({EMPTY: "0", FILLED: "1"})


class NthuDs(Format):
    name = "nthu-ds"
    rules = Rules(clears=True, clears_first=True, draws_overflow=True)
    files = Files("tetris.data", "tetris.final")
    origin = 1
    sifted = False

    def read(self, reading: Reading) -> list[Case]:
        return reader.read(reading)

    def claims(self, text: str) -> bool:
        return reader.claims(text)

    def write_input(self, cases: Sequence[Case]) -> str:
        ((board, moves),) = cases
        lines = (f"{NAMES[piece.lettered()]} {column + 1}\n" for piece, column, _ in moves)
        return f"{board.height} {board.width}\n{''.join(lines)}End\n"

    def write_output(self, number: int, result: Result) -> str:
        return f"{result.board}\n".translate(DIGITS)


FORMAT = NthuDs()
