"""What the Check view offers around a program: joining its files, and inputs to replay it on."""

import contextlib
from typing import TypedDict

from ..check.source_files import File, Language, Source
from ..check.suite import TestCase, suite
from ..check.units import LANGUAGES, file_name, language_of
from ..draw.frames import Said, said
from ..errors import InputError, refuse
from ..messages import Message, message
from ..problems.detect import read
from ..replay.replayer import sample

__all__ = ["inputs", "join"]


class OpenedFile(TypedDict):
    name: str
    text: str


class JoinedProgram(TypedDict):
    language: Language
    text: str


class NamedInput(TypedDict):
    name: Said
    text: str


def join(files: list[OpenedFile]) -> JoinedProgram:
    """Several files as one text. They are refused unless they can be one program."""
    named: dict[str, File] = {}
    for file in files:
        name = file_name(file["name"])
        if not name.lower().endswith(tuple(LANGUAGES)):
            raise refuse("check.files.not-source", name=file["name"])
        if name.lower() in named:
            raise refuse("source.same-name", name=name)
        named[name.lower()] = File(name, file["text"])
    language, text = Source.joined(language_of(list(named)), list(named.values()))
    return {"language": language, "text": text}


def inputs(format: str) -> list[NamedInput]:
    """The examples that fit the settings, and the inputs to try by hand. The replay's sample comes first."""
    tests = suite(format)
    names: dict[str, Message] = {}
    for name, text in tests.format.examples().items():
        with contextlib.suppress(InputError):
            names[TestCase(tests.format, read(text, format).cases).text] = message(f"example.{name}")
    for number, test in enumerate(tests.by_hand(), 1):
        names.setdefault(test.text, message("check.replay.input.by-hand", number=number))
    first = sample(tests).text
    return [NamedInput(name=said(names[text]), text=text) for text in sorted(names, key=lambda text: text != first)]
