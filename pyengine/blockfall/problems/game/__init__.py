"""The playable game. Its input is the record of a game that was played."""

from collections.abc import Sequence

from ...rng import Rng
from ...settle import Result
from ...text.reading import Reading
from ..format import Format
from ..problem import Case
from . import record


class PlayedGame(Format):
    name = "game"
    rules = record.RULES
    settings = ()
    origin = 1
    lettered = True
    sifted = False
    editor = None  # a record is made by playing

    def read(self, reading: Reading) -> list[Case]:
        return record.read(reading)

    def claims(self, text: str) -> bool:
        return record.is_record(text)

    def resembles(self, text: str) -> bool:
        return record.resembles(text)

    def write_input(self, cases: Sequence[Case]) -> str:
        (case,) = cases
        assert isinstance(case, record.Dealt)
        return record.write(case.seed, (move.path for move in case.moves if move.path))

    def write_output(self, number: int, result: Result) -> str:
        return f"{result.board}\nscore {result.score}\nrows {result.rows}\n" + "game over\n" * result.ended

    def random_input(self, rng: Rng) -> str:
        from .live import random_record

        return random_record(rng)


FORMAT = PlayedGame()
