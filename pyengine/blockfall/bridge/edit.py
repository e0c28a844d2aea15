"""Editing by hand. Each change takes the text and its format, and gives the new text."""

from collections.abc import Callable, Sequence
from typing import NotRequired, TypedDict

from ..cells import Cell
from ..draw.frames import Frame, Layout, frame
from ..errors import InputError, refuse
from ..messages import message
from ..piece import TETROMINOES
from ..problems import FORMATS, format_named, random_input, sequences
from ..problems.detect import read
from ..problems.draft import Draft
from ..problems.format import Format
from ..step import Step
from . import state

__all__ = [
    "add_block",
    "clear",
    "draft",
    "drag",
    "paint",
    "paint_pattern",
    "pick",
    "random",
    "remove_block",
    "slide",
    "turn",
]


class DraftPicture(TypedDict):
    frame: Frame
    layout: Layout


class DraftBoard(TypedDict):
    """A board and its block as they are written. One that cannot be run has no steps, so it brings its own picture."""

    format: str
    pattern: Sequence[str] | None
    """None where the block is drawn on the board itself."""
    landing: Sequence[Cell]
    unfinished: NotRequired[DraftPicture]


def draft(text: str, format: str | None = None) -> DraftBoard | None:
    """None unless the text has a board to paint."""
    try:
        return _written(text, format_named(format) if format else read(text).format)
    except InputError:
        # A text that cannot be read may be some problem's unfinished board.
        drafts = (_written(text, each) for each in FORMATS.values() if not format)
        return next((each for each in drafts if each and "unfinished" in each), None)


def _written(text: str, format: Format) -> DraftBoard | None:
    if not (found := format.draft(text)):
        return None
    pattern = found.pattern.rows if found.pattern else None
    written: DraftBoard = {"format": format.spec, "pattern": pattern, "landing": found.landing}
    if not found.finished:
        written["unfinished"] = _picture(found, format)
    return written


def _picture(unfinished: Draft, format: Format) -> DraftPicture:
    """A cell that the block shares with the board is crossed, like any filled cell in its way."""
    board = unfinished.board
    picture = frame(Step("stop", board, message("watch.unfinished"), 1), format)
    picture["box"] = unfinished.box
    picture["piece"] = [(r, c) for r, c in (unfinished.block.cells if unfinished.block else ()) if 0 <= c < board.width]
    picture["orange"] = picture["hits"] = [cell for cell in picture["piece"] if board.filled(*cell)]
    picture["lit"] = []
    layout: Layout = {
        "height": board.height,
        "width": board.width,
        "origin": format.origin,
        "lettered": format.lettered,
        "boxed": format.boxed,
        "sky": 0,
        "cellar": 0,
    }
    return {"frame": picture, "layout": layout}


def _edited(text: str, format: str, change: Callable[[Draft], None]) -> str:
    found = format_named(format).draft(text)
    if not found:
        raise refuse("edit.unreadable")
    change(found)
    return found.text


def paint(text: str, format: str, cell: Cell, like: Cell | None = None) -> str:
    """Switch a cell of the board, or make it `like` the one where the stroke began."""
    row, column = cell

    def change(found: Draft) -> None:
        found.paint((row, column), found.board.filled(*like) if like else not found.board.filled(row, column))

    return _edited(text, format, change)


def paint_pattern(text: str, format: str, cell: Cell) -> str:
    return _edited(text, format, lambda found: found.paint_pattern(cell))


def pick(text: str, format: str, shape: str) -> str:
    return _edited(text, format, lambda found: found.pick(TETROMINOES[shape]))


def slide(text: str, format: str, columns: int, rows: int = 0) -> str:
    return _edited(text, format, lambda found: found.slide(columns, rows))


def drag(text: str, format: str, to: Cell) -> str:
    return _edited(text, format, lambda found: found.drag(to))


def turn(text: str, format: str) -> str:
    return _edited(text, format, lambda found: found.turn())


def clear(text: str, format: str) -> str:
    return _edited(text, format, lambda found: found.clear())


def add_block(text: str, format: str, case: int, shape: str, turns: int, column: int) -> str:
    problem, piece = read(text, format, state.progress), sequences.lettered(shape, turns)
    if piece.width > problem.case(case).board.width:
        raise refuse("edit.no-room")
    return sequences.with_block(problem, case, piece, column)


def remove_block(text: str, format: str, case: int) -> str:
    problem = read(text, format, state.progress)
    return sequences.without_last_block(problem, case) if problem.case(case).moves else text


def random(format: str, seed: int) -> str:
    return random_input(format, seed)
