"""Reading C and C++, as far as students use them. A statement that is not understood is passed over."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...check.source_files import File
from .c_expressions import Expressions
from .c_tokens import UNKNOWN, Tokens, Unreadable
from .syntax import Node, Tree

MIXED_PAIR = re.compile(r"\bmap\s*<|\bpair\s*<(?!\s*int\s*,\s*int\s*>)")


def read_c(files: Sequence[File]) -> list[Tree]:
    types: dict[str, int] = {}
    outer = {} if any(MIXED_PAIR.search(file.text) for file in files) else {".first": 0, ".second": 0}
    headers_first = sorted(files, key=lambda file: ".h" not in file.name)
    readers = {file: _Reader(Tokens(file, types), outer) for file in headers_first}
    heads = {file: reader.outline() for file, reader in readers.items()}
    return [
        Tree(file.name, file.text, [*readers[file].functions(heads[file])], readers[file].tokens.constants)
        for file in files
    ]


class Head(NamedTuple):
    """A function whose body is yet to be read."""

    bracket: int
    gives: str
    globals: dict[str, int]
    fields: dict[str, int]


class _Reader(Expressions):
    def outline(self) -> list[Head]:
        """Note the globals and the fields, and find the functions."""
        self.outer.update(dict.fromkeys(self.tokens.constants, 0))
        self._heads: list[Head] = []
        self._fields: dict[str, dict[str, int]] = {"": dict.fromkeys(self.tokens.constants, 0)}
        """Those of each class, and under the empty name the globals so far."""
        with contextlib.suppress(Unreadable):
            self._members("")
        return self._heads

    def _note(self, name: str, depth: int) -> None:
        self.outer[name] = depth if self.outer.get(name, depth) == depth else UNKNOWN

    def _members(self, owner: str) -> None:
        tokens = self.tokens
        while tokens.peek() and not tokens.take("}"):
            if tokens.take("public", "private", "protected", ":", ";"):
                continue
            first = tokens.at
            tokens.skip_to(";", "{", "(", "=", "operator")
            words = [each.text for each in tokens.all[first : tokens.at]]
            if tokens.peek() == "{" and {"struct", "class", "union", "namespace", "extern"} & {*words}:
                tokens.next()
                named = (name for word, name in pairwise(words) if word in ("struct", "class", "namespace"))
                self._members(next(named, "?"))
            elif tokens.peek() in ("(", "operator") and not re.match(r'[\d"]', tokens.peek(1)):
                self._head(first, words, owner)
            else:
                tokens.skip_to(";")
                end, tokens.at = tokens.at, first
                with contextlib.suppress(Unreadable):
                    self._globals(owner, words)
                tokens.at = end

    def _globals(self, owner: str, words: list[str]) -> None:
        tokens = self.tokens
        if tokens.take("using") and tokens.peek(1) == "=":
            name, _ = tokens.next().text, tokens.next()
            tokens.types[name] = tokens.type()
            return
        named, base = tokens.take("typedef"), tokens.type()
        while True:
            token, depth, _ = tokens.declarator(base)
            if named:
                tokens.types[token.text] = depth
            else:
                self._note("." * bool(owner) + token.text, depth)
                self._fields.setdefault(owner, {})[token.text] = depth
                if depth == 0 and {"const", "constexpr"} & {*words}:
                    tokens.constants[token.text] = token.line
            tokens.skip_to(",", ";")
            tokens.expect(",")

    def _head(self, first: int, words: list[str], owner: str) -> None:
        tokens = self.tokens
        if tokens.take("operator"):
            tokens.skip()
            tokens.skip_to("(")
            words = ["operator"]
        bracket, tokens.at, depth = tokens.at, first, UNKNOWN
        with contextlib.suppress(Unreadable):
            depth = tokens.type()
            depth = UNKNOWN if tokens.peek() in ("&", "*", "(") or "operator" in words else depth
        tokens.at = bracket
        tokens.skip()
        inside = [each.text for each in tokens.all[bracket : tokens.at]]
        name = words[-1] if words else ""
        self._note(f"{name}()", depth)
        if "template" in words or re.search(r"(?<!>) & \w+ [,)]", " ".join(inside)):
            self.outer[f"{name}&"] = 0
        tokens.skip_to(";", "{")
        if tokens.peek() == "{" and "constexpr" not in words:
            gives = "" if name == "main" else "0" if depth == 0 else "void" if words[-2:-1] == ["void"] else ""
            owner = words[-3] if words[-2:-1] == ["::"] and len(words) > 2 else owner
            fields = self._fields.setdefault(owner, {}) if owner and not {"static", "friend"} & {*words} else {}
            self._heads.append(Head(bracket, gives, dict(self._fields[""]), fields))
        tokens.skip()

    def functions(self, heads: list[Head]) -> Iterator[Node]:
        for head in heads:
            self.tokens.at, self.scope = head.bracket, head.globals | head.fields
            with contextlib.suppress(Unreadable):
                yield self._function(head.gives)

    def closure(self) -> Node:
        first = self.tokens.at
        self.tokens.skip()
        return self.node("other", first, [self._function("", closure=True)])

    def _function(self, gives: str, closure: bool = False) -> Node:
        tokens, first, around, parameters = self.tokens, self.tokens.at, self.scope, {}
        if tokens.take("("):
            while not tokens.take(")"):
                start = tokens.at
                with contextlib.suppress(Unreadable):
                    name, depth, _ = tokens.declarator(tokens.type())
                    parameters[name.text], start = depth, tokens.at
                tokens.at = start
                tokens.skip_to(",", ")")
                tokens.take(",")
        tokens.skip_to("{")
        body = tokens.at
        tokens.skip()
        used = {each.text for each in tokens.all[body : tokens.at]}
        # A lambda may capture only what it uses, and an unused global may clash with a name of the library.
        kept = (each for each in around.items() if each[0] in used or (each[1] > 0 and not closure))
        self.scope = dict(sorted(kept, key=lambda each: each[0] in used)) | parameters
        tokens.at = body
        try:
            return self.node("function", first, [self._statement()], gives)
        finally:
            self.scope = around

    def _statement(self) -> Node:
        tokens, first, scope = self.tokens, self.tokens.at, self.scope
        try:
            made = self._known_statement()
        except Unreadable:
            tokens.at, self.scope = first, scope
            tokens.skip_to(";", "}")
            tokens.take(";")
            if tokens.at == first:
                raise
            made = self.node("other", first)
        if made.kind != "declare":
            self.scope = scope
        return made._replace(scope=made.scope or scope)

    def _body(self) -> Node:
        """A block, though it may have no braces."""
        made = self._statement()
        return made if made.kind == "block" else Node("block", made.start, made.end, made.line, [made])

    def _known_statement(self) -> Node:
        tokens, first, word = self.tokens, self.tokens.at, self.tokens.peek()
        if tokens.take("{"):
            parts = []
            while not tokens.take("}"):
                parts.append(self._statement())
            return self.node("block", first, parts, "{")
        if tokens.take("if"):
            parts = [self._test(), self._body()]
            return self.node("if", first, parts + ([self._body()] if tokens.take("else") else []))
        if tokens.take("while"):
            return self.node("loop", first, [self._test(), self._body()])
        if tokens.take("do"):
            body = self._body()
            tokens.expect("while")
            test = self._test()
            tokens.expect(";")
            return self.node("loop", first, [test, body])
        if tokens.take("for"):
            return self._for(first)
        if tokens.macros.get(word, "").startswith("for") and tokens.peek(1) == "(":
            tokens.at += 2
            self._declare(variable := tokens.peek(), 0)
            bounds = self.node("values", first, self.listed(")")[1:])
            return self.node("loop", first, [bounds, self._body()], variable)
        if tokens.take("switch"):
            tokens.skip()
            return self.node("other", first, [self._statement()])
        if word == "case" or (word.isidentifier() and tokens.peek(1) == ":"):
            tokens.skip_to(":")
            tokens.next()
            return self.node("other", first)
        if tokens.take("break", "continue", "return", "goto"):
            parts = [self.expression()] if tokens.peek() != ";" else []
            tokens.expect(";")
            return self.node("jump", first, parts if word == "return" else [], word)
        if tokens.take(";"):
            return self.node("other", first)
        made = self._declaration() if tokens.declares() else self.node("simple", first, [self.expression()])
        tokens.expect(";")
        return self.node(made.kind, first, made.parts)

    def _test(self) -> Node:
        tokens, first = self.tokens, self.tokens.at
        tokens.expect("(")
        with contextlib.suppress(Unreadable):
            condition = self.expression()
            tokens.expect(")")
            return self.node("test", first, [condition])
        tokens.at = first
        tokens.skip()
        return self.node("other", first)

    def _for(self, first: int) -> Node:
        tokens, bracket, parts = self.tokens, self.tokens.at, []
        try:
            tokens.expect("(")
            if tokens.peek() != ";":
                parts.append(self._declaration() if tokens.declares() else self.expression())
            if tokens.take(":"):
                parts.append(self.expression())
            else:
                tokens.expect(";")
                parts += [self.node("test", tokens.at, [self.expression()])] if tokens.peek() != ";" else []
                tokens.expect(";")
                parts += [self.expression()] if tokens.peek() != ")" else []
            tokens.expect(")")
        except Unreadable:
            tokens.at, parts = bracket, []
            tokens.skip()
        changed = (each.parts[0].word for part in parts[::-1] for each in part.walk() if each.kind == "assign")
        variable, scope = next(changed, ""), self.scope
        parts = [each._replace(scope=scope) if at else each for at, each in enumerate(parts)]
        return self.node("loop", first, [*parts, self._body()], variable)

    def _declare(self, name: str, depth: int) -> None:
        self.scope = {key: each for key, each in self.scope.items() if key != name} | {name: depth}

    def _declaration(self) -> Node:
        tokens, first, parts = self.tokens, self.tokens.at, []
        base = tokens.type()
        words = {each.text for each in tokens.all[first : tokens.at]}
        while True:
            start = tokens.at
            name, depth, refers = tokens.declarator(base)
            target = self.node("name", start, word=name.text, depth=depth)
            if tokens.take("="):
                value = self.assignment()
                depth = self.depth(value) if "auto" in words and base == depth else depth
                # A constant may size an array, so it must stay one.
                literal = not any(each.kind in ("index", "call") or each.word in self.scope for each in value.walk())
                if not ({"static", "constexpr"} & words or ("const" in words and literal)):
                    held = value._replace(integer=False) if refers or not target.integer else value
                    parts.append(self.node("assign", start, [target._replace(integer=False), held], "="))
            self._declare(name.text, depth)
            tokens.skip_to(",", ";", ":")
            if not tokens.take(","):
                return self.node("declare", first, parts)
