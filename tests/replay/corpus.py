"""Students' programs of many styles, right and wrong, for the replay's tests and benchmark. See programs/README.md."""

import re
from pathlib import Path
from typing import NamedTuple

from blockfall.check.source_files import Source

PROGRAMS = Path(__file__).parent / "programs"
GROUPS = ("tuning", "held-out")
LANGUAGES = {"py": "python", "c": "c", "cpp": "cpp"}
MARK = re.compile(r" +@([a-d]+)([-!~+])")
INDENT = 4


class Program(NamedTuple):
    name: str
    style: str
    source: Source
    format: str
    faulty: frozenset[int]
    """The lines, from 1, that a teacher would point to. Empty for a right program."""
    kind: str
    """One of right, omission, slip and idea."""


def right_programs(group: str) -> list[Program]:
    return [program for program in _programs(group) if program.kind == "right"]


def wrong_programs(group: str) -> list[Program]:
    """Each has one bug, and is named RIGHT--BUG after the right program that it is made from."""
    return [program for program in _programs(group) if program.kind != "right"]


def _programs(group: str) -> list[Program]:
    if group not in GROUPS:
        raise ValueError(f"no group {group!r}; the groups are {', '.join(GROUPS)}")
    return [program for path in sorted((PROGRAMS / group).glob("*.txt")) for program in _versions(path)]


def _versions(path: Path) -> list[Program]:
    stem, suffix, _ = path.name.split(".")
    head, _, body = path.read_text(encoding="utf-8").partition("\n\n")
    fields = dict(line.split(": ", 1) for line in head.splitlines())
    style, format = fields.pop("style"), fields.pop("format", "ccf")

    def version(name: str, kind: str, letter: str | None) -> Program:
        lines = [each for line in body.splitlines() for each in _edited(line, letter)]
        source = Source(LANGUAGES[suffix], "".join(f"{text}\n" for text, _ in lines))
        faulty = frozenset(number for number, (_, blamed) in enumerate(lines, 1) if blamed)
        return Program(name, style, source, format, faulty, kind)

    versions = [version(f"{stem}-{suffix}", "right", None)]
    for letter, field in fields.items():
        kind, bug = field.split()
        versions.append(version(f"{stem}-{suffix}--{bug}", kind, letter))
    return versions


def _edited(line: str, letter: str | None) -> list[tuple[str, bool]]:
    """What a line becomes in the bug of this letter, and whether each of those lines is faulty."""
    code, *marks = MARK.split(line)
    lines = [(code, False)]
    for letters, action, text in zip(marks[::3], marks[1::3], marks[2::3], strict=True):
        if letter is None or letter not in letters:
            continue
        if action == "-":
            return []
        if action == "+":
            lines.append((_placed(text, code), True))
        else:
            lines[0] = (_placed(text, code), action == "!")
    return lines


def _placed(text: str, code: str) -> str:
    """`text`, or else `code`, indented as `code` is, but a level less for each leading < and more for each >."""
    new = text.lstrip("<>")
    levels = text[: len(text) - len(new)]
    indent = code[: len(code) - len(code.lstrip())]
    level = "\t" if "\t" in indent else " " * INDENT
    indent = indent.removesuffix(level * levels.count("<")) + level * levels.count(">")
    return indent + (new.strip() or code.strip())
