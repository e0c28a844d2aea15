"""A game being played: the player's keys and the clock go in, steps and a record come out."""

from .formats import record
from .game import DOWN, DROP, Game
from .piece import Move
from .settle import Result
from .step import Step, end, lock, look

TICK = "tick"
ROWS_PER_LEVEL = 10


class LiveGame:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.game = Game(record.BOARD, record.RULES)
        self._letters: list[str] = []
        self._dealer = record.deal(seed)
        self.next: Move = next(self._dealer)
        self.number = -1
        """The place of `step` among the steps of the record."""
        self._enter([])

    def act(self, action: str) -> list[Step]:
        """Carry out a record's letter, or a `TICK` of the clock. Returns the steps that it caused, if any."""
        game, origin, steps = self.game, record.FORMAT.origin, list[Step]()
        if game.over:
            return steps
        if action == TICK:
            action = DROP if self.step.hits else DOWN
        if action == DROP:
            while game.fall():
                self.number += 1
            self._letters.append(DROP)
            return self._enter(list(lock(game, origin)))
        if not game.act(action):
            return steps
        self._letters.append(action)
        return self._show([look(game, origin, action)])

    @property
    def level(self) -> int:
        return 1 + self.game.rows // ROWS_PER_LEVEL

    @property
    def interval(self) -> int:
        """Milliseconds between ticks."""
        return max(80, round(800 * 0.8 ** (self.level - 1)))

    @property
    def output(self) -> str:
        game = self.game
        return record.write_output(1, Result(game.board, game.count, game.over, game.rows, game.score))

    @property
    def record(self) -> str:
        return record.write_input([record.played(self.seed, "".join(self._letters))])

    def _enter(self, steps: list[Step]) -> list[Step]:
        move, self.next = self.next, next(self._dealer)
        if self.game.enter(move.piece, move.column):
            return self._show([*steps, look(self.game, record.FORMAT.origin, entering=True)])
        return self._show([*steps, end(self.game, self.game.count, single=False)])

    def _show(self, steps: list[Step]) -> list[Step]:
        self.step = steps[-1]
        self.number += len(steps)
        return steps
