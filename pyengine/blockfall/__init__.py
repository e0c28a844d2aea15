"""Blockfall: the falling-block simulation problem, step by step."""

from .board import Board
from .drop import Block
from .errors import IllegalMove, InputError
from .formats import read
from .game import Game
from .piece import TETROMINOES, Move, Piece
from .rules import Rules
from .step import Step
from .timeline import Timeline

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
