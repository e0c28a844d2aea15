"""The playable game."""

from typing import TypedDict

from ..draw.frames import Frame, Layout, frame, layout
from ..problems import game
from ..problems.detect import read
from ..problems.game import record
from ..problems.game.live import LiveGame
from ..step import Step
from ..timeline import Timeline
from . import state

__all__ = ["act", "start"]


class GameReport(TypedDict):
    """A game after an action. `frames` are the steps that it caused: none, if there was no room for it.

    `blocks` have locked so far. `interval` is the milliseconds between ticks.
    """

    frames: list[Frame]
    step: int
    blocks: int
    score: int
    rows: int
    level: int
    interval: int
    over: bool
    output: str
    record: str


class GameOpened(TypedDict):
    report: GameReport
    frame: Frame
    layout: Layout


def start(handle: str, seed: str, text: str = "") -> GameOpened:
    """The game where the record `text` leaves off, or without one a new game from `seed`, a number or a word."""
    if text.strip():
        (case,) = read(text, game.FORMAT.name).cases
        assert isinstance(case, record.Dealt)
        live = LiveGame(case.seed)
        live.act("".join(move.path or "" for move in case.moves))
    else:
        live = LiveGame(record.seed_number(seed))
    state.hold(handle, live)
    return {
        "report": _report(live, []),
        "frame": _frame(live, live.step),
        "layout": layout(Timeline(record.played(live.seed, ""), game.FORMAT)),
    }


def act(handle: str, action: str) -> GameReport:
    """`action` is a record's letter, or `tick`."""
    live = state.held(handle, LiveGame)
    return _report(live, live.act(action))


def _frame(live: LiveGame, step: Step) -> Frame:
    return {**frame(step, game.FORMAT), "upcoming": [] if live.game.over else [live.next.piece.rows]}


def _report(live: LiveGame, steps: list[Step]) -> GameReport:
    return {
        "frames": [_frame(live, step) for step in steps],
        "step": live.number,
        "blocks": live.game.count,
        "score": live.game.score,
        "rows": live.game.rows,
        "level": live.level,
        "interval": live.interval,
        "over": live.game.over,
        "output": live.output,
        "record": live.record,
    }
