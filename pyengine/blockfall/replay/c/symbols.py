"""A program's functions, variables and types, from its debugging information."""

import contextlib
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from .dwarf import UNREADABLE, Dwarf, Entry, leb128

# Tags
ARRAY, ENUMERATION, PARAMETER, BLOCK, MEMBER, POINTER, INHERITANCE = 0x01, 0x04, 0x05, 0x0B, 0x0D, 0x0F, 0x1C
SUBRANGE, BASE, FUNCTION, TEMPLATE_TYPE, VARIABLE, NAMESPACE = 0x21, 0x24, 0x2E, 0x2F, 0x34, 0x39
STRUCTS, REFERENCES, ALIASES = (0x02, 0x13, 0x17), (0x10, 0x42), (0x16, 0x26, 0x35, 0x37)
# Attributes
LOCATION, NAME, SIZE, BITS, LOW, HIGH, UPPER_BOUND, ORIGIN, COUNT = 0x02, 0x03, 0x0B, 0x0D, 0x11, 0x12, 0x2F, 0x31, 0x37
OFFSET, LINE, ENCODING, FRAME_BASE, SPECIFICATION, TYPE, RANGES = 0x38, 0x3B, 0x3E, 0x40, 0x47, 0x49, 0x55
# Operations
AT_ADDRESS, DEREFERENCE, ADD, FROM_FRAME_POINTER, FROM_FRAME_BASE, CALL_FRAME = 0x03, 0x06, 0x23, 0x76, 0x91, b"\x9c"

Kind = Literal[
    "signed",
    "unsigned",
    "char",
    "bool",
    "float",
    "pointer",
    "reference",
    "array",
    "struct",
    "vector",
    "string",
    "other",
]
ENCODINGS: dict[int, Kind] = {2: "bool", 4: "float", 5: "signed", 6: "char", 7: "unsigned", 8: "unsigned"}


class Type(NamedTuple):
    kind: Kind
    size: int = 0
    """0 where it is not known."""
    element: int = 0
    """What it points to or holds, for `Symbols.type`."""
    shape: tuple[int, ...] = ()
    members: tuple["Member", ...] = ()


class Member(NamedTuple):
    name: str
    offset: int
    type: Type


class Variable(NamedTuple):
    name: str
    type: Type
    offset: int
    """From the frame, if it is local; otherwise its address."""
    is_local: bool
    path: tuple[int, ...]
    """If what is there is only a pointer: what to add to it, and to each further pointer, to reach the variable."""
    line: int
    """Of its declaration; 0 for one that is there from the start."""
    starts_unset: bool
    """Whether it is a local that is declared without a value."""
    scope: Sequence[range] = ()
    """The code that can see it; empty for all."""

    def is_seen_from(self, site: int) -> bool:
        return not self.scope or any(site in part for part in self.scope)


