"""From a source file to something that can be started, with the tools that are installed."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from ...messages import Message, message
from ...problems.format import Files
from ...text import limits as text_limits
from ...text.encoding import decode
from ..files import FileUse, file_use
from ..run import Limits, Run
from ..source import NOT_CODE, lacks_main
from . import bounds, windows

COMPILE_SECONDS = 120
MOST_DIAGNOSTICS = 4000


class Executable(NamedTuple):
    command: Sequence[str]
    folder: str | None = None
    """Where it runs; None for the current folder."""
    source: str | None = None
    """The name of the source file, as the program's own error messages give it."""
    script: str | None = None
    """A Python program's path. Where it can, a launcher forks itself to run it, and spares the interpreter's start."""
    compilers: Sequence[Sequence[str]] = ()
    """For C and C++, how each attempt to compile it begins."""
    guarded: bool = False
    files: FileUse | None = None

    def written(self) -> int:
        """How many bytes its output file holds by now."""
        if self.files and self.folder:
            with contextlib.suppress(OSError):
                return os.stat(os.path.join(self.folder, self.files.names.output)).st_size
        return 0


class NotBuilt(Exception):
    """The program is at fault."""

    def __init__(self, line: int | None = None, detail: str = "", advice: Message | None = None) -> None:
        self.run = Run(fault="compile-error", line=line, detail=detail[:MOST_DIAGNOSTICS].strip(), advice=advice)


class MissingTool(Exception):
    """Its argument is the name of the tool."""


def build(path: Path, folder: Path, limits: Limits, files: Files | None = None) -> Executable:
    """The file's suffix must be one of `BUILDERS`. Everything that is made goes into `folder`."""
    with open(path, "rb") as file:
        source = decode(file.read(text_limits.TEXT + 1))
    built = BUILDERS[path.suffix.lower()](source, path, folder, limits)
    return built._replace(files=files and file_use(files, source))


