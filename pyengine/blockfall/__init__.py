"""Blockfall: the falling-block simulation problem, step by step."""

from . import _interrupt  # noqa: F401

# isort: split
from typing import TYPE_CHECKING

from .board import Board
from .drop import Block
from .errors import IllegalMove, InputError
from .game import Game
from .piece import TETROMINOES, Move, Piece
from .problems.detect import read
from .rules import Rules
from .step import Step
from .timeline import Timeline

if TYPE_CHECKING:
    from .notes.notebook import Shown

__version__ = "0.1.0"
__all__ = [
    "TETROMINOES",
    "Block",
    "Board",
    "Game",
    "IllegalMove",
    "InputError",
    "Move",
    "Piece",
    "Rules",
    "Step",
    "read",
    "show",
    "solve",
    "steps",
]


def solve(text: str | bytes, format: str | None = None) -> str:
    """The judge's output for an input. Raises `InputError` if it cannot be read."""
    return "".join(read(text, format).outputs())


def steps(text: str | bytes, format: str | None = None, case: int = 1) -> Timeline:
    """The steps of one case (from 1), as a read-only list that computes them on demand."""
    problem = read(text, format)
    return Timeline(problem.case(case), problem.format)


def show(
    text: str | bytes | Board | Game = "", format: str | None = None, *, solutions: bool = True, **options: object
) -> "Shown":
    """A figure for a notebook: steppable where scripts run, an SVG elsewhere. It takes the element's attributes.

    It shows an input, a board, or a game as it stands. With `program`, a file's path or a program's text, it runs that
    program on the input, and shows its replay.
    """
    from .notes.notebook import Shown  # here, so that the commands start without it

    return Shown(text, solutions, format=format, **options)
