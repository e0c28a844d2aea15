"""What a program's lines are for, as far as its syntax tells."""

from .syntax import Node

READS = {"cin", "scanf", "getchar", "gets", "fgets", "getline", "fscanf", "input", "stdin", "readline"}
PRINTS = {"cout", "printf", "putchar", "puts", "fprintf", "print", "stdout", "write"}


def only_transfers(node: Node) -> bool:
    """Whether a statement does nothing but read or print."""
    statements = [each for each in node.walk() if each.kind in ("simple", "jump")]
    return bool(statements) and all(mentions(each, READS | PRINTS) for each in statements)


def mentions(node: Node, names: set[str]) -> bool:
    return any(each.word in names for each in node.walk())
