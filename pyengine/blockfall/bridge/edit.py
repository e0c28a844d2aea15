"""Editing by hand. Each change takes the text and gives the new text."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from ..cells import Cell
from ..draw.frames import Frame, Layout, frame
from ..errors import InputError
from ..messages import message
from ..piece import TETROMINOES
from ..problems import ccf, random_input, sequences
from ..problems.ccf.draft import Draft
from ..problems.ccf.patterns import BOX
from ..problems.detect import read
from ..step import Step
from . import state

__all__ = ["add_block", "clear", "draft", "paint", "paint_pattern", "pick", "random", "remove_block", "slide", "turn"]


class DraftPicture(TypedDict):
    frame: Frame
    layout: Layout


class DraftBoard(TypedDict):
    """A CCF input as it is written. One that cannot be run has no steps, so it brings a picture of its own."""

    pattern: Sequence[str]
    landing: Sequence[Cell]
    unfinished: NotRequired[DraftPicture]


def draft(text: str, format: str | None = None) -> DraftBoard | None:
    """None unless the text has a board, a pattern and a column."""
    if format not in (None, ccf.FORMAT.name):
        return None
    try:
        found = Draft(text)
    except InputError:
        return None
    written: DraftBoard = {"pattern": found.pattern.rows, "landing": found.landing}
    if not found.finished:
        written["unfinished"] = _picture(found)
    return written


def _picture(unfinished: Draft) -> DraftPicture:
    """A cell that the block shares with the board is crossed, like any filled cell in its way."""
    board, origin = unfinished.board, ccf.FORMAT.origin
    picture = frame(Step("stop", board, message("watch.unfinished"), 1), ccf.FORMAT)
    picture["box"] = (0, unfinished.left, BOX, BOX)
    picture["piece"] = [(r, c) for r, c in (unfinished.block.cells if unfinished.block else ()) if 0 <= c < board.width]
    picture["orange"] = picture["hits"] = [cell for cell in picture["piece"] if board.filled(*cell)]
    picture["lit"] = []
    layout: Layout = {
        "height": board.height,
        "width": board.width,
        "origin": origin,
        "lettered": False,
        "boxed": True,
        "sky": 0,
        "cellar": 0,
    }
    return {"frame": picture, "layout": layout}


def paint(text: str, cell: Cell, like: Cell | None = None) -> str:
    """Switch a cell of the board, or make it `like` the one where the stroke began."""
    edited, (row, column) = Draft(text), cell
    edited.paint((row, column), edited.board.filled(*like) if like else not edited.board.filled(row, column))
    return edited.text


def paint_pattern(text: str, cell: Cell) -> str:
    """Switch a cell of the pattern."""
    edited = Draft(text)
    edited.paint_pattern(cell, not edited.pattern.filled(*cell))
    return edited.text


def pick(text: str, shape: str) -> str:
    edited = Draft(text)
    edited.pick(TETROMINOES[shape])
    return edited.text


def slide(text: str, columns: int) -> str:
    edited = Draft(text)
    edited.slide(columns)
    return edited.text


def turn(text: str) -> str:
    edited = Draft(text)
    edited.turn()
    return edited.text


def clear(text: str) -> str:
    edited = Draft(text)
    edited.clear()
    return edited.text


def add_block(text: str, format: str, case: int, shape: str, turns: int, column: int) -> str:
    return sequences.with_block(read(text, format, state.progress), case, sequences.lettered(shape, turns), column)


def remove_block(text: str, format: str, case: int) -> str:
    return sequences.without_last_block(read(text, format, state.progress), case)


def random(format: str, seed: int) -> str:
    return random_input(format, seed)
