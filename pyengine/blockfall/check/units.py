"""The language of a program's files, and how those of C or C++ are given to a compiler."""

import re
from collections.abc import Sequence

from ..errors import refuse
from .source_files import File, Language, Source

INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*")([^"\n]+)"', re.MULTILINE)
HEADERS = (".h", ".hpp", ".hh", ".hxx")
NAMES = {"c": "program.c", "cpp": "program.cpp"}
LANGUAGES: dict[str, Language] = {
    ".py": "python",
    ".c": "c",
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".c++", *HEADERS), "cpp"),
    ".java": "java",
}


def language_of(names: Sequence[str]) -> Language:
    """By the files' suffixes. Raises `InputError` if they cannot be one program."""
    suffixes = {f".{name.rpartition('.')[2].lower()}" for name in names}
    named = {LANGUAGES.get(suffix) for suffix in suffixes}
    if named == {"c", "cpp"}:  # a header serves both
        return "c" if suffixes <= {".c", *HEADERS} else "cpp"
    if len(named) != 1 or not (language := named.pop()):
        raise refuse("source.mixed")
    if language == "java" and len(names) > 1:
        raise refuse("source.one-java-file")
    return language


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
