"""What a program's lines are for, as far as its syntax tells."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from .syntax import Node, Tree

READS = {"cin", "scanf", "getchar", "gets", "fgets", "getline", "fscanf", "input", "stdin", "readline"}
PRINTS = {"cout", "printf", "putchar", "puts", "fprintf", "print", "stdout", "write"}

Role = Literal[
    "reads",
    "prints",
    "test",  # a condition that may end a loop or a call
    "search",  # the heading of a loop that such a condition ends
    "store",  # an assignment to a cell
    "other",
]


class Statement(NamedTuple):
    line: int
    role: Role
    holder: int
    """The line of the `if` or the loop that it is in, or 0."""
    node: Node


def statements(trees: Sequence[Tree]) -> list[Statement]:
    """In the order of the text."""
    return [each for tree in trees for function in tree.functions for each in _within(function, 0, None, False)]


def _within(node: Node, holder: int, transfer: Role | None, repeated: bool) -> Iterator[Statement]:
    if node.kind in ("if", "loop", "simple", "jump") or (node.kind == "declare" and node.parts):
        if not transfer and only_transfers(node):
            transfer = "prints" if mentions(node, PRINTS) and not mentions(node, READS) else "reads"
        yield Statement(node.line, transfer or _role(node, repeated), holder, node)
        holder = node.line
    for part in node.parts:
        yield from _within(part, holder, transfer, repeated or node.kind == "loop" or node.word == "0")


def _role(node: Node, repeated: bool) -> Role:
    ends = any(each.kind == "jump" and each.word != "continue" for each in node.walk())
    if node.kind == "loop":
        counted = node.word and not ends
        return "other" if counted or mentions(node, READS) else "search"
    if node.kind == "if" and repeated:
        flags = any(each.kind == "assign" and each.parts[0].kind == "name" for each in node.walk())
        return "test" if ends or flags else "other"
    if node.kind == "simple" and node.parts[0].kind == "assign" and node.parts[0].parts[0].kind == "index":
        return "store"
    return "other"


def column_lines(statements: Sequence[Statement]) -> list[int]:
    """The lines that compute with the last number of the input, which is the block's column."""
    plain = [each for each in statements if each.node.kind in ("simple", "declare")]
    reading = [each.node for each in plain if each.role == "reads"]
    if not reading:
        return []
    called = {each.parts[0].word for each in reading[-1].walk() if each.kind == "call"}
    names = {each.word for each in reading[-1].walk() if each.kind == "name"} - called - READS
    if len(names) != 1:
        return []
    return [each.line for each in plain if each.role == "other" and mentions(each.node, names)]


def only_transfers(node: Node) -> bool:
    """Whether a statement does nothing but read or print."""
    inner = [each for each in node.walk() if each.kind in ("simple", "jump")]
    return bool(inner) and all(mentions(each, READS | PRINTS) for each in inner)


def mentions(node: Node, names: set[str]) -> bool:
    return any(each.word in names for each in node.walk())
