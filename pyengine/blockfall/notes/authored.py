"""A figure as written in a source file of the notes, where each fault is reported with its file and line."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, Remark
from ..text import limits
from .figure import Figure
from .making import make_figure
from .options import OptionError


class Located(NamedTuple):
    file: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}"


class AuthorError(Exception):
    def __init__(self, fault: Located) -> None:
        super().__init__(fault)
        self.fault = fault


class Block(NamedTuple):
    file: str
    line: int
    """Where it opens, from 1."""
    text: str
    text_line: int
    """Where its text starts."""

    def fault(self, error: OptionError) -> AuthorError:
        return AuthorError(Located(self.file, self.line, str(error)))


def authored(block: Block, given: Mapping[str, str], find: Callable[[str], Path]) -> tuple[Figure, list[Located]]:
    """The figure and its warnings. `find` gives the path for the options `src` and `program`."""
    options = dict(given)
    source = block

    def located(remark: Remark) -> Located:
        line = source.text_line + remark.line - 1
        return Located(source.file, line, remark._replace(line=line).say())

    try:
        text: str | bytes = block.text
        if "src" in options:
            if block.text.strip():
                raise OptionError("notes.src-and-text")
            path = find(options.pop("src"))
            text, source = _read(path), Block(str(path), 1, "", 1)
        figure = make_figure(text, options, find)
    except OptionError as error:
        raise block.fault(error) from None
    except InputError as error:
        raise AuthorError(located(error.remark)) from None
    return figure, [located(warning) for warning in figure.problem.warnings]


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.TEXT + 1)
    except OSError as error:
        raise OptionError("notes.no-src", file=str(path), reason=error.strerror or "") from None
