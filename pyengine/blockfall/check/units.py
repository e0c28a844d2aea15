"""How the files of a C or C++ program are given to a compiler."""

import re
from collections.abc import Sequence

from .source_files import File, Source

INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*")([^"\n]+)"', re.MULTILINE)
HEADERS = (".h", ".hpp", ".hh", ".hxx")
NAMES = {"c": "program.c", "cpp": "program.cpp"}


def file_name(path: str) -> str:
    """What a file is called in a joined text. A heading holds no folder, and starts with a letter or a digit."""
    return re.sub(r'^(?=\W)|["\0-\x1f]', "_", re.split(r"[/\\]", path)[-1])


def included(text: str) -> list[str]:
    """The paths in its `#include "…"` lines."""
    return [found[2] for found in INCLUDE.finditer(text)]


def numbered(source: Source) -> dict[str, str]:
    """The text of each file, by name, to be put in one folder. A compiler then gives lines of the joined text."""
    files, whole = source.files, NAMES[source.language]
    names = {file.name for file in files}

    def beside(found: re.Match[str]) -> str:
        return f'{found[1]}{name}"' if (name := file_name(found[2])) in names else found[0]

    return {name or whole: f'#line {first} "{whole}"\n{INCLUDE.sub(beside, text)}' for name, text, first in files}


def units(files: Sequence[File]) -> list[str]:
    """The names of the translation units: the files that are no headers, and that no other file includes."""
    inner = {file_name(path) for file in files for path in included(file.text)}
    outer = [file.name for file in files if file.name not in inner] or [files[0].name]
    return [name for name in outer if not name.lower().endswith(HEADERS)] or outer
