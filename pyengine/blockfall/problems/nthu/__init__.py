"""NTHU OJ 14322: lettered blocks fall from above into a field, until one does not fit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...piece import Move
from ...settle import Result
from ...text.reading import Reading
from ..format import Format
from ..problem import Case
from ..sequences import sequence
from . import reader

if TYPE_CHECKING:
    from ...check.checks import Checks


class Nthu(Format):
    name = "nthu"
    lettered = True
    between_outputs = "\n"
    mistakes = ("stale-end", "stale-field", "unread-rest")

    def read(self, reading: Reading) -> list[Case]:
        return reader.read(reading)

    def likeness(self, lines: list[list[str]]) -> float:
        return reader.likeness(lines)

    def write_input(self, cases: Sequence[Case]) -> str:
        return f"{len(cases)}\n" + "".join(
            f"{board.height} {board.width}\n{''.join(map(write_move, moves))}0 0 0\n" for board, moves in cases
        )

    def write_output(self, number: int, result: Result) -> str:
        return f"{result.board}\n"

    def examples(self) -> dict[str, str]:
        first = sequence(10, 8, "I0@0 O0@4 T2@1 L1@6 S0@0 J3@4 Z1@3 I1@7 T0@0 O0@5 L0@2 J0@3 I1@3 S1@6 T1@1")
        return {
            "many-blocks": self.write_input([first, sequence(6, 6, "I0@0 O0@4 J0@0 L2@1 T2@3")]),
            "empty-field": self.write_input([sequence(10, 8, "")]),
        }

    def checks(self) -> "Checks":
        from .checks import NthuChecks

        return NthuChecks(self)


def write_move(move: Move) -> str:
    return f"{move.piece.height} {move.piece.width} {move.column}\n{move.piece}\n"


FORMAT = Nthu()
