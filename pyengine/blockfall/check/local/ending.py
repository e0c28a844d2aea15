"""From how a process ended to a `Run`."""

import locale
import re
import signal

from ...messages import message
from ..run import Fault, Run
from . import support, windows
from .bounds import outside
from .tools import Executable

OUT_OF_MEMORY = re.compile(r"^MemoryError\b|std::bad_alloc|java\.lang\.OutOfMemoryError|out of memory", re.MULTILINE)
SIGNALS = {"SIGSEGV": "check.signal.memory", "SIGBUS": "check.signal.memory", "SIGFPE": "check.signal.division"}
SHOWN_OUTPUT, SHOWN_LINES = 4000, 12


class Stopped(Exception):
    """The check is over, so the run in hand is of no interest."""


def ended(output: bytes, errors: bytes, status: int, fault: Fault | None, executable: Executable) -> Run:
    """`status` is negative for a signal. `fault` is the limit that the process was stopped for."""
    if not fault and not status:
        return Run(text_of(output).replace("\r\n", "\n"))
    said, source = text_of(errors), executable.source
    if executable.guarded and source and (stopped := outside(said, source)):
        return stopped
    line, calls = _line(said, source) if source else None, support.CALLS.search(said)
    if calls and source:
        line, said = support.line_of(executable.command[0], calls[1], source), said[: calls.start()]
    run = Run(text_of(output)[:SHOWN_OUTPUT], fault, line, printed=max(len(output), executable.written()))
    if fault:
        return run
    if returned := support.MISSING_RETURN.search(said):
        return run._replace(fault="runtime-error", line=int(returned[1]), advice=message("source.no-return"))
    if calls and calls[2]:
        return run._replace(fault="runtime-error", advice=message("source.recursion"))
    lines = [line[:200] for line in said.strip().splitlines()]
    # Java gives the cause first; most others give it last.
    first = next((at for at, line in enumerate(lines) if line.startswith("Exception in thread")), -SHOWN_LINES)
    run = run._replace(detail="\n".join(lines[first:][:SHOWN_LINES]))
    if OUT_OF_MEMORY.search(said):
        return run._replace(fault="memory-limit")
    if status < 0:
        name = next((each.name for each in signal.Signals if each == -status), str(-status))
        return run._replace(fault="runtime-error", advice=message(SIGNALS.get(name, "check.signal"), name=name))
    plain = None if run.line else message("check.status", status=windows.signed(status))
    return run._replace(fault="runtime-error", advice=windows.crash(status) or plain)


def text_of(printed: bytes) -> str:
    """A program that was built on Windows prints in the system's encoding, such as GBK."""
    try:
        return printed.decode()
    except UnicodeDecodeError as error:
        only_cut_short = error.end == len(printed)
        return printed.decode("utf-8" if only_cut_short else locale.getencoding(), "replace")


def _line(errors: str, source: str) -> int | None:
    name = re.escape(source)
    lines = re.findall(rf'{name}", line (\d+)', errors)[-1:] or re.findall(rf"\({name}:(\d+)\)", errors)
    return int(lines[0]) if lines else None
