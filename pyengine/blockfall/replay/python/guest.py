"""Runs a rewritten program, and prints its trace. It is itself run as a student's program is, under the same limits."""

import builtins
import contextlib
import io
import json
import os
import sys
import zlib
from binascii import b2a_base64
from types import CodeType, ModuleType
from typing import Any, NoReturn

from ...check.modules import importable
from .log import NAME, PROGRAM, Log, is_own
from .recorder import Recorder

MARK = "\n==== trace ====\n"
MOST_OUTPUT = 2**18


class Guest:
    def __init__(self, modules: dict[str, CodeType], most: int, seconds: float, answer: str | None) -> None:
        """`modules` has the program as `__main__`. `answer` is the file that it may write in place of printing."""
        self._modules, self._answer = modules, answer
        self._log = Log(set(modules), most, seconds, lambda: self._leave({"cut": True}))
        self._recorder, self._printed = Recorder(self._log), Printed()
        self._printed.full = lambda: self._leave({"cut": True})
        self._stream = io.TextIOWrapper(self._printed, "utf-8", newline="\n", write_through=True)
        self._exit, self._reported = os._exit, False

    def run(self) -> None:
        sys.modules["__main__"] = main = ModuleType("__main__")
        vars(main)["__file__"] = PROGRAM
        stdout, sys.stdout = sys.stdout, self._stream
        vars(builtins)[NAME] = self._recorder
        vars(os)["_exit"] = lambda status: self._leave(_exited(status))
        try:
            with importable({name: code for name, code in self._modules.items() if name != "__main__"}):
                self._report(self._ending(main))
        finally:
            sys.stdout, vars(os)["_exit"] = stdout, self._exit
            del vars(builtins)[NAME]

    def _ending(self, main: ModuleType) -> dict[str, Any]:
        if threading := sys.modules.get("threading"):
            threading.settrace(self._log.on_call)
        sys.settrace(self._log.on_call)
        try:
            exec(self._modules["__main__"], vars(main))
            for thread in threading.enumerate() if threading else ():
                if threading and thread is not threading.current_thread() and not thread.daemon:
                    thread.join()
        except SystemExit as end:
            return _exited(end.code)
        except Exception as error:
            return _crashed(error)
        finally:
            sys.settrace(None)
        return {}

    def _leave(self, ending: dict[str, Any]) -> NoReturn:
        """No `except` of the program's can keep it going."""
        self._report(ending)
        self._exit(0)

    def _report(self, ending: dict[str, Any]) -> None:
        sys.settrace(None)
        if self._reported:
            return
        self._reported = True
        output = self._written() or bytes(self._printed.text)
        trace = {"events": self._log.events, "changes": self._log.changes, "output": output.decode(errors="replace")}
        data = MARK.encode() + b2a_base64(zlib.compress(json.dumps(trace | ending).encode(), 1))
        while data:
            data = data[os.write(1, data) :]

    def _written(self) -> bytes:
        """The file is taken away, or the runner would give it as the output in place of the trace."""
        if self._answer:
            for value in list(vars(sys.modules["__main__"]).values()):
                if isinstance(value, io.IOBase) and value is not self._stream:
                    with contextlib.suppress(OSError, ValueError):
                        value.flush()
            with contextlib.suppress(OSError):
                with open(self._answer, "rb") as file:
                    text = file.read(MOST_OUTPUT)
                os.remove(self._answer)
                return text if text.strip() else b""
        return b""


class Printed(io.BufferedIOBase):
    name = "<stdout>"
    full: Any

    def __init__(self) -> None:
        self.text = bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self.text += data
        if len(self.text) > MOST_OUTPUT:
            self.full()
        return len(data)


def _exited(code: object) -> dict[str, Any]:
    return {"fault": "runtime-error", "detail": f"SystemExit: {code}"[:200]} if code else {}


def _crashed(error: Exception) -> dict[str, Any]:
    line, trace = None, error.__traceback__
    while trace:
        line = trace.tb_lineno if is_own(trace.tb_frame) else line
        trace = trace.tb_next
    fault = "memory-limit" if isinstance(error, MemoryError) else "runtime-error"
    return {"fault": fault, "line": line, "detail": f"{type(error).__name__}: {error}"[:200]}
