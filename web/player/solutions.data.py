"""Each problem's complete programs, as `Solutions` in detail.ts."""

import json
import re

from blockfall.problems import FORMATS
from blockfall.problems.solutions import solutions


def lines(program: str) -> list[list[str]]:
    """A comment such as `@look` names the part of the algorithm that a line belongs to."""
    return [[*re.split(r" +(?:#|//) @", line), ""][:2] for line in program.rstrip().splitlines()]


programs = {
    name: {language: lines(path.read_text(encoding="utf-8")) for language, path in solutions(format).items()}
    for name, format in FORMATS.items()
}
print(json.dumps(programs))