def _python(source: str, path: Path, folder: Path, limits: Limits) -> Executable:
    # The copy is UTF-8, whatever its first lines declare.
    source = re.sub(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", source)
    copy = _write(folder / "program.py", source)
    try:
        compile_python(source, path.name)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        words = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        raise NotBuilt(getattr(error, "lineno", None), words) from None
    return Executable([sys.executable, "-X", "utf8", str(copy)], str(folder), copy.name, str(copy))


def compile_python(source: str | bytes, name: str) -> CodeType:
    with warnings.catch_warnings(action="ignore"):  # they would print the program's lines, and its name, as they are
        return compile(source, name, "exec", dont_inherit=True)


def _c(source: str, path: Path, folder: Path, limits: Limits) -> Executable:
    return _native(_tool("CC", "gcc", "clang", "cc"), ".c", ["gnu17", "gnu89"], source, path, folder)


def _cpp(source: str, path: Path, folder: Path, limits: Limits) -> Executable:
    # Older programs use names, such as `size` and `data`, that C++17 took for itself.
    return _native(_tool("CXX", "g++", "clang++", "c++"), ".cpp", ["gnu++17", "gnu++11"], source, path, folder)


def _header(source: str, path: Path, folder: Path, limits: Limits) -> Executable:
    if advice := lacks_main(source):
        raise NotBuilt(advice=advice)
    return _cpp(source, path, folder, limits)


def _native(compiler: str, suffix: str, standards: list[str], source: str, path: Path, folder: Path) -> Executable:
    name, program = f"program{suffix}", str(folder / ("program.exe" if os.name == "nt" else "program"))
    _write(folder / name, source)
    start = [compiler, "-w", "-DONLINE_JUDGE", "-iquote", str(path.resolve().parent)]
    compilers = [[*start, f"-std={standard}"] for standard in standards]
    errors = _first_to_work([[*each, "-O1", "-c", name, "-o", "a.o"] for each in compilers], folder)
    if errors is None:
        errors = _first_to_work(link_commands(compiler, program, folder, suffix, sys.platform), folder, shown=-1)
    if errors is not None:
        if advice := lacks_main(source):
            raise NotBuilt(advice=advice)
        raise _refusal(errors, name, path)
    return Executable([program], str(folder), name, compilers=compilers)


def link_commands(compiler: str, program: str, folder: Path, suffix: str, platform: str) -> list[list[str]]:
    """To try in turn. A static program starts two or three times sooner."""
    link = [compiler, "a.o", "-o", program, "-lm"]
    if platform == "win32":
        return [[*link, _write(folder / f"system{suffix}", windows.SYSTEM).name, *windows.LINK_FLAGS], link]
    return [[*link, "-static"], link] if platform == "linux" else [link]


def guarded(executable: Executable) -> Iterator[Executable]:
    """Builds of a C or C++ program that stop at an access outside an array, the keenest first. There may be none."""
    if not (executable.compilers and executable.folder and executable.source):
        return
    folder, source = Path(executable.folder), executable.source
    options = _write((folder / source).with_stem("options"), bounds.OPTIONS).name
    program = str(Path(executable.command[0]).with_stem("guarded"))
    for flags in bounds.GUARDS:
        commands = [[*each, *flags, source, options, "-o", program, "-lm"] for each in executable.compilers]
        with contextlib.suppress(NotBuilt):
            if _first_to_work(commands, folder) is None:
                yield executable._replace(command=[program], compilers=(), guarded=True)


def _java(source: str, path: Path, folder: Path, limits: Limits) -> Executable:
    javac, java = _tool(None, "javac"), _tool(None, "java")
    name = f"{_public_class(source) or 'Main'}.java"
    _write(folder / name, source)
    quick = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
    command = [javac, *(f"-J{flag}" for flag in quick), "-J-Duser.language=en", "-J-Dfile.encoding=UTF-8"]
    if errors := _first_to_work([[*command, "-encoding", "UTF-8", "-nowarn", "-d", ".", name]], folder):
        raise _refusal(errors, name, path)

    def likelihood(file: Path) -> tuple[bool, bool, bool]:
        code = file.read_bytes()
        return b"\x00\x04main" in code, b"([Ljava/lang/String;)V" in code, f"{file.stem}.java" == name

    main = max(sorted(folder.rglob("*.class")), key=likelihood, default=None)
    if not main or not likelihood(main)[0]:
        raise NotBuilt(advice=message("check.no-java-main"))
    heap = f"-Xmx{max(limits.megabytes * 3 // 4, 8)}m"  # the rest is the virtual machine's own
    main_class = ".".join(main.relative_to(folder).with_suffix("").parts)
    return Executable([java, *quick, heap, "-cp", str(folder), main_class], str(folder), name)


def _public_class(source: str) -> str | None:
    """Java wants the file named after it."""
    depth = 0
    for found in re.finditer(
        r"[{}]|\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)", NOT_CODE.sub(" ", source)
    ):
        if found[1] and not depth:
            return found[1]
        depth += (found[0] == "{") - (found[0] == "}")
    return None


def _refusal(errors: str, name: str, path: Path) -> NotBuilt:
    place = re.search(rf"^{re.escape(name)}:(\d+):.*error", errors, re.MULTILINE)
    return NotBuilt(int(place[1]) if place else None, errors.replace(name, path.name))


def _tool(variable: str | None, *names: str) -> str:
    for name in (os.environ.get(variable or "", ""), *names):
        if name and (found := shutil.which(name)):
            return os.path.abspath(found)
    raise MissingTool(names[0])


def _write(path: Path, source: str) -> Path:
    path.write_text(source, encoding="utf-8", errors="replace")
    return path


def _first_to_work(commands: list[list[str]], folder: Path, shown: int = 0) -> str | None:
    """None once a command succeeds; otherwise the errors of command number `shown`."""
    errors = []
    for command in commands:
        if (said := _compile(command, folder)) is None:
            return None
        errors.append(said)
    return errors[shown]


def _compile(command: list[str], folder: Path) -> str | None:
    log = folder / "compiler.log"
    environment = {**os.environ, "TMPDIR": str(folder), "LANGUAGE": "en"}
    with (
        open(log, "wb") as file,
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            process_group=GROUP,
        ) as process,
    ):
        try:
            process.wait(COMPILE_SECONDS)
        except subprocess.TimeoutExpired:
            raise NotBuilt(advice=message("check.compile-too-long", seconds=COMPILE_SECONDS)) from None
        finally:
            if process.returncode is None:
                with contextlib.suppress(OSError):
                    if sys.platform == "win32":
                        process.kill()
                    else:
                        os.killpg(process.pid, signal.SIGKILL)
    if not process.returncode:
        return None
    with open(log, encoding="utf-8", errors="replace") as errors:
        return errors.read(4 * MOST_DIAGNOSTICS) or f"{Path(command[0]).name}: {process.returncode}"


GROUP = None if os.name == "nt" else 0
"""A compiler starts others; in a group of their own they can be stopped together."""

BUILDERS: dict[str, Callable[[str, Path, Path, Limits], Executable]] = {
    ".py": _python,
    ".c": _c,
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".c++"), _cpp),
    **dict.fromkeys((".h", ".hpp"), _header),
    ".java": _java,
}
