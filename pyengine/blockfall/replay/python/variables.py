"""The variables that a frame can see, and their values as short text. No code of the program's is called."""

from itertools import chain
from types import FrameType
from typing import Any

from .places import CONTAINERS

SCALARS = frozenset((int, float, bool, type(None)))
LONGEST, MOST_ITEMS = 72, 28
WITHIN_FUNCTION = frozenset(("<listcomp>", "<genexpr>", "<setcomp>", "<dictcomp>"))


def in_sight(frame: FrameType) -> dict[str, Any]:
    """A comprehension also sees the variables of the function that is running it."""
    outer = frame.f_back if frame.f_code.co_name in WITHIN_FUNCTION else None
    while outer and outer.f_globals is not frame.f_globals:
        outer = outer.f_back
    return {**(in_sight(outer) if outer else frame.f_globals), **frame.f_locals}


def fields(value: object, modules: set[str]) -> dict[str, Any]:
    """The attributes of one of the program's own objects or classes."""
    kind = value if isinstance(value, type) else type(value)
    if kind.__module__ not in modules:
        return {}
    found = dict(vars(value)) if isinstance(value, type) or hasattr(kind, "__weakref__") else {}
    for name in () if isinstance(value, type) else vars(kind).get("__slots__", ()):
        try:
            found[name] = object.__getattribute__(value, name)
        except AttributeError:
            continue
    return {name: item for name, item in found.items() if not name.startswith("__")}


def as_text(value: object) -> str | None:
    """None for what is not data, or is too long to be of use, as the board is."""
    if type(value) is int:
        return repr(value) if value.bit_length() < 3 * LONGEST else None
    text = repr(value) if _count(value, MOST_ITEMS) >= 0 else None
    return text if text and len(text) <= LONGEST else None


def _count(value: Any, room: int) -> int:
    """How much of the room for items is left; negative if there is too little, or an item is not plain data."""
    kind = type(value)
    if kind in SCALARS or kind is range:
        return room - 1 if kind is not int or value.bit_length() < 3 * LONGEST else -1
    if kind in (str, bytes):
        return room - 1 if len(value) <= LONGEST else -1
    if kind not in CONTAINERS or len(value) > room:
        return -1
    for item in chain(value, value.values()) if kind is dict else value:
        if (room := _count(item, room - (type(item) in CONTAINERS and not isinstance(item, str)))) < 0:
            break
    return room
