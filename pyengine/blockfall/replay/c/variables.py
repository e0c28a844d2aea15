"""The variables in sight at each moment of a run, as short text."""

import json
import math
import re
import struct
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import overload

from ..trace import Change
from .dwarf import UNREADABLE
from .memory import Call, Memory, Moment, Store, is_unset
from .symbols import Symbols, Type, Variable

MOST_VALUES, MOST_CHARACTERS = 25, 100
"""A larger variable is left out."""
UNSET = "?"
BLOCK_END = re.compile(r"\s*(return\b[^;]*;\s*)?}\s*(//.*)?")
"""Where destructors run, and leave rubbish in the variables."""


class NotShown(LookupError):
    """A value is too large, or of a type that would say nothing."""


class Changes(Sequence[Change]):
    """Worked out when first used, since most traces are made only for their events."""

    def __init__(self, history: Sequence[Store | Moment], symbols: Symbols) -> None:
        self._history, self._symbols = history, symbols

    @cached_property
    def _all(self) -> list[Change]:
        return list(_changes(self._history, self._symbols))

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[Change]:
        return iter(self._all)

    @overload
    def __getitem__(self, at: int) -> Change: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Change]: ...
    def __getitem__(self, at: int | slice) -> Change | Sequence[Change]:
        return self._all[at]


def _changes(history: Sequence[Store | Moment], symbols: Symbols) -> Iterator[Change]:
    values = Values(symbols)
    block_ends = {number for number, line in enumerate(symbols.lines, 1) if BLOCK_END.fullmatch(line)}
    shown: dict[str, str] = {}
    first_sites: dict[tuple[int, int], int] = {}
    in_sight: dict[tuple[int, int, int], list[Variable]] = {}
    # A variable of a line that has just begun holds something old, until that changes or the next line begins.
    undeclared: dict[tuple[int, int], dict[str, str]] = {}
    for item in history:
        if not isinstance(item, Moment):
            values.store(*item)
            continue
        at, call, site, starts_line = item
        if not starts_line and call.line in block_ends:
            continue
        if (key := (call.function, call.line, site)) not in in_sight:
            in_sight[key] = _in_sight(symbols, call, site)
        is_first = starts_line and first_sites.setdefault(key[:2], site) == site
        if starts_line:
            values.declare([each for each in in_sight[key] if is_first and each.line == call.line], call.frame)
        now: dict[str, str] = {}
        for variable in in_sight[key]:
            texts = values.texts(variable, call.frame)
            if variable.line == call.line:
                which = call.frame, id(variable)
                if is_first:
                    undeclared[which] = texts
                if undeclared.get(which) == texts and (is_first or not starts_line):
                    continue
                undeclared.pop(which, None)
            if not texts:
                now.pop(variable.name, None)  # it may hide a member of `this`
            now |= texts
        if now != shown:
            changed = {name: text for name, text in now.items() if shown.get(name) != text}
            yield Change(at, {**dict.fromkeys(name for name in shown if name not in now), **changed})
            shown = now


def _in_sight(symbols: Symbols, call: Call, site: int) -> list[Variable]:
    """An inner variable hides an outer one of its name."""
    own = [each for each in symbols.locals(call.function) if each.line <= call.line and each.is_seen_from(site)]
    named = {each.name: each for each in (*symbols.globals, *own) if each.name and not each.name.startswith("__")}
    return list(named.values())


