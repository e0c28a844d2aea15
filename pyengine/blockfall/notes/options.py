"""A figure's options: the element's attributes, a caption, and the choice of a filmstrip."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import InputError, Remark
from ..formats import FORMATS
from ..messages import Message, language
from ..picture import Cell

LAST = -1
CHOICES = {
    "format": tuple(FORMATS),
    "detail": ("board", "full"),
    "mode": ("watch", "predict", "play"),
    "theme": ("light", "dark"),
}
SWITCH = {"": True, "true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class OptionError(InputError):
    """The fault is in an option, not in the input's text."""

    def __init__(self, key: str, /, **args: str | int) -> None:
        super().__init__(Remark(Message(key, args), 1))


class Options(NamedTuple):
    format: str | None = None
    case: int = 1
    step: int = 0
    """From 0, or `LAST`."""
    detail: str = "board"
    mode: str = "watch"
    seed: int | None = None
    lang: str | None = None
    theme: str | None = None
    autoplay: bool = False
    outline: tuple[Cell, ...] = ()
    caption: str = ""
    strip: bool = False
    """Whether the still picture shows the key steps rather than one."""

    @classmethod
    def of(cls, given: Mapping[str, object]) -> "Options":
        """Checks options that were typed as text or passed as values. `None` leaves the default."""
        return cls(**{name: _value(name, value) for name, value in given.items() if value is not None})

    def attributes(self) -> dict[str, str]:
        """Those that the element takes, where they differ from its defaults."""
        defaults = Options()._replace(caption=self.caption, strip=self.strip)._asdict()
        written = self._asdict() | {
            "step": "last" if self.step == LAST else self.step,
            "autoplay": "true",
            "outline": " ".join(f"{row},{column}" for row, column in self.outline),
        }
        return {name: str(written[name]) for name, value in self._asdict().items() if value != defaults[name]}


def _value(name: str, value: Any) -> Any:
    if name not in Options._fields:
        raise OptionError("notes.unknown-option", name=name, names=", ".join(Options._fields))
    if name == "outline" and not isinstance(value, str):
        value = " ".join(f"{row},{column}" for row, column in value)
    text = " ".join(str(value).split())
    shown = {"name": name, "value": text[:40]}
    match name:
        case "step" if text == "last" or value == LAST:
            return LAST
        case "case" | "step" | "seed":
            if not re.fullmatch(r"[0-9]{1,15}", text):
                raise OptionError("notes.not-a-number", **shown)
            return int(text)
        case "autoplay" | "strip":
            if text.lower() not in SWITCH:
                raise OptionError("notes.not-a-choice", **shown, choices="true, false")
            return SWITCH[text.lower()]
        case "lang":
            if not re.fullmatch(r"(en|zh)([-_.].*)?", text, re.IGNORECASE):
                raise OptionError("notes.not-a-choice", **shown, choices="en, zh-CN, zh-TW")
            return language(text)
        case "outline":
            cells = [re.fullmatch(r"(-?[0-9]{1,4}),(-?[0-9]{1,4})", word) for word in text.split()]
            if not all(cells):
                raise OptionError("notes.not-cells", **shown)
            return tuple((int(cell[1]), int(cell[2])) for cell in cells if cell)
        case "caption":
            return text
    if text not in CHOICES[name]:
        raise OptionError("notes.not-a-choice", **shown, choices=", ".join(CHOICES[name]))
    return text