class Symbols:
    def __init__(self, file: bytes, lines: Sequence[str]) -> None:
        self.pointer_size = 4 if file.startswith(b"\0asm") else 8
        self.globals: list[Variable] = []
        self.lines, self._words = lines, set(re.findall(r"\w+", " ".join(lines)))
        self._functions: list[tuple[int, int, int, int]] = []
        self._structs: dict[str, int] = {}
        self._types: dict[int, Type] = {0: Type("other")}
        self._locals: dict[int, list[Variable]] = {}
        with contextlib.suppress(*UNREADABLE):
            self._dwarf = Dwarf(file)
            for unit in self._dwarf.units:
                root = self._dwarf.root(unit)
                self._collect(root, root.attributes.get(LOW, 0))
        self._functions.sort()

    def function(self, site: int) -> int:
        """A number for the function that holds this code, or -1."""
        at = bisect_right(self._functions, (site + 1,)) - 1
        return at if at >= 0 and site < self._functions[at][1] else -1

    def locals(self, function: int) -> list[Variable]:
        """Those of a block come after those around it."""
        if function not in self._locals:
            self._locals[function] = []
            with contextlib.suppress(*UNREADABLE):
                if function >= 0:
                    _, _, offset, base = self._functions[function]
                    entry = self._dwarf.entry(offset)
                    above = 16 if entry.attributes.get(FRAME_BASE) == CALL_FRAME else 0  # the frame pointer
                    self._locals[function] += self._variables(entry, (), base, above)
        return self._locals[function]

    def type(self, offset: int) -> Type:
        if offset not in self._types:
            self._types[offset] = Type("other")
            with contextlib.suppress(*UNREADABLE):
                self._types[offset] = self._type(self._dwarf.entry(offset))
        return self._types[offset]

    def _collect(self, parent: Entry, base: int) -> None:
        for entry in self._dwarf.children(parent):
            has = entry.attributes
            if entry.tag == VARIABLE and parent.tag not in (FUNCTION, BLOCK):
                if (variable := self._variable(entry, (), 0)) and variable.name in self._words:
                    self.globals.append(variable._replace(line=0))
            elif entry.tag == NAMESPACE:
                if not re.match(r"std$|__", self._name(has)):
                    self._collect(entry, base)
            elif entry.tag in (FUNCTION, BLOCK, *STRUCTS):
                if entry.tag == FUNCTION and LOW in has:
                    self._functions.append((has[LOW], has[LOW] + has[HIGH], entry.offset, base))
                elif entry.tag in STRUCTS and SIZE in has:
                    self._structs[self._name(has)] = entry.offset
                if self.pointer_size == 8:  # GCC describes a lambda where it stands
                    self._collect(entry, base)

    def _variables(self, parent: Entry, scope: Sequence[range], base: int, above: int) -> Iterator[Variable]:
        children = list(self._dwarf.children(parent))
        for entry in children:
            if entry.tag in (VARIABLE, PARAMETER) and (variable := self._variable(entry, scope, above)):
                yield variable
        for entry in children:
            has = entry.attributes
            if entry.tag == BLOCK and RANGES in has:
                inner = list(self._dwarf.ranges(has[RANGES], base, self.pointer_size))
                yield from self._variables(entry, inner or [range(0)], base, above)
            elif entry.tag == BLOCK and LOW in has:
                yield from self._variables(entry, [range(has[LOW], has[LOW] + has[HIGH])], base, above)

    def _variable(self, entry: Entry, scope: Sequence[range], above: int) -> Variable | None:
        has, location = entry.attributes, entry.attributes.get(LOCATION)
        if not location or not isinstance(location, bytes):
            return None
        if location[0] == AT_ADDRESS:
            end = 1 + self.pointer_size
            offset = int.from_bytes(location[1:end], "little")
        elif location[0] in (FROM_FRAME_BASE, FROM_FRAME_POINTER):
            offset, end = leb128(location, 1, signed=True)
            offset += above if location[0] == FROM_FRAME_BASE else 0
        else:
            return None
        path: list[int] = []
        while end < len(location):
            if location[end] == DEREFERENCE:
                path, end = [*path, 0], end + 1
            elif location[end] == ADD and path:
                path[-1], end = leb128(location, end + 1)
            else:
                return None
        if declared := has.get(ORIGIN) or has.get(SPECIFICATION):
            has = self._dwarf.entry(declared).attributes | has
        name, is_local = self._name(has), location[0] != AT_ADDRESS
        if not is_local and name not in self._words:
            return None
        line = 0 if entry.tag == PARAMETER else has.get(LINE, 0)
        bare = re.search(rf"\b{re.escape(name)}\s*(\[[^]]*]\s*)*[,;]", "".join(self.lines[line - 1 : line]))
        type = self.type(has.get(TYPE, 0))
        return Variable(name, type, offset, is_local, tuple(path), line, is_local and bool(bare), scope)

    def _name(self, attributes: dict[int, Any]) -> str:
        return self._dwarf.text(attributes.get(NAME, b""))

    def _type(self, entry: Entry) -> Type:
        has = entry.attributes
        size, inner = _size(entry), has.get(TYPE, 0)
        if entry.tag in ALIASES:
            return self.type(inner)
        if entry.tag == BASE:
            return Type(ENCODINGS.get(has[ENCODING], "other"), size)
        if entry.tag == ENUMERATION:
            return Type("signed", size)
        if entry.tag == POINTER or entry.tag in REFERENCES:
            return Type("pointer" if entry.tag == POINTER else "reference", self.pointer_size, inner)
        if entry.tag == ARRAY:
            shape = tuple(_length(each.attributes) for each in self._dwarf.children(entry) if each.tag == SUBRANGE)
            size = self.type(inner).size
            for length in shape:
                size *= length
            return Type("array", size, inner, shape)
        return self._struct(entry) if entry.tag in STRUCTS else Type("other", size)

    def _struct(self, entry: Entry) -> Type:
        name, size = self._name(entry.attributes), _size(entry)
        if SIZE not in entry.attributes and name in self._structs:  # clang describes a class in one unit only
            return self.type(self._structs[name])
        if name.startswith("basic_string<char,"):
            return Type("string", size)
        children = list(self._dwarf.children(entry))
        if name.startswith("vector<") and size == 3 * self.pointer_size and not name.startswith("vector<bool,"):
            return Type("vector", size, next(each for each in children if each.tag == TEMPLATE_TYPE).attributes[TYPE])
        members: list[Member] = []
        for child in children:
            has = child.attributes
            if child.tag in (MEMBER, INHERITANCE) and isinstance(offset := has.get(OFFSET), int) and BITS not in has:
                type = self.type(has[TYPE])
                if child.tag == MEMBER:
                    members.append(Member(self._name(has), offset, type))
                else:
                    members += (each._replace(offset=offset + each.offset) for each in type.members)
        if name.startswith("array<") and len(members) == 1 and members[0].type.kind == "array":
            return members[0].type
        return Type("struct", size, members=tuple(members))


def _size(entry: Entry) -> int:
    """0 for one that is known only when the program runs."""
    size = entry.attributes.get(SIZE)
    return size if type(size) is int else 0


def _length(subrange: dict[int, Any]) -> int:
    given = subrange.get(UPPER_BOUND, subrange.get(COUNT))
    return given + (UPPER_BOUND in subrange) if type(given) is int else 0
