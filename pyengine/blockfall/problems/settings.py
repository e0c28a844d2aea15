"""The settings that may follow a format's name, as in `ccf:height=12,width=8,clears=yes`."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import refuse
from ..text import limits
from ..text.line import normalised
from ..text.reading import shown

YES, NO = ("yes", "true", "on", "1"), ("no", "false", "off", "0")

Values = Mapping[str, int]
"""By the setting's name. A switch is 0 or 1."""


class Setting(NamedTuple):
    name: str
    numbers: range | None = None
    """The numbers that it takes; None for a switch."""

    @property
    def usage(self) -> str:
        return f"{self.name}={self.numbers[0]}..{self.numbers[-1]}" if self.numbers else f"{self.name}=yes|no"

    def value(self, word: str) -> int | None:
        """None if this setting does not take the word."""
        if not self.numbers:
            return word in YES if word in YES + NO else None
        return int(word) if re.fullmatch("[0-9]{1,9}", word) and int(word) in self.numbers else None

    def written(self, value: int) -> str:
        return f"{self.name}={value if self.numbers else 'yes' if value else 'no'}"


HEIGHT = Setting("height", range(4, limits.SIDE + 1))
WIDTH = Setting("width", range(4, limits.SIDE + 1))
CLEARS = Setting("clears")
CLEARS_FIRST = Setting("clears-first")


def split(spec: str) -> tuple[str, list[str]]:
    """A format's name and its `name=value` words. Case, spaces and full-width marks make no difference."""
    text = normalised(spec).lower().replace("_", "-").strip()
    name, *words = re.split(r"[\s:,;]+", re.sub(r"(?<!\s)\s*+=\s*+", "=", text))
    return name, [word for word in words if word]


def values(format: str, settings: Sequence[Setting], words: Sequence[str]) -> Values:
    """Raises `InputError`, which lists the format's `settings`, for a word that is not one of them."""
    known, found = {each.name: each for each in settings}, dict[str, int]()
    usage = ", ".join(each.usage for each in settings)
    for word in words:
        name, _, text = word.partition("=")
        if not settings:
            raise refuse("input.no-settings", format=format)
        if name not in known:
            raise refuse("input.unknown-setting", format=format, word=shown(name or word, 24), settings=usage)
        if (value := known[name].value(text)) is None:
            raise refuse("input.bad-setting", format=format, word=shown(word, 24), settings=usage)
        if found.setdefault(name, value) != value:
            raise refuse("input.setting-twice", format=format, word=name, settings=usage)
    return found
