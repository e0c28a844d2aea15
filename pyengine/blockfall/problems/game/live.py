"""A game being played: the player's keys and the clock go in, steps and a record come out."""

from ...game import Game
from ...piece import Move
from ...rng import Rng
from ...settle import Result
from ...steer import DOWN, DROP, LEFT, RIGHT, TURN, paths
from ...step import Step, end, entry, lock, look
from . import FORMAT, record

TICK = "tick"
ROWS_PER_LEVEL = 10


class LiveGame:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.game = Game(record.BOARD, record.RULES)
        self._lines = ""
        """The record's lines for the blocks that have locked. They are written once, as every move asks for it."""
        self._path = ""
        self._dealer = record.deal(seed)
        self.next: Move = next(self._dealer)
        self.number = -1
        """The place of `step` among the steps of the record."""
        self.step: Step
        self._enter([])

    def act(self, action: str) -> list[Step]:
        """Carry out a record's letters, or a `TICK` of the clock. Returns the steps of the last move made."""
        if action == TICK:
            action = DROP if self.step.hits else DOWN
        steps: list[Step] = []
        for path in paths(action):
            if self.game.over:
                break
            steps = self._follow(path)
        return steps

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
        return FORMAT.write_output(1, Result(game.board, game.count, game.over, game.rows, game.score))

    @property
    def record(self) -> str:
        return record.write_lines(self.seed, self._lines + (self._path and record.line(self._path)))

    def _follow(self, path: str) -> list[Step]:
        game, board, origin, last = self.game, self.game.board, FORMAT.origin, None
        for run in game.follow(path):
            if run.length or run.letter == DROP:
                self._path += DROP if run.letter == DROP else run.letter * run.length
                self.number += run.length
                last = run
        if not last:
            return []
        if last.letter == DROP:
            self._lines, self._path = self._lines + record.line(self._path), ""
            return self._enter(list(lock(game, board, last, origin)))
        self.step = look(board, last.end, game.count + 1, origin, last.letter)
        return [self.step]

    def _enter(self, steps: list[Step]) -> list[Step]:
        move, self.next = self.next, next(self._dealer)
        if self.game.enter(move.piece, move.column):
            self.step = entry(self.game, FORMAT.origin, steered=True)
        else:
            self.step = end(self.game, self.game.count)
        self.number += len(steps) + 1
        return [*steps, self.step]


def random_record(rng: Rng) -> str:
    live = LiveGame(rng.below(1_000_000))
    for _ in range(rng.between(8, 14)):
        live.act(DOWN + TURN * rng.below(4) + rng.choice((LEFT, RIGHT)) * rng.below(6) + DROP)
    return live.record
