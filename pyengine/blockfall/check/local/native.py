"""Building a C or C++ program."""

import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..source import lacks_main
from ..source_files import Source
from ..units import NAMES, numbered, units
from . import bounds, windows
from .tools import Executable, NotBuilt, Project, find_tool, first_to_work, refusal, write


def write_project(source: Source, folder: Path) -> Project:
    """Raises `MissingTool`. Every line that the compiler or its debugging information gives is one of `source`."""
    name = NAMES[source.language]
    if source.language == "c":
        compiler, standards = find_tool("CC", "gcc", "clang", "cc"), ["gnu17", "gnu89"]
    else:  # older programs use names, such as `size` and `data`, that C++17 took for itself
        compiler, standards = find_tool("CXX", "g++", "clang++", "c++"), ["gnu++17", "gnu++11"]
    write(folder / name, source.text)
    paths = [name]
    if source.files[0].name:
        (folder / "files").mkdir(exist_ok=True)
        for file, text in numbered(source).items():
            write(folder / "files" / file, text)
        # Whatever its own suffix, each is compiled in the program's language.
        paths = [
            write(folder / f"unit{number}{Path(name).suffix}", f'#include "files/{file}"\n').name
            for number, file in enumerate(units(source.files))
        ]
    return Project(source, folder, name, paths, [[compiler, "-DONLINE_JUDGE", f"-std={each}"] for each in standards])


def objects(project: Project) -> list[str]:
    """What a command with `-c` and the units leaves."""
    return [f"{Path(unit).stem}.o" for unit in project.units]


def build_native(source: Source, folder: Path, shown: str | None) -> Executable:
    if advice := lacks_main(source.text):
        raise NotBuilt(advice=advice)
    project = write_project(source, folder)
    program = str(folder / ("program.exe" if os.name == "nt" else "program"))
    errors = first_to_work([[*each, "-w", "-O1", "-c", *project.units] for each in project.compilers], folder)
    if errors is None:
        suffix = Path(project.name).suffix
        commands = link_commands(project.compilers[0][0], program, folder, suffix, sys.platform, objects(project))
        errors = first_to_work(commands, folder, shown=-1)
    if errors is not None:
        raise refusal(errors, project.name, source, shown)
    return Executable([program], str(folder), project.name, project=project)


def link_commands(
    compiler: str, program: str, folder: Path, suffix: str, platform: str, inputs: Sequence[str] = ("a.o",)
) -> list[list[str]]:
    """To try in turn. A static program starts two or three times sooner."""
    link = [compiler, *inputs, "-o", program, "-lm"]
    if platform == "win32":
        return [[*link, write(folder / f"system{suffix}", windows.SYSTEM).name, *windows.LINK_FLAGS], link]
    return [[*link, "-static"], link] if platform == "linux" else [link]


def guarded(executable: Executable) -> Iterator[Executable]:
    """Builds of a C or C++ program that stop at an access outside an array, the keenest first. There may be none."""
    if not (project := executable.project):
        return
    options = write((project.folder / project.name).with_stem("options"), bounds.OPTIONS).name
    program = str(Path(executable.command[0]).with_stem("guarded"))
    for flags in bounds.GUARDS:
        commands = [[*each, "-w", *flags, *project.units, options, "-o", program, "-lm"] for each in project.compilers]
        with contextlib.suppress(NotBuilt):
            if first_to_work(commands, project.folder) is None:
                yield executable._replace(command=[program], guarded=True)
