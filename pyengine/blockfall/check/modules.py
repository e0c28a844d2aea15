"""How the files of a Python program are run. The page's runner has a copy of this file and of source_files.py."""

import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from .source_files import File, Source

IMPORT = re.compile(r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)|import[ \t]+([\w., \t]+))", re.MULTILINE)
DEEPEST = 20_000
"""Calls. With a higher limit, runaway recursion would use up the time or the memory before it was told."""
_set_recursion_limit = sys.setrecursionlimit


def set_recursion_limit(limit: int) -> None:
    """What a program gets for `sys.setrecursionlimit`."""
    _set_recursion_limit(min(limit, DEEPEST))


def imported(text: str) -> list[str]:
    """The names of the modules in its `import` statements."""
    lists = (found[1] or found[2] for found in IMPORT.finditer(text))
    return [name for names in lists for name in re.findall(r"(?:^|,)\s*([\w.]+)", names)]


def entry(files: list[File]) -> File:
    """The file to start: the one that no other imports. Of several, `main.py`, else the one that imports most."""
    names = {file.name for file in files}
    wants = {file.name: names & {f"{name}.py" for name in imported(file.text)} - {file.name} for file in files}
    inner = set().union(*wants.values())
    return max(files, key=lambda file: (file.name not in inner, file.name == "main.py", len(wants[file.name])))


def split(text: str) -> tuple[str, dict[str, str]]:
    """The text to start, and each module's. Blank lines in front give each the line numbers of the joined text."""
    files = Source("python", text).files
    if not files[0].name:
        return text.removeprefix("\ufeff"), {}
    texts = {name: "\n" * (first - 1) + own.removeprefix("\ufeff") for name, own, first in files}
    return texts[entry(files).name], {name.removesuffix(".py"): own for name, own in texts.items()}


def compiled(text: str, path: str) -> tuple[CodeType, dict[str, CodeType]]:
    """As `split`. All the code seems to come from `path`."""
    start, others = split(text)
    with warnings.catch_warnings(action="ignore"):  # they would print the program's lines, and its name, as they are
        codes = {name: compile(each, path, "exec", dont_inherit=True) for name, each in others.items()}
        return compile(start, path, "exec", dont_inherit=True), codes


class _Importer:
    def __init__(self, modules: Mapping[str, CodeType]) -> None:
        self._modules = modules

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if name in self._modules else None

    def create_module(self, spec: ModuleSpec) -> None:
        pass

    def exec_module(self, module: ModuleType) -> None:
        code = self._modules[module.__name__]
        module.__file__ = code.co_filename
        exec(code, vars(module))


@contextmanager
def importable(modules: Mapping[str, CodeType]) -> Iterator[None]:
    """As if they lay beside the program, where they would hide library modules of the same names."""
    importer, hidden = _Importer(modules), {name: sys.modules.pop(name) for name in modules if name in sys.modules}
    sys.meta_path.insert(0, importer)
    try:
        yield
    finally:
        sys.meta_path[:] = [each for each in sys.meta_path if each is not importer]
        for name in modules:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)
