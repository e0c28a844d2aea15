"""Messages are a key and arguments, so that they can be said in any language.

A language's catalogue is the folder `locales/<language>/`, one JSON file a topic; the front end bundles the same files.
In a template `{name}` is an argument, and `{count|cell|cells}` picks a word by whether `count` is 1.
`{@cause}` says the message whose key is the argument `cause`, with the same arguments.
"""

import os
import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

LOCALES = os.path.join(os.path.dirname(__file__), "locales")
PLACEHOLDER = re.compile(r"\{(@?\w+)(?:\|([^|}]*)\|([^|}]*))?\}")

Args = Mapping[str, str | int]


class Message(NamedTuple):
    key: str
    args: Args

    def say(self, lang: str = "en") -> str:
        template = catalogue(lang).get(self.key) or catalogue("en")[self.key]
        return PLACEHOLDER.sub(lambda match: self._fill(match, lang), template)

    def _fill(self, match: re.Match[str], lang: str) -> str:
        name, one, many = match.groups()
        if name.startswith("@"):
            return Message(str(self.args[name[1:]]), self.args).say(lang)
        if one is None:
            return str(self.args[name])
        return one if self.args[name] == 1 else many


def message(key: str, /, **args: str | int) -> Message:
    return Message(key, args)


def language(tag: str) -> str:
    """The catalogue that serves a language tag or a POSIX locale: `en`, `zh-CN` or `zh-TW`."""
    parts = re.split(r"[-_.]", tag.lower())
    if parts[0] != "zh":
        return "en"
    return "zh-TW" if "hans" not in parts and {"hant", "tw", "hk", "mo"} & set(parts) else "zh-CN"


@cache
def catalogue(lang: str) -> dict[str, str]:
    import json  # here, so that a run with nothing to say starts sooner

    words: dict[str, str] = {}
    folder = os.path.join(LOCALES, language(lang))
    for name in sorted(os.listdir(folder)) if os.path.isdir(folder) else ():
        if name.endswith(".json"):
            with open(os.path.join(folder, name), encoding="utf-8") as file:
                words.update(json.load(file))
    return words
