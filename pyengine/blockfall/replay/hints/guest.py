"""Runs where the student's Python program would, and makes many trials of its edits in one run.

It imports nothing of ours. Its input is JSON: the steps allowed, some texts, and the trials.
"""

import builtins
import io
import json
import os
import sys
from types import CodeType, ModuleType
from typing import Any

MOST_OUTPUT = 2**16
SYSTEM = {name: vars(os)[name] for name in ("read", "_exit", "system")}


class Printed(io.BytesIO):
    def close(self) -> None:
        pass

    def write(self, data: Any) -> int:
        if self.tell() > MOST_OUTPUT:
            raise MemoryError
        return super().write(data)


def main(program: dict[str, CodeType], sites: int, answer: str | None) -> None:
    steps, texts, trials = json.loads(sys.stdin.read())
    real, limit, outputs = sys.stdout, sys.getrecursionlimit(), []
    kept = sys.modules["__main__"]
    for text, switches in trials:
        on = [0] * sites
        for site, value in switches:
            on[site] = value
        left = iter(range(steps))
        output = _trial(program, texts[text], {"_bf_on": on, "_bf_step": left.__next__}, answer)
        outputs.append(None if next(left, None) is None else output)
        sys.setrecursionlimit(limit)
    sys.stdout, sys.modules["__main__"] = real, kept
    print(json.dumps(outputs))


def _trial(program: dict[str, CodeType], text: str, support: dict[str, Any], answer: str | None) -> str | None:
    """What the program printed, or None if it crashed."""
    printed, written, out = Printed(), Printed(), [0]
    modules: dict[str, ModuleType] = {}
    streams: list[Any] = []

    def stream(data: io.BytesIO, mode: str) -> Any:
        streams.append(data if "b" in mode else io.TextIOWrapper(data, "utf-8"))
        return streams[-1]

    def open(file: Any, mode: str = "r", *_: Any, **__: Any) -> Any:
        if "r" in mode:
            return stream(given if file in (0, "/dev/stdin") else io.BytesIO(text.encode()), mode)
        return stream(printed if file in (1, "/dev/stdout") else written if file == answer else Printed(), mode)

    def one_less() -> int:
        out[0] -= 1
        return out[0]

    def load(name: str, *rest: Any, **options: Any) -> ModuleType:
        if name not in program:
            return __import__(name, *rest, **options)
        if name not in modules:
            modules[name] = sys.modules[name] = module = ModuleType(name)
            vars(module).update(support, _bf_out=out, _bf_left=one_less, __builtins__=names, __file__="program.py")
            exec(program[name], vars(module))
        return modules[name]

    def ask(prompt: object = "") -> str:
        sys.stdout.write(str(prompt))
        if not (line := sys.stdin.readline()):
            raise EOFError
        return line.removesuffix("\n")

    given = io.BytesIO(text.encode())
    names = {**vars(builtins), "open": open, "input": ask, "__import__": load, "exit": sys.exit, "quit": sys.exit}
    sys.stdin, sys.stdout = stream(given, "r"), stream(printed, "w")
    vars(os).update(read=lambda number, size: given.read(size), _exit=sys.exit, system=lambda command: 0)
    try:
        try:
            load("__main__")
        except SystemExit as end:
            if end.code:
                return None
        for each in (sys.stdout, *streams):
            if not each.closed:
                each.flush()
    except BaseException:
        return None
    finally:
        vars(os).update(SYSTEM)
        for name in modules:
            sys.modules.pop(name, None)
    return ((written.getvalue().strip() and written.getvalue()) or printed.getvalue()).decode(errors="replace")
