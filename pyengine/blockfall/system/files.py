"""Writing a file whole or not at all."""

import errno
import os
import stat
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path

from .terminal import reader_has_gone


class NotWritten(OSError):
    """`filename` is the path as it was given."""


def write_file(path: Path, data: bytes) -> None:
    """If this fails, the file that was there is unharmed. A link is followed, and permissions are kept."""
    try:
        _write(path, data)
    except OSError as error:
        raise NotWritten(error.errno, error.strerror, str(path)) from None


def _write(path: Path, data: bytes) -> None:
    try:
        old = os.stat(path)
    except FileNotFoundError:
        _replace(Path(os.path.realpath(path)), data, None)
        return
    descriptor = _standard_stream(old)
    if descriptor or not stat.S_ISREG(old.st_mode):
        _send(descriptor or path, data)
        return
    os.close(os.open(path, os.O_WRONLY))  # or a rename would get past a read-only file
    try:
        _replace(Path(os.path.realpath(path, strict=True)), data, old)
    except OSError as error:
        # The folder is read-only, or the file is mounted, is open on Windows, or has no name but /dev/fd/N.
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY, errno.ENOENT):
            raise
        _overwrite(path, data)


def _standard_stream(file: os.stat_result) -> int | None:
    """/dev/stdout is a regular file after `> log`, and what is in it must stay."""
    for descriptor, stream in ((1, sys.stdout), (2, sys.stderr)):
        with suppress(OSError):
            if file.st_ino and os.path.samestat(file, os.fstat(descriptor)):
                stream.flush()
                return descriptor
    return None


def _send(target: int | Path, data: bytes) -> None:
    """To a pipe or a device, which cannot be replaced."""
    with FileIO(target, "w", closefd=isinstance(target, Path)) as file:
        try:
            _write_all(file, data)
        except OSError as error:
            if not reader_has_gone(error):
                raise


def _replace(path: Path, data: bytes, old: os.stat_result | None) -> None:
    part = path.with_name(f".blockfall-{os.urandom(6).hex()}.part")
    try:
        with FileIO(part, "x") as file:
            if old and sys.platform != "win32":
                with suppress(OSError):  # only root may give a file away
                    os.fchown(file.fileno(), -1, old.st_gid)
                    os.fchown(file.fileno(), old.st_uid, -1)
                with suppress(OSError):  # some file systems have no modes
                    os.fchmod(file.fileno(), stat.S_IMODE(old.st_mode))
            _write_all(file, data)
            os.fsync(file.fileno())  # a network drive may report that it is full only here
        part.replace(path)
    finally:
        with suppress(OSError):
            part.unlink()


def _overwrite(path: Path, data: bytes) -> None:
    with FileIO(path, "r+") as file:
        before = file.readall()
        try:
            file.seek(0)
            _write_all(file, data)
            file.truncate()
        except BaseException:
            file.truncate(len(before))
            file.seek(0)
            _write_all(file, before)
            raise


def _write_all(file: FileIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]
