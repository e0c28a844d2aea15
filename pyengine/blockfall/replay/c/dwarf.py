"""Reading the entries of DWARF 4, from an ELF file or a WebAssembly module. Nothing is read until it is asked for."""

import struct
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

UNREADABLE = (LookupError, ValueError, TypeError, struct.error, RecursionError)
"""What damaged or unusual information leads to."""

SIBLING = 0x01
ADDRESS, STRING, SIGNED, UNSIGNED = 0x01, 0x08, 0x0D, 0x0F
WIDTHS = {0x05: 2, 0x06: 4, 0x07: 8, 0x0B: 1, 0x0C: 1, 0x0E: 4, 0x10: 4, 0x17: 4, 0x19: 0, 0x20: 8}
REFERENCES = {0x11: 1, 0x12: 2, 0x13: 4, 0x14: 8}
BLOCKS = {0x03: 2, 0x04: 4, 0x0A: 1, 0x09: 0, 0x18: 0}
"""The width of each one's length; 0 for a varying one."""


def leb128(data: bytes, at: int, signed: bool = False) -> tuple[int, int]:
    """A number, and where it ends."""
    value = shift = 0
    while True:
        byte = data[at]
        at, value, shift = at + 1, value | (byte & 127) << shift, shift + 7
        if byte < 128:
            return value - (1 << shift if signed and byte & 64 else 0), at


def sections(file: bytes) -> dict[bytes, bytes]:
    found = {}
    if file.startswith(b"\0asm"):
        at = 8
        while at < len(file):
            size, start = leb128(file, at + 1)
            if file[at] == 0:
                length, name = leb128(file, start)
                found[file[name : name + length]] = file[name + length : start + size]
            at = start + size
    elif file.startswith(b"\x7fELF\x02\x01"):
        table, step, count, names = struct.unpack_from("<Q10xHHH", file, 40)
        headers = [struct.unpack_from("<I20xQQ", file, table + step * each) for each in range(count)]
        for name, start, size in headers:
            found[_string(file, headers[names][1] + name)] = file[start : start + size]
    return found


def _string(data: bytes, at: int) -> bytes:
    return data[at : data.index(0, at)]


class Reference(int):
    """The offset of another entry."""


class Abbreviation(NamedTuple):
    tag: int
    has_children: bool
    forms: list[tuple[int, int]]
    """Each attribute, and how it is stored."""
    size: int | None
    """Of the attributes, if it is always the same and none of them leads past the children."""


class Unit(NamedTuple):
    start: int
    address_size: int
    abbreviations: dict[int, Abbreviation]


class Entry(NamedTuple):
    offset: int
    tag: int
    attributes: dict[int, Any]
    """A name is bytes, or an offset for `Dwarf.text`."""
    end: int
    """Of the attributes."""
    has_children: bool


class Dwarf:
    def __init__(self, file: bytes) -> None:
        found = sections(file)
        self._info, self._strings, self._ranges, abbreviations = (
            found.get(b".debug_" + name, b"") for name in (b"info", b"str", b"ranges", b"abbrev")
        )
        self.units: list[Unit] = []
        at = 0
        while at < len(self._info):
            length, version, table, address_size = struct.unpack_from("<IHIB", self._info, at)
            if version <= 4:  # a later one is the library's
                self.units.append(Unit(at, address_size, _abbreviations(abbreviations, table, address_size)))
            at += 4 + length
        self._starts = [unit.start for unit in self.units]

    def root(self, unit: Unit) -> Entry:
        return self.entry(unit.start + 11)

    def entry(self, offset: int) -> Entry:
        data, unit = self._info, self._unit(offset)
        code, at = leb128(data, offset)
        tag, has_children, forms, _ = unit.abbreviations[code]
        attributes: dict[int, Any] = {}
        value: int | bytes
        for name, form in forms:
            if form in WIDTHS or form == ADDRESS:
                end = at + WIDTHS.get(form, unit.address_size)
                value = int.from_bytes(data[at:end], "little")
            elif form in REFERENCES:
                end = at + REFERENCES[form]
                value = Reference(unit.start + int.from_bytes(data[at:end], "little"))
            elif form == STRING:
                value = _string(data, at)
                end = at + len(value) + 1
            elif form in (SIGNED, UNSIGNED):
                value, end = leb128(data, at, form == SIGNED)
            else:
                width = BLOCKS[form]
                length, at = (
                    (int.from_bytes(data[at : at + width], "little"), at + width) if width else leb128(data, at)
                )
                end = at + length
                value = data[at:end]
            attributes[name], at = value, end
        return Entry(offset, tag, attributes, at, has_children)

    def children(self, parent: Entry) -> Iterator[Entry]:
        at = parent.end
        while parent.has_children and self._info[at]:
            child = self.entry(at)
            yield child
            at = self._after(child)

    def text(self, name: int | bytes) -> str:
        return (name if isinstance(name, bytes) else _string(self._strings, name)).decode(errors="replace")

    def ranges(self, offset: int, base: int, address_size: int) -> Iterator[range]:
        pair = struct.Struct("<QQ" if address_size == 8 else "<II")
        while (found := pair.unpack_from(self._ranges, offset)) != (0, 0):
            if found[0] == 256**address_size - 1:
                base = found[1]
            else:
                yield range(base + found[0], base + found[1])
            offset += pair.size

    def _unit(self, offset: int) -> Unit:
        return self.units[bisect_right(self._starts, offset) - 1]

    def _after(self, entry: Entry) -> int:
        """Where its next sibling is. Most of the library is passed over here, so this is kept quick."""
        if SIBLING in entry.attributes:
            return max(int(entry.attributes[SIBLING]), entry.end)
        data, abbreviations = self._info, self._unit(entry.offset).abbreviations
        at, depth = entry.end, int(entry.has_children)
        while depth:
            code, start = (data[at], at + 1) if data[at] < 128 else leb128(data, at)
            if not code:
                at, depth = start, depth - 1
                continue
            _, has_children, _, size = abbreviations[code]
            if size is not None:
                at, depth = start + size, depth + has_children
            else:
                at = self._after(self.entry(at))
        return at


def _abbreviations(data: bytes, at: int, address_size: int) -> dict[int, Abbreviation]:
    widths = {**WIDTHS, **REFERENCES, ADDRESS: address_size}
    table = {}
    while data[at]:
        code, at = leb128(data, at)
        tag, at = leb128(data, at)
        has_children, at, forms = bool(data[at]), at + 1, []
        while data[at]:
            name, at = leb128(data, at)
            form, at = leb128(data, at)
            forms.append((name, form))
        at += 2
        is_fixed = all(form in widths and name != SIBLING for name, form in forms)
        size = sum(widths[form] for _, form in forms) if is_fixed else None
        table[code] = Abbreviation(tag, has_children, forms, size)
    return table
