"""A program's text. Several files are joined into one text, so that a line's number is enough to name a place."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

Language = Literal["python", "c", "cpp", "java"]

HEADING = re.compile(r"(?://|#) ==== file: (\w[^/\\\"\x00-\x1f]*?) ====[ \t\r]*")


class File(NamedTuple):
    name: str
    """Empty for a program that is one file."""
    text: str
    first_line: int = 1
    """The number, in the joined text, of this file's line 1."""


class Source(NamedTuple):
    language: Language
    text: str

    @classmethod
    def joined(cls, language: Language, files: Sequence[File]) -> "Source":
        """Each of several files follows a comment that names it."""
        if len(files) == 1:
            return cls(language, files[0].text)
        comment = "#" if language == "python" else "//"
        parts = (f"{comment} ==== file: {name} ====\n{text.removesuffix(chr(10))}\n" for name, text, _ in files)
        return cls(language, "".join(parts))

    @property
    def lines(self) -> list[str]:
        """As an editor counts them."""
        return re.split(r"\r\n?|\n", self.text.removeprefix("\ufeff").removesuffix("\n"))

    @property
    def files(self) -> list[File]:
        lines = self.lines
        headings = [(at, found[1]) for at, line in enumerate(lines) if (found := HEADING.fullmatch(line))]
        if not headings or any(line.strip() for line in lines[: headings[0][0]]):
            return [File("", "\n".join(lines) + "\n")]
        ends = [at for at, _ in headings[1:]] + [len(lines)]
        return [
            File(name, "\n".join(lines[at + 1 : end]) + "\n", at + 2)
            for (at, name), end in zip(headings, ends, strict=True)
        ]

    def place(self, line: int) -> tuple[str, int]:
        """The file that holds a line of the joined text, and the line's number in it."""
        files = self.files
        file = next((each for each in reversed(files) if each.first_line <= line), files[0])
        return file.name, line - file.first_line + 1
