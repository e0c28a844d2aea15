"""From the files that a user names to a `Source`."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...errors import refuse
from ...text import limits
from ...text.encoding import decode
from ..source_files import File, Language, Source
from ..units import HEADERS, file_name, included

LANGUAGES: dict[str, Language] = {
    ".py": "python",
    ".c": "c",
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".c++", *HEADERS), "cpp"),
    ".java": "java",
}
IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)


def are_sources(paths: Sequence[Path]) -> bool:
    return bool(paths) and all(path.suffix.lower() in LANGUAGES for path in paths)


def read_source(paths: Sequence[Path]) -> Source:
    """The files, and those beside them that they include or import. Raises `InputError` if they are no one program."""
    language = _language(paths)
    files: dict[Path, File] = {}
    waiting = list(paths)
    for path in waiting:  # which grows
        if path.resolve() in files:
            continue
        with open(path, "rb") as file:
            text = decode(file.read(limits.TEXT + 1))
        name = file_name(path.name)
        if any(name.lower() == other.name.lower() for other in files.values()):
            raise refuse("source.same-name", name=name)
        files[path.resolve()] = File(name, text)
        waiting += filter(Path.is_file, _wanted(language, text, path.parent))
    return Source.joined(language, list(files.values()))


def _language(paths: Sequence[Path]) -> Language:
    named = {LANGUAGES[path.suffix.lower()] for path in paths}
    if named == {"c", "cpp"}:  # a header serves both
        return "c" if all(path.suffix.lower() in (".c", *HEADERS) for path in paths) else "cpp"
    if len(named) > 1:
        raise refuse("source.mixed")
    if named == {"java"} and len(paths) > 1:
        raise refuse("source.one-java-file")
    return named.pop()


def _wanted(language: Language, text: str, folder: Path) -> Iterator[Path]:
    if language == "python":
        names = (
            name for found in IMPORT.finditer(text) for name in re.findall(r"(?:^|,)\s*(\w+)", found[1] or found[2])
        )
        yield from (folder / f"{name}.py" for name in names if name not in sys.stdlib_module_names)
    elif language != "java":
        yield from (folder / path.replace("\\", "/") for path in included(text))
