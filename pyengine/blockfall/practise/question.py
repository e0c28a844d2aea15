"""A question about one step of a case, and its right answer."""

from typing import Literal, NamedTuple

from ..cells import Cell
from ..drop import Block, landing
from ..messages import Message, message
from ..piece import Move
from ..problems.format import Format
from ..problems.problem import Case
from ..settle import Result, settle
from ..step import Step
from ..timeline import Timeline

Kind = Literal["blue", "orange", "stop", "land", "count"]

Cells = frozenset[Cell]
Answer = Cells | bool | int
"""Yes or no for `stop`, a number for `count`, and cells for the rest."""


class Question(NamedTuple):
    kind: Kind
    timeline: Timeline
    at: int
    step: Step
    """Step `at` of the timeline. It has a falling block."""
    listed: int = 0
    """How many blocks, from this one on, are given as the input gives them, instead of drawn on the board."""

    @property
    def format(self) -> Format:
        return self.timeline.format

    @property
    def block(self) -> Block:
        assert self.step.block
        return self.step.block

    @property
    def landed(self) -> Block:
        return landing(self.step.board, self.block)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The listed blocks."""
        first = self.step.number - 1
        return self.timeline.case.moves[first : first + self.listed]

    @property
    def case(self) -> Case:
        """Just what is asked about: this board, and this block or the listed ones."""
        return Case(self.step.board, self.moves or (Move(self.block.piece, self.block.left),))

    @property
    def result(self) -> Result:
        return self.after(self.listed)

    def after(self, count: int) -> Result:
        """The result of so many of the listed blocks."""
        return settle(self.step.board, self.moves[:count], self.format.rules)

    def resting(self, index: int) -> Block:
        """Where a listed block comes to rest, after those before it."""
        piece, column, _ = self.moves[index]
        return landing(self.after(index).board, Block(piece, -piece.height, column))

    @property
    def answer(self) -> Answer:
        if self.kind == "count":
            return self.result.dropped
        if self.kind == "stop":
            return bool(self.step.hits)
        if self.kind == "land":
            return frozenset(self.landed.cells)
        return frozenset(self.step.blue if self.kind == "blue" else self.step.orange)

    @property
    def prompt(self) -> Message:
        rules = self.format.rules
        if self.kind == "count":
            return message(
                "ask.count-saving" if rules.clear_saves else "ask.count-clearing" if rules.clears else "ask.count"
            )
        if self.kind == "land":
            key = "ask.land-listed" if self.listed else "ask.land-clearing" if rules.clears else "ask.land"
            return message(key, count=len(self.block.cells), shift=self.block.left + self.format.origin)
        blue = self.block.blue
        if self.kind == "blue" and len({c for _, c in blue}) < len(blue):  # a column with a gap has two
            return message("ask.blue-gap")
        return message(f"ask.{self.kind}")


def ask(kind: Kind, timeline: Timeline, at: int, listed: int = 0) -> Question:
    return Question(kind, timeline, at, timeline[at], listed)
