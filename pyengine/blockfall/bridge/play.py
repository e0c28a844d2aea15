"""The playable game."""

from ..formats import read, record
from ..live import LiveGame
from ..reel import Json, frame, layout
from ..step import Step
from ..timeline import Timeline
from . import state

__all__ = ["act", "start"]


def start(handle: str, seed: int, text: str = "", actions: tuple[str, ...] = ()) -> Json:
    """A new game; or the game in the record `text`, carried on by `actions`."""
    letters = ""
    if text.strip():
        (case,) = read(text, record.FORMAT.name).cases
        assert isinstance(case, record.Dealt)
        seed, letters = case.seed, "".join(move.path or "" for move in case.moves)
    live = LiveGame(seed)
    for action in (*letters, *actions):
        live.act(action)
    state.hold(handle, live)
    return {**_report(live, [live.step], True), "layout": layout(Timeline(record.played(seed, ""), record.FORMAT))}


def act(handle: str, action: str) -> Json:
    """`action` is a record's letter or `tick`; an empty one only reports, with the record."""
    live = state.held(handle, LiveGame)
    steps = live.act(action) if action else []
    return _report(live, steps, not action or len(steps) > 1)


def _report(live: LiveGame, steps: list[Step], with_record: bool) -> Json:
    upcoming = [] if live.game.over else [live.next.piece.rows]
    return {
        "frames": [{**frame(step, record.FORMAT.origin), "upcoming": upcoming} for step in steps],
        "step": live.number,
        "score": live.game.score,
        "rows": live.game.rows,
        "level": live.level,
        "interval": live.interval,
        "over": live.game.over,
        "output": live.output,
        "record": live.record if with_record else None,
    }
