"""Editing by hand."""

from .. import editing, examples
from ..formats import read
from ..piece import TETROMINOES
from ..reel import Json
from . import state

__all__ = ["add_block", "box", "random", "remove_block", "shapes"]


def shapes() -> Json:
    """Each shape's picture after no, one, two and three turns."""
    return {name: [examples.lettered(name, turns).rows for turns in range(4)] for name in TETROMINOES}


def box(text: str, changes: list[Json]) -> Json:
    """Apply changes to a CCF input; with none, it only reports the pattern and where the block lands."""
    draft = editing.Draft(text)
    for change in changes:
        match change:
            case {"paint": [row, column], "filled": filled}:
                draft.paint((row, column), filled)
            case {"pattern": [row, column], "filled": filled}:
                draft.paint_pattern((row, column), filled)
            case {"pick": name}:
                draft.pick(TETROMINOES[name])
            case {"slide": columns}:
                draft.slide(columns)
            case {"turn": _}:
                draft.turn()
            case {"clear": _}:
                draft.clear()
            case _:
                raise ValueError(f"unknown change {change}")
    return {"text": draft.text, "pattern": draft.pattern.rows, "landing": draft.landing}


def add_block(text: str, format: str, case: int, shape: str, turns: int, column: int) -> str:
    return editing.with_block(read(text, format, state.progress), case, examples.lettered(shape, turns), column)


def remove_block(text: str, format: str, case: int) -> str:
    return editing.without_last_block(read(text, format, state.progress), case)


def random(format: str, seed: int) -> str:
    return examples.random_input(format, seed)
