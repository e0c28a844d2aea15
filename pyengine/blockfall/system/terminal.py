"""The standard streams, which may be closed, lose their reader, or lack Chinese. Commands print only through here."""

import argparse
import errno
import io
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import NoReturn, TextIO

from ..messages import language, message

# All but the tab and the line feed. The last two ranges reorder the text around them.
CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
CHINESE = {"en": "中", "zh-CN": "块", "zh-TW": "塊"}
"""A character that a stream must be able to carry. Even English output quotes Chinese names and programs."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def default_language() -> str:
    """The locale's, or failing that the language that Windows is displayed in."""
    tag = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    if not tag and sys.platform == "win32":
        import ctypes
        import locale

        tag = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "").replace("CHT", "Hant")
    return language(tag or "en")


def open_streams() -> None:
    """A stream that was closed becomes the null device, so that no file takes its descriptor.

    `sys.__stdin__` and `sys.__stdout__` stay None, for a command that cannot do without them.
    """
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            _discard(descriptor)
            setattr(sys, name, open(descriptor, "w" if descriptor else "r", closefd=False))  # noqa: SIM115
    choose_encoding("en")


def choose_encoding(lang: str) -> None:
    """A pipe or a file keeps the system's encoding, which its reader expects, unless that has no Chinese."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            kept = stream.isatty() or CHINESE[language(lang)].encode(stream.encoding, "ignore")
            stream.reconfigure(encoding=stream.encoding if kept else "utf-8", errors="replace")


def printable(text: str) -> str:
    """The text with its control characters spelt out, so that it cannot steer a terminal."""
    return re.sub(CONTROLS, lambda found: ascii(found[0])[1:-1], text)


def say(text: str) -> None:
    """A line on standard output."""
    write(sys.stdout, [printable(text), "\n"])


def tell(text: str) -> None:
    """A line on standard error."""
    write(sys.stderr, [printable(text), "\n"])


def write(stream: TextIO, parts: Iterable[str] = ()) -> None:
    """Write and flush text that is known to be printable.

    A reader that has gone, as after `| head`, ends the writing and nothing else. So does any failure of standard error.
    """
    try:
        stream.writelines(parts)
        stream.flush()
    except OSError as error:
        _discard(stream.fileno())  # or Python would try again as it exits, and change the status
        if stream is sys.stdout and not reader_has_gone(error):
            raise OSError(error.errno, error.strerror, "<stdout>") from None


def flush() -> None:
    """For what argparse has printed."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            write(stream)


def reader_has_gone(error: OSError) -> bool:
    return isinstance(error, ConnectionError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def warn(text: str, lang: str) -> None:
    tell(f"blockfall: {message('cli.warning', text=text).say(lang)}")


def _discard(descriptor: int) -> None:
    null = os.open(os.devnull, os.O_RDWR)
    if null != descriptor:
        os.dup2(null, descriptor)
        os.close(null)
