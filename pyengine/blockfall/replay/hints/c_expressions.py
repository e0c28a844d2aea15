"""Reading the expressions of C and C++."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from .c_tokens import INTEGERS, UNKNOWN, Tokens, Unreadable
from .syntax import Kind, Node

LEVELS = ("|| or", "&& and", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %")
PRECEDENCE = {word: level for level, words in enumerate(LEVELS) for word in words.split()}
LOGIC = {"||": "or", "or": "or", "&&": "and", "and": "and"}
ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "<<=", ">>=")
TEMPLATES = ("vector", "pair", "array", "min", "max", "static_cast", "make_pair", "get", "bitset", "numeric_limits")


class Expressions(ABC):
    def __init__(self, tokens: Tokens, outer: dict[str, int]) -> None:
        self.tokens = tokens
        self.outer = outer
        """The depths of globals and fields, and of what functions give, under `NAME()`."""
        self.scope: dict[str, int] = {}
        self._depths: dict[tuple[int, int], int] = {}

    @abstractmethod
    def closure(self) -> Node:
        """Read a lambda."""

    def node(self, kind: Kind, first: int, parts: Iterable[Node] = (), word: str = "", depth: int = UNKNOWN) -> Node:
        """It runs from the token `first` to the last one read."""
        start, end = self.tokens.all[first], self.tokens.all[self.tokens.at - 1].end
        self._depths[start.start, end] = depth
        return Node(kind, start.start, end, start.line, [*parts], word, depth == 0)

    def depth(self, node: Node) -> int:
        return self._depths.get((node.start, node.end), UNKNOWN)

    def expression(self) -> Node:
        first, parts = self.tokens.at, [self.assignment()]
        while self.tokens.take(","):
            parts.append(self.assignment())
        return self.node("other", first, parts) if parts[1:] else parts[0]

    def assignment(self) -> Node:
        tokens, first = self.tokens, self.tokens.at
        left = self._binary(0)
        if tokens.take("?"):
            one = self.expression()
            tokens.expect(":")
            other = self.assignment()
            return self.node("choice", first, [left, one, other], depth=0 if one.integer and other.integer else UNKNOWN)
        if tokens.peek() in ASSIGNMENTS:
            word = tokens.next().text
            return self.node("assign", first, [left, self.assignment()], word)
        return left

    def _binary(self, least: int) -> Node:
        tokens, first = self.tokens, self.tokens.at
        left = self._unary()
        while (level := PRECEDENCE.get(tokens.peek(), -1)) >= least:
            word = tokens.next().text
            parts = [left, self._binary(level + 1)]
            if word in LOGIC:
                left = self.node("logic", first, parts, LOGIC[word], 0)
            elif word in ("==", "!=", "<", "<=", ">", ">="):
                left = self.node("compare", first, parts, word, 0)
            elif all(each.integer for each in parts):
                left = self.node("arithmetic", first, parts, word, 0)
            else:
                left = self.node("other", first, parts, word)
        return left

    def _unary(self) -> Node:
        tokens, first, word = self.tokens, self.tokens.at, self.tokens.peek()
        if tokens.take("!", "not"):
            return self.node("not", first, [self._unary()], depth=0)
        if tokens.take("++", "--"):
            return self.node("assign", first, [target := self._unary()], word, self.depth(target))
        if tokens.take("-", "+", "~"):
            value = self._unary()
            if value.kind == "number":
                return self.node("number", first, depth=0)
            return self.node("other", first, [value], word, 0 if value.integer else UNKNOWN)
        if tokens.take("*", "&"):
            value = self._unary()
            return self.node("other", first, [value], word, self.depth(value) - 1 if word == "*" else UNKNOWN)
        if tokens.take("sizeof"):
            self._unary() if tokens.peek() != "(" else tokens.skip()
            return self.node("other", first)
        if word == "(" and (INTEGERS.fullmatch(tokens.peek(1)) or tokens.peek(1) in tokens.types):
            plain = bool(INTEGERS.fullmatch(tokens.peek(1))) and tokens.peek(2) == ")"
            tokens.skip()
            return self.node("other", first, [self._unary()], depth=0 if plain else UNKNOWN)
        return self._postfix()

    def _postfix(self) -> Node:
        tokens, first = self.tokens, self.tokens.at
        made = self._primary()
        while True:
            word = tokens.peek()
            if tokens.take("["):
                index = self.expression()
                tokens.expect("]")
                made = self.node("index", first, [made, index], depth=self.depth(made) - 1)
            elif word == "(" and made.word in tokens.macros:
                tokens.skip()
                made = self.node("other", first)
            elif tokens.take("("):
                made = self._call(first, made, self.listed(")"))
            elif tokens.take(".", "->"):
                name = tokens.next().text
                made = self.node("other", first, [made], name, self.outer.get(f".{name}", UNKNOWN))
            elif tokens.take("++", "--"):
                made = self.node("assign", first, [made], word, self.depth(made))
            elif made.kind == "name" and tokens.take("{"):
                made = self.node("other", first, self.listed("}"))
            else:
                return made

    def _call(self, first: int, called: Node, arguments: list[Node]) -> Node:
        name = called.word
        numeric = name in ("min", "max", "abs") and arguments and all(each.integer for each in arguments)
        depth = 0 if numeric or name in ("size", "length") else self.outer.get(f"{name}()", UNKNOWN)
        # Only the program's own functions are known to take any integer, and not just a variable or one type.
        free = name in ("push_back", "at") or (f"{name}()" in self.outer and f"{name}&" not in self.outer)
        held = [each if free or each.kind == "arithmetic" else each._replace(integer=False) for each in arguments]
        return self.node("call", first, [called, *held], name, depth)

    def listed(self, closer: str) -> list[Node]:
        parts = []
        while not self.tokens.take(closer):
            parts.append(self.assignment())
            if self.tokens.peek() != closer:
                self.tokens.expect(",")
        return parts

    def _primary(self) -> Node:
        tokens, first = self.tokens, self.tokens.at
        if tokens.peek() == "[":
            return self.closure()
        tokens.take("::")
        word = tokens.next().text
        if word == "(":
            inner = self.expression()
            tokens.expect(")")
            self.node("other", first, depth=self.depth(inner))
            return inner._replace(start=tokens.all[first].start, end=tokens.all[tokens.at - 1].end)
        if word == "{":
            return self.node("other", first, self.listed("}"))
        if word[0] == '"':
            while tokens.peek().startswith('"'):
                tokens.next()
            return self.node("other", first)
        if word[0].isdigit() or word[0] == "'" or word in ("true", "false"):
            whole = word[0] == "'" or word.startswith("0x") or word in ("true", "false") or not {*".e"} & {*word}
            return self.node("number", first, depth=0) if whole else self.node("other", first)
        if not word.isidentifier() or word in ("new", "delete", "throw"):
            raise Unreadable
        while True:
            if word in TEMPLATES and word not in self.scope and word not in self.outer and tokens.peek() == "<":
                tokens.arguments()
            if not tokens.take("::"):
                break
            word = tokens.next().text
        depth = self.scope.get(word, self.outer.get(word, self.outer.get(f".{word}", UNKNOWN)))
        return self.node("name", first, word=word, depth=depth)
