"""Running a Python program in a freshly forked process, as `python program.py` would."""

import atexit
import builtins
import contextlib
import gc
import io
import os
import signal
import sys
import threading
import traceback
from collections.abc import Mapping
from types import CodeType, FrameType, ModuleType
from typing import NoReturn

from ..files import FileUse
from ..modules import importable, set_recursion_limit

WRITERS = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
CALLS = 50
"""How many of the innermost calls are told."""


def run_script(code: CodeType, modules: Mapping[str, CodeType], files: FileUse | None) -> NoReturn:
    """Descriptors 0, 1 and 2 are the program's already."""
    status = 1
    try:
        with importable(modules):
            status = _as_main(code, files)
    finally:
        os._exit(status)


def _as_main(code: CodeType, files: FileUse | None) -> int:
    path = code.co_filename

    def say_where(number: int, frame: FrameType | None) -> None:
        os.write(2, "".join(traceback.format_stack(frame, limit=CALLS)).encode(errors="replace"))
        os._exit(1)

    signal.signal(signal.SIGXCPU, say_where)
    streams = [open(number, mode, encoding="utf-8", closefd=False) for number, mode in enumerate("rww")]  # noqa: SIM115
    sys.stdin, sys.stdout, sys.stderr = streams
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)
    vars(sys).update(setrecursionlimit=set_recursion_limit)
    sys.argv, sys.path[0] = [path, *(files.arguments if files else ())], os.path.dirname(path)
    sys.modules["__main__"] = main = ModuleType("__main__")
    vars(main).update(__file__=path, __builtins__=builtins)
    vars(builtins).update(exit=sys.exit, quit=sys.exit)  # absent if we were started with -S
    atexit._clear()

    status = 0
    try:
        exec(code, vars(main))
    except SystemExit as end:
        status = end.code & 255 if isinstance(end.code, int) else int(end.code is not None)
        if status and not isinstance(end.code, int):
            print(end.code, file=sys.stderr)
    except BaseException as error:
        status = 1
        traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next, -CALLS)

    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    # The collector may close a file before its buffer, and so lose an answer.
    left_open = [each for each in gc.get_objects() if isinstance(each, WRITERS)] if files else []
    for stream in (sys.stdout, sys.stderr, *streams, *left_open):
        with contextlib.suppress(Exception):
            stream.flush()
    vars(main).clear()  # so that files it opened and never closed are flushed
    gc.collect()
    return status
