"""A program's syntax, in the terms that Python, C and C++ share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

Kind = Literal[
    "number",
    "name",
    "index",  # the array, the index
    "call",  # what is called, the arguments
    "arithmetic",  # left, right
    "compare",  # left, right
    "logic",  # the operands
    "not",
    "choice",  # the condition, the two values
    "assign",  # the target, the value; `i++` has no value
    "values",  # a holder of expressions that may each be changed
    "test",  # a holder of a condition
    "other",
    "function",  # the body
    "block",
    "if",  # a test, one or two blocks
    "loop",  # its heading's parts, a block
    "simple",
    "declare",
    "jump",
]


class Node(NamedTuple):
    kind: Kind
    start: int
    end: int
    """The span in its `Tree`'s text."""
    line: int
    """In the student's text."""
    parts: Sequence["Node"] = ()
    word: str = ""
    """The operator, name or keyword. For a loop, its variable; for a function, what an early return may give."""
    integer: bool = False
    """Whether an integer may stand in its place."""
    scope: Mapping[str, int] = {}
    """For a statement: the variables in sight, each with its number of dimensions, the latest last."""

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()


class Tree(NamedTuple):
    """One file. `text` means the same as the student's, but may be laid out otherwise."""

    name: str
    text: str
    functions: Sequence[Node]
    constants: Mapping[str, int] = {}
    """The line of each named integer that is defined outside the functions."""

    def spelt(self, node: Node) -> str:
        return self.text[node.start : node.end]

    def walk(self) -> Iterator[Node]:
        for function in self.functions:
            yield from function.walk()
