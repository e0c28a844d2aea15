"""The one table of a figure's options.

The commands, the plugins and `show` read it here. The element, addresses and Share read web/lib/option-table.ts, which
`npm run types` writes from it. A value that is accepted here means the same there.
"""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from ..cells import Cell
from ..errors import InputError, Remark
from ..messages import Message, language
from ..problems import format_named

LAST = -1
OPENING = -2
"""The step at which a replay opens."""
SWITCH = {"": True, "true": True, "yes": True, "on": True, "1": True}
SWITCH |= {"false": False, "no": False, "off": False, "0": False}


class Option(NamedTuple):
    kind: Literal["format", "choice", "number", "switch", "language", "cells", "text"]
    choices: tuple[str, ...] = ()
    """For a number, the words that it takes besides."""
    where: Literal["element", "address", "notes"] = "element"
    """An element's attributes are also parameters of an address, and both are also options in notes."""


class Options(NamedTuple):
    """A figure's options, with their defaults."""

    format: str | None = None
    """A problem's name with any settings, as `Format.spec` writes it."""
    case: int = 1
    step: int = 0
    """From 0, or `LAST`. For a replay, also `OPENING`."""
    detail: str = "board"
    mode: str = "watch"
    seed: str | None = None
    """A number or a word."""
    lang: str | None = None
    theme: str | None = None
    autoplay: bool = False
    outline: tuple[Cell, ...] = ()
    caption: str = ""
    strip: bool = False
    """Whether the still picture shows the key steps rather than one."""
    program: str | None = None
    """A program to replay: its file or, for `show`, its text. `make_figure` reads it as it was given."""

    @classmethod
    def of(cls, given: Mapping[str, object]) -> "Options":
        """Checks options that were typed as text or passed as values. `None` leaves the default."""
        return cls(**{name: _value(name, value) for name, value in given.items() if value is not None})

    def attributes(self) -> dict[str, str]:
        """Those that the element takes, as text, where they differ from the defaults."""
        return {
            name: _text(name, value)
            for name, value in self._asdict().items()
            if TABLE[name].where == "element" and value != self._field_defaults[name]
        }


TABLE = {
    "format": Option("format"),
    "case": Option("number"),
    "step": Option("number", ("last",)),
    "detail": Option("choice", ("board", "full")),
    "mode": Option("choice", ("watch", "predict", "play")),
    "seed": Option("text"),
    "lang": Option("language", ("en", "zh-CN", "zh-TW")),
    "theme": Option("choice", ("light", "dark")),
    "autoplay": Option("switch"),
    "outline": Option("cells"),
    "caption": Option("text", where="address"),
    "strip": Option("switch", where="notes"),
    "program": Option("text", where="notes"),
}


class OptionError(InputError):
    """The fault is in an option, not in the input's text."""

    def __init__(self, key: str, /, **args: str | int) -> None:
        super().__init__(Remark(Message(key, args), 1))

    @classmethod
    def of(cls, error: InputError) -> "OptionError":
        return cls(error.remark.message.key, **error.remark.message.args)


def _text(name: str, value: Any) -> str:
    """A value as it would be typed."""
    match TABLE[name].kind, value:
        case "switch", bool():
            return str(value).lower()
        case "number", int() if value == LAST and TABLE[name].choices:
            return "last"
        case "cells", _ if not isinstance(value, str):
            try:
                return " ".join(f"{row},{column}" for row, column in value)
            except (TypeError, ValueError):
                pass
    return str(value).strip() if name == "seed" else " ".join(str(value).split())  # a seed's spaces are part of it


def _value(name: str, value: Any) -> Any:
    if name not in TABLE:
        raise OptionError("notes.unknown-option", name=name, names=", ".join(TABLE))
    kind, choices, _ = TABLE[name]
    text = _text(name, value)
    word, shown = text.lower(), {"name": name, "value": text[:40]}
    match kind:
        case "format":
            try:
                return format_named(text).spec
            except InputError as error:
                raise OptionError.of(error) from None
        case "number":
            if word in choices:
                return LAST
            if not re.fullmatch(r"[0-9]{1,15}", text):
                raise OptionError("notes.not-a-number", **shown)
            return int(text)
        case "switch":
            if word not in SWITCH and word != name:  # HTML's autoplay="autoplay"
                raise OptionError("notes.not-a-choice", **shown, choices="true, false")
            return SWITCH.get(word, True)
        case "cells":
            cells = [re.fullmatch(r"(-?[0-9]{1,4}),(-?[0-9]{1,4})", pair) for pair in text.split()]
            if not all(cells):
                raise OptionError("notes.not-cells", **shown)
            return tuple((int(cell[1]), int(cell[2])) for cell in cells if cell)
        case "text":
            return text or Options._field_defaults[name]
        case "language" if re.fullmatch(r"(en|zh)([-_.].*)?", word):
            return language(text)
        case "choice" if word in choices:
            return word
    raise OptionError("notes.not-a-choice", **shown, choices=", ".join(choices))
