"""The complete programs in a problem's `solutions` folder.

That folder is not a package, so the engine that is packed for the browser leaves it out, and a course can too.
"""

import inspect
from pathlib import Path

from .format import Format

LANGUAGES = {".py": "Python", ".cpp": "C++"}


def solutions(format: Format) -> dict[str, Path]:
    """By programming language. They solve the original problem, so a format with changed settings has none."""
    folder = Path(inspect.getfile(type(format))).with_name("solutions")
    paths = {language: folder / f"{format.name}{suffix}" for suffix, language in LANGUAGES.items()}
    return {language: path for language, path in paths.items() if format == format.original and path.is_file()}
