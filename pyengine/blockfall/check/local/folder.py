"""A launcher's own folder, in which each run finds the problem's input file and may leave its output file."""

import contextlib
import os
import shutil
import stat
import tempfile
from collections.abc import Callable
from pathlib import Path

from ..files import FileUse
from ..run import Limits, Run
from .ending import text_of
from .tools import Executable


class RunFolder:
    def __init__(self, executable: Executable, files: FileUse, parent: str) -> None:
        self._files, self._path = files, Path(tempfile.mkdtemp(dir=parent))
        command, script = [*executable.command, *files.arguments], executable.script
        if script:  # it may look for the files beside itself
            at = command.index(script)
            script = command[at] = str(shutil.copy(script, self._path))
        elif not executable.folder:
            command = self._moved(command)
        self.executable = executable._replace(command=command, folder=str(self._path), script=script)
        """The same program, to be run here."""
        self._kept = set(os.listdir(self._path))

    def run(self, start: Callable[[str, Limits], Run], text: str, limits: Limits) -> Run:
        given, output = (self._path / name for name in self._files.names)
        for name in self._added():
            _remove(self._path / name)
        if os.path.lexists(output):
            raise OSError(f"an earlier run's {output.name} could not be removed")
        with open(given, "xb") as file:
            file.write(text.encode())
        run = start(text, self._files.roomy(limits))
        stray = min(self._added() - {*self._files.names}, default=None)
        files = self._files._replace(other=self._files.other or (None if run.fault else stray))
        return files.answered(run, _written(output, limits.output), limits)

    def _added(self) -> set[str]:
        return set(os.listdir(self._path)) - self._kept

    def _moved(self, command: list[str]) -> list[str]:
        """A user's command expects the current folder, so this one gets links to all that is there.

        The same goes for as many folders above as the command mentions. The user's own input and output are left out.
        """
        here, names = Path.cwd(), {name.lower() for name in self._files.names}
        above = here.parents[: max(word.count("..") for word in command)]
        for folder, inner in zip(reversed(above), reversed([here, *above][:-1]), strict=True):
            _link(folder, self._path, {inner.name.lower()})
            self._path /= inner.name
            self._path.mkdir()
        _link(here, self._path, names)

        def moved(word: str) -> str:
            lost = word.lower().lstrip("./\\") not in names and not os.path.exists(self._path / word)
            return os.path.abspath(word) if lost and os.path.exists(word) else word  # Windows may allow no link

        program = Path(command[0])
        linked = self._path / program.name  # a script may go to its own folder first
        return [str(linked if program.parent == here and linked.is_symlink() else program), *map(moved, command[1:])]


def _link(source: Path, target: Path, left_out: set[str]) -> None:
    with contextlib.suppress(OSError):
        for path in source.iterdir():
            if path.name.lower() not in left_out:
                try:
                    (target / path.name).symlink_to(path, os.path.isdir(path))
                except OSError:
                    with contextlib.suppress(OSError):
                        (target / path.name).hardlink_to(path)


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        if stat.S_ISDIR(path.lstat().st_mode):
            shutil.rmtree(path)
            return
        try:
            path.unlink()
        except PermissionError:  # Windows keeps a read-only file
            path.chmod(stat.S_IWRITE)
            path.unlink()


def _written(path: Path, most: int) -> str | None:
    """Only an ordinary file counts: a pipe would never end, and a link may lead to anything."""
    try:
        if not stat.S_ISREG(path.lstat().st_mode):
            return ""
        with open(path, "rb") as file:
            return text_of(file.read(4 * most + 1)).replace("\r\n", "\n")  # a character has up to four bytes
    except OSError:
        return None
