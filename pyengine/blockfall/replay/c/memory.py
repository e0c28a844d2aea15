"""What is known of a traced program's memory, and which of its variables are where."""

from typing import NamedTuple

from .symbols import Symbols, Type

WORD = 2**64 - 1
PATTERNS = (0xFE, 0xAA, 0xAB)
"""What memory is filled with until it is given a value: by GCC, by clang, and by the check's `malloc`."""
_UNSET = {(size, int.from_bytes([byte] * size, signed=True)) for size in (1, 2, 4, 8) for byte in PATTERNS}


class Call(NamedTuple):
    """A call of one of the program's own functions, and where it has got to."""

    function: int
    frame: int
    entry: int
    """Its first site."""
    site: int
    line: int


class Moment(NamedTuple):
    """When an event is about to happen."""

    at: int
    """How many have happened."""
    call: Call
    site: int
    starts_line: bool


Store = tuple[int, int, int]
"""An address, a size and a value. Size 0 is for a word that is known from now on."""


class Memory:
    def __init__(self) -> None:
        self.words: dict[int, int] = {}
        """By aligned address, unsigned."""

    def store(self, address: int, size: int, value: int) -> None:
        """What is not watched stays unknown, since it could change unseen."""
        inside = address & 7
        if inside + size > 8:
            self.store(address, 8 - inside, value)
            self.store(address + 8 - inside, size - 8 + inside, value >> 8 * (8 - inside))
        elif (old := self.words.get(address - inside)) is not None:
            mask = (1 << 8 * size) - 1 << 8 * inside
            self.words[address - inside] = old & ~mask | value << 8 * inside & mask

    def load(self, address: int, size: int) -> bytes:
        """Raises KeyError if any of it is unknown."""
        words = range(address & ~7, address + size, 8)
        return b"".join(self.words[each].to_bytes(8, "little") for each in words)[address & 7 :][:size]


def is_unset(value: int, size: int) -> bool:
    return (size, value) in _UNSET


def element_at(type: Type, offset: int, symbols: Symbols, in_array: bool = False) -> tuple[int, int]:
    """The offset and size of the integer that has this byte of a variable. The size is 0 unless it is in an array."""
    if type.kind == "array" and (element := symbols.type(type.element)).size:
        begins, size = element_at(element, offset % element.size, symbols, True)
        return offset - offset % element.size + begins, size
    for _, start, member in type.members:
        if start <= offset < start + member.size:
            begins, size = element_at(member, offset - start, symbols, in_array)
            return start + begins, size
    return (0, type.size) if in_array and type.kind in ("signed", "unsigned", "char", "bool") else (offset, 0)
