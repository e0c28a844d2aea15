"""Google Kick Start 2014, round C, "Tetris": full rows vanish, and an overflow is judged before they do."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...piece import Move
from ...rules import Rules
from ...settle import Result
from ...text.reading import Reading
from ..format import Format
from ..problem import Case
from ..sequences import sequence
from . import reader

if TYPE_CHECKING:
    from ...check.checks import Checks


class Kickstart(Format):
    name = "kickstart"
    rules = Rules(clears=True)
    game_over = "Game Over!"
    mistakes = ("stale-end", "stale-field", "unread-rest")

    def read(self, reading: Reading) -> list[Case]:
        return reader.read(reading)

    def likeness(self, lines: list[list[str]]) -> float:
        return reader.likeness(lines)

    def write_input(self, cases: Sequence[Case]) -> str:
        return f"{len(cases)}\n" + "".join(
            f"{board.width} {board.height} {len(moves)}\n{''.join(map(write_move, moves))}" for board, moves in cases
        )

    def write_output(self, number: int, result: Result) -> str:
        return f"Case #{number}:\n{self.game_over if result.ended else result.board}\n"

    def examples(self) -> dict[str, str]:
        return {"vanishing-rows": self.write_input([sequence(8, 6, "I0@0 O0@4 J0@0 T2@2 L1@0 I1@5 O0@3 S0@1")])}

    def checks(self) -> "Checks":
        from .checks import KickstartChecks

        return KickstartChecks(self)


def write_move(move: Move) -> str:
    kind, turns = reader.CODES[move.piece.lettered("x")]
    return f"{kind} {turns} {move.column}\n"


FORMAT = Kickstart()
