"""The tokens of C and C++, and what a declaration says of its names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...check.source_files import File

TOKEN = re.compile(
    r"""(?P<skip>//(?:\\\n|.)*|/\*[\s\S]*?\*/|\#(?:\\\n|/\*[\s\S]*?\*/|.)*)"""
    r"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w.']*|\w+|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||::|[-+*/%&|^<>=!]=|\S"""
)
DEFINE = re.compile(r"#\s*define\s+(\w+)(\([^)]*\))?\s*(.*?)\s*(?://.*|/\*.*)?$", re.MULTILINE)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
INTEGERS = re.compile(r"int|long|short|char|bool|_Bool|signed|unsigned|size_t|u?int\d+_t")
QUALIFIERS = {"const", "static", "register", "volatile", "constexpr", "inline", "extern", "struct", "enum", "typename"}
NOT_TYPES = {"return", "delete", "new", "goto", "else", "case", "throw", "sizeof", "not", "and", "or", "operator"}
UNKNOWN = -99
"""The depth of anything but an integer or an array of them. It stays negative however many dimensions are added."""


class Unreadable(Exception):
    """Something that this reader does not know. The statement is left as it is."""


class Token(NamedTuple):
    text: str
    start: int
    end: int
    line: int


class Tokens:
    """A cursor. A name's depth is its number of dimensions: 0 for an integer."""

    def __init__(self, file: File, types: dict[str, int]) -> None:
        self.types = types
        """The depth of each type that the program names."""
        self.constants: dict[str, int] = {}
        self.macros: dict[str, str] = {}
        """The body of each macro that takes arguments."""
        self.all = [*self._read(file), *[Token("", len(file.text), len(file.text), 0)] * 4]
        self.at = 0

    def _read(self, file: File) -> Iterator[Token]:
        line, last = file.first_line, 0
        for found in TOKEN.finditer(file.text):
            line, last = line + file.text.count("\n", last, found.start()), found.start()
            if not found["skip"]:
                yield Token(found[0], *found.span(), line)
            elif define := DEFINE.match(found[0]):
                name, parameters, body = define.groups()
                if parameters:
                    self.macros[name] = body
                elif re.fullmatch(r"\(?-?\d+\)?", body):
                    self.constants[name] = line
                elif body and all(map(INTEGERS.fullmatch, body.split())):
                    self.types[name] = 0

    def peek(self, ahead: int = 0) -> str:
        return self.all[self.at + ahead].text

    def next(self) -> Token:
        if not self.peek():
            raise Unreadable
        self.at += 1
        return self.all[self.at - 1]

    def take(self, *texts: str) -> bool:
        found = self.peek() in texts
        self.at += found
        return found

    def expect(self, text: str) -> None:
        if not self.take(text):
            raise Unreadable

    def skip(self) -> None:
        """One token or, from an opening bracket, all up to its partner."""
        if closer := CLOSERS.get(self.next().text):
            self.skip_to(closer)
            self.next()

    def skip_to(self, *texts: str) -> None:
        while self.peek() not in texts:
            self.skip()

    def type(self) -> int:
        """Read a type, and give its depth."""
        while self.take(*QUALIFIERS):
            pass
        if INTEGERS.fullmatch(self.peek()):
            depth = 0
            while INTEGERS.fullmatch(self.peek()) or self.peek() in ("const", "double"):
                depth = UNKNOWN if self.next().text == "double" else depth
            return depth
        while True:
            if not (name := self.next().text).isidentifier() or name in NOT_TYPES:
                raise Unreadable
            depth = self.types.get(name, 1 if name == "string" else UNKNOWN)
            if self.peek() == "<":
                inner = self.arguments()
                depth = inner + 1 if name in ("vector", "array", "deque") else UNKNOWN
            if not self.take("::"):
                self.take("const")
                return depth

    def arguments(self) -> int:
        """Read a template's arguments, and give the depth of the first."""
        self.expect("<")
        first, open = self.at, 1
        while open > 0:
            if (text := self.peek()) in (";", "{", "}", ")", "&&", "||", "="):
                raise Unreadable
            open += {"<": 1, ">": -1, ">>": -2}.get(text, 0)
            self.skip()
        end, self.at = self.at, first
        depth = self.type() if self.peek().isidentifier() else UNKNOWN
        depth, self.at = depth if self.peek() != "*" else UNKNOWN, end
        return depth

    def declarator(self, depth: int) -> tuple[Token, int, bool]:
        """Read a name with its stars and sizes. Gives it, its depth, and whether it is a reference."""
        refers, bracketed = False, self.peek() == "(" and self.peek(1) in ("*", "&") and self.take("(")
        while self.peek() in ("*", "&", "&&", "const"):
            text = self.next().text
            depth, refers = depth + (text == "*"), refers or "&" in text
        if not (name := self.next()).text.isidentifier() or name.text in NOT_TYPES:
            raise Unreadable
        if bracketed:
            self.expect(")")
        while self.peek() == "[":
            self.skip()
            depth += 1
        if self.peek() not in ("=", ",", ";", "(", ")", "{", ":"):
            raise Unreadable
        return name, depth, refers

    def declares(self) -> bool:
        """Whether a declaration starts here."""
        start = self.at
        try:
            self.declarator(self.type())
        except Unreadable:
            return self.all[start].text in (*QUALIFIERS, "auto", "using", "typedef", "class", "union")
        else:
            return self.all[start + 1].text != "(" or bool(INTEGERS.fullmatch(self.all[start].text))
        finally:
            self.at = start
