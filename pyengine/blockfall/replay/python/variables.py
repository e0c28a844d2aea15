"""The variables that a frame can see, and their values as short text. No code of the program's is called."""

from collections.abc import Iterator
from itertools import islice
from types import FrameType
from typing import Any

from .places import CONTAINERS

SCALARS = (int, float, bool, type(None))
LONGEST = 72


def in_sight(frame: FrameType) -> dict[str, Any]:
    """A comprehension or a lambda also sees the variables of the function that is running it."""
    frames = [frame]
    while frame.f_code.co_name in ("<listcomp>", "<genexpr>", "<setcomp>", "<dictcomp>") and frame.f_back:
        frame = frame.f_back
        if frame.f_globals is frames[0].f_globals:
            frames.append(frame)
    seen = dict(frames[0].f_globals)
    for each in reversed(frames):
        seen.update(each.f_locals)
    return seen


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
    text = ""
    for piece in _pieces(value):
        if piece is None or len(text := text + piece) > LONGEST:
            return None
    return text


def _pieces(value: Any) -> Iterator[str | None]:
    if type(value) in SCALARS:
        yield repr(value) if not isinstance(value, int) or abs(value) < 10**LONGEST else None
    elif type(value) in (str, bytes):
        yield repr(value[: LONGEST + 1])
    elif type(value) is range:
        yield repr(value)
    elif not isinstance(value, CONTAINERS) or len(value) > LONGEST // 3:
        yield None
    elif isinstance(value, set | frozenset) and not value:
        yield "set()"
    else:
        opening, closing = (
            "{}" if isinstance(value, set | frozenset | dict) else "()" if isinstance(value, tuple) else "[]"
        )
        yield opening
        for at, item in enumerate(islice(value, LONGEST)):
            yield ", " * (at > 0)
            yield from _pieces(item)
            if isinstance(value, dict):
                yield ": "
                yield from _pieces(dict.__getitem__(value, item))
        yield "," * (isinstance(value, tuple) and len(value) == 1) + closing