class Values:
    """The text of each variable, kept until memory that it was read from changes."""

    def __init__(self, symbols: Symbols) -> None:
        self._symbols, self._memory = symbols, Memory()
        self._texts: dict[tuple[int, int], dict[str, str]] = {}
        self._readers = defaultdict[int, set[tuple[int, int]]](set)
        self._key, self._room = (0, 0), 0
        self._unset, self._declared = set[int](), set[int]()

    def declare(self, variables: Sequence[Variable], frame: int) -> None:
        """A line begins. WebAssembly's pattern is -1, so there only what has happened tells it from a value.

        An array is taken at its word, since filling it with -1 would not be noticed.
        """
        self._declared = {
            frame + each.offset + at
            for each in variables
            if self._symbols.pointer_size == 4 and each.starts_unset and each.type.kind != "array"
            for at in range(min(each.type.size, 8 * MOST_VALUES))
        }
        self._unset |= self._declared

    def store(self, address: int, size: int, value: int) -> None:
        if self._unset and not (address in self._declared and (value == -1 or not size)):
            self._unset.difference_update(range(address, address + (size or 8)))
        if size:
            self._memory.store(address, size, value)
        else:
            self._memory.words[address] = value
        for word in range(address & ~7, address + (size or 8), 8):
            for key in self._readers.pop(word, ()):
                self._texts.pop(key, None)

    def texts(self, variable: Variable, frame: int) -> dict[str, str]:
        """By name: none if it cannot be shown, and for `this` one for each member."""
        frame *= variable.is_local
        if (key := (frame, id(variable))) not in self._texts:
            self._key = key
            self._texts[key] = dict(self._named(variable, frame + variable.offset))
        return self._texts[key]

    def _named(self, variable: Variable, address: int) -> Iterator[tuple[str, str]]:
        try:
            for offset in variable.path:
                address = self._pointer(address) + offset
            parts = [(variable.name, address, variable.type)]
            if variable.name == "this":
                start, members = self._pointer(address), self._symbols.type(variable.type.element).members
                parts = [(name, start + offset, type) for name, offset, type in members]
        except LookupError:
            return
        for name, start, type in parts:
            self._room = MOST_VALUES
            if name and (text := self._text_if_shown(type, start)) and len(text) <= MOST_CHARACTERS:
                yield name, text

    def _text_if_shown(self, type: Type, address: int) -> str | None:
        room = self._room
        try:
            return self._text(type, address)
        except UNREADABLE:
            self._room = room
            return None

    def _text(self, type: Type, address: int) -> str:
        element = self._symbols.type(type.element) if type.kind != "pointer" else type
        match type.kind:
            case "reference":
                return self._text(element, self._pointer(address))
            case "array" if type.size:
                return self._array(element, type.shape, address)
            case "vector" if element.size:
                start, end = self._pointer(address), self._pointer(address + self._symbols.pointer_size)
                return self._array(element, ((end - start) // element.size,), start)
            case "string":
                return self._quoted(self._string(address))
            case "struct":
                return self._struct(type, address)
            case "signed" | "unsigned" | "char" | "bool" | "float":
                self._take(1)
                data = self._load(address, type.size)
                return UNSET if address in self._unset and set(data) == {0xFF} else _number(type, data)
        raise NotShown

    def _array(self, element: Type, shape: Sequence[int], address: int) -> str:
        length, *rest = shape
        if element.kind == "char" and not rest and 0 < length <= 4 * MOST_VALUES:
            text, end, _ = self._load(address, length).partition(b"\0")
            if end and text and text.isascii() and text.decode().isprintable():
                return self._quoted(text)
        step = math.prod(rest)
        if not 0 <= length * step <= self._room:
            raise NotShown
        starts = (address + at * step * element.size for at in range(length))
        texts = (self._array(element, rest, each) if rest else self._text(element, each) for each in starts)
        return f"[{', '.join(texts)}]"

    def _struct(self, type: Type, address: int) -> str:
        if any(member.name.startswith(("_M_", "__")) for member in type.members):  # the library's
            raise NotShown
        texts = {name: self._text_if_shown(member, address + offset) for name, offset, member in type.members}
        if not any(texts.values()):
            raise NotShown
        if list(texts) == ["first", "second"]:
            return "(" + ", ".join(text or "…" for text in texts.values()) + ")"
        return "{" + ", ".join(f"{name}: {text or '…'}" for name, text in texts.items()) + "}"

    def _string(self, address: int) -> bytes:
        """As libstdc++ lays it out, or in WebAssembly libc++, which keeps a short one in place."""
        size = self._symbols.pointer_size
        if size == 4 and (last := self._load(address + 11, 1)[0]) < 11:
            return self._load(address, last)
        length = self._pointer(address + size)
        if length > self._room:
            raise NotShown
        return self._load(self._pointer(address), length)

    def _quoted(self, text: bytes) -> str:
        self._take(len(text) or 1)
        return json.dumps(text.decode(errors="replace"), ensure_ascii=False)

    def _take(self, values: int) -> None:
        self._room -= values
        if self._room < 0:
            raise NotShown

    def _pointer(self, address: int) -> int:
        return int.from_bytes(self._load(address, self._symbols.pointer_size), "little")

    def _load(self, address: int, size: int) -> bytes:
        for word in range(address & ~7, address + size, 8):
            self._readers[word].add(self._key)
        return self._memory.load(address, size)


def _number(type: Type, data: bytes) -> str:
    value = int.from_bytes(data, "little", signed=True)
    if is_unset(value, type.size) or (type.kind == "float" and value == -1):
        return UNSET
    match type.kind:
        case "float" if type.size in (4, 8):
            return f"{struct.unpack('<f' if type.size == 4 else '<d', data)[0]:g}"
        case "float":
            raise NotShown
        case "bool" if value in (0, 1):
            return "true" if value else "false"
        case "char" if 32 <= value < 127:
            return repr(chr(value))
        case "unsigned":
            return str(int.from_bytes(data, "little"))
    return str(value)
