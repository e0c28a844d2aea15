"""A site is a place in a program where an edit can be switched on."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .syntax import Node

Form = Literal[
    "shift",  # the edit's value is added to an integer
    "value",  # the edit's value is the number, from 1, of a choice to stand for an expression
    "test",  # likewise, for a condition
    "guard",  # the statement runs only if the choice holds
    "skip",  # the loop's round goes on only if the choice holds
    "before",  # the choice is a statement to add
    "after",
]

EditKind = Literal[
    "by-one",
    "bound",
    "operator",
    "term",
    "variable",
    "offset",
    "swap",
    "condition",
    "dropped",
    "combine",
    "leave",
    "step-back",
    "reset",
    "guard",
    "floor",
    "sentinel",
]


class Site(NamedTuple):
    file: str
    node: Node
    form: Form
    number: int
    """The uses of one constant are sites with one number."""
    choices: Sequence[str] = ()


class Edit(NamedTuple):
    site: int
    value: int
    line: int
    kind: EditKind


class Dialect(NamedTuple):
    """How a language spells what edits are made of."""

    both: str
    either: str
    negated: str
    choice: str
    """`{0}` is the condition."""
    integer: str
    """It keeps the type of the expression that it stands in for."""
    leave: str
    """Leaves `{}` loops."""
    row: str = ""
    """A new row of `{1}` cells that hold `{0}`, where one can be written."""


PYTHON = Dialect(
    "(({}) and ({}))",
    "(({}) or ({}))",
    "(not ({}))",
    "(({1}) if ({0}) else ({2}))",
    "({})",
    "_bf_out[0] = {}; break",
    "[{0}] * {1}",
)
C = Dialect(
    "(({}) && ({}))", "(({}) || ({}))", "(!({}))", "(({}) ? ({}) : ({}))", "(signed)({})", "_bf_out = {}; break"
)
