"""Runs a student's program many times in one Pyodide, each time as if it had just been started.

Its standard streams are real files, so `open(0)`, `os.read` and `fileno()` work. Results are JSON, shaped as in run.ts.
"""

import atexit
import builtins
import contextlib
import io
import json
import linecache
import os
import signal
import stat
import sys
import time
from importlib import import_module
from types import CodeType, FrameType, ModuleType
from typing import IO, Any, NoReturn

from blockfall.check.modules import compiled, importable, imported, set_recursion_limit

PROGRAM, INPUT, OUTPUT = "program.py", "/tmp/.input", "/tmp/.output"
FOLDER = "/tmp/run"
"""Where a program runs if its problem has files."""
SHOWN_OUTPUT, SHOWN_DETAIL = 4000, 500
TOOL = 4  # a free id of `sys.monitoring`

Run = dict[str, Any]


class Halt(BaseException):
    """Ends the program, whatever it catches."""


class State:
    code: CodeType
    modules: dict[str, CodeType]
    running = False
    ending: Run | None = None
    """Set once the program has been told to halt."""
    streams: list[IO[Any]]


state = State()


def load(source: str) -> str:
    source = source.removeprefix("\ufeff")
    try:
        state.code, state.modules = compiled(source, PROGRAM)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, column = getattr(error, "lineno", None), getattr(error, "offset", None)
        detail = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        diagnostics = [{"line": line, "column": column, "text": detail}] if line else []
        return json.dumps(
            {"run": {"fault": "compile-error", "line": line, "detail": detail}, "diagnostics": diagnostics}
        )
    linecache.cache[PROGRAM] = (len(source), None, source.splitlines(keepends=True), PROGRAM)
    # Library modules come as source, and compiling them must not count against the program's time.
    for name in imported(source):
        if name.partition(".")[0] in sys.stdlib_module_names - {"this", "antigravity"}:
            with contextlib.suppress(Exception):
                import_module(name)
    if threading := sys.modules.get("threading"):
        # There are no threads here. Contest programs start one only for a deeper stack, so run it on the spot.
        threading.Thread.start, threading.Thread.join = lambda self: self.run(), lambda self, timeout=None: None
        vars(threading)["stack_size"] = lambda size=0: 0
    return "null"


def run(text: str, most_output: int, files_json: str) -> str:
    files = json.loads(files_json) if files_json else None
    _open_streams(text)
    if files:
        _enter_folder(files["input"], text)
        sys.argv += files["arguments"]
    sys.modules["__main__"] = main = ModuleType("__main__")
    vars(main).update(__file__=PROGRAM, __builtins__=builtins)
    with importable(state.modules):
        ending = _execute(vars(main))
    if not files and ending.get("detail", "").startswith("FileNotFoundError"):
        ending["advice"] = {"key": "check.python.no-file"}
    vars(builtins).update(BUILTINS)
    sys.setrecursionlimit(RECURSION)
    if fileinput := sys.modules.get("fileinput"):
        fileinput.close()
    for stream in reversed(state.streams):
        with contextlib.suppress(Exception):
            stream.close()
    vars(main).clear()
    output = os.pread(OUTPUT_FILE, min(os.fstat(OUTPUT_FILE).st_size, most_output + 1), 0)
    os.ftruncate(OUTPUT_FILE, 0)
    if len(output) > most_output and "fault" not in ending:
        ending = {"fault": "output-limit"}
    texts = {"output": output, **(_leave_folder(files["output"], most_output) if files else {})}
    shown = SHOWN_OUTPUT if ending else None
    if ending:
        ending["printed"] = max(map(len, texts.values()))
    return json.dumps({**ending, **{name: text[:shown].decode(errors="replace") for name, text in texts.items()}})


def _enter_folder(name: str, text: str) -> None:
    os.mkdir(FOLDER)
    os.chdir(FOLDER)
    with OPEN(name, "wb") as file:
        file.write(text.encode())


def _leave_folder(name: str, most: int) -> dict[str, bytes]:
    """The output file, if there is one. Nothing is left for the next run."""
    found, path = {}, f"{FOLDER}/{name}"
    with contextlib.suppress(OSError):
        if stat.S_ISREG(os.lstat(path).st_mode):
            with OPEN(path, "rb") as file:
                found["written"] = file.read(min(os.path.getsize(path), most))
    os.chdir(HOME)
    _remove(FOLDER)
    return found


def _remove(path: str) -> None:
    if stat.S_ISDIR(os.lstat(path).st_mode):
        os.chmod(path, 0o777)
        for name in os.listdir(path):
            _remove(f"{path}/{name}")
        os.rmdir(path)
    else:
        os.unlink(path)


def _execute(names: dict[str, Any]) -> Run:
    state.ending, ending = None, {}
    try:
        try:
            state.running = True
            try:
                exec(state.code, names)
            except SystemExit as end:
                ending = _exited(end.code)
            atexit._run_exitfuncs()
            with contextlib.suppress(ValueError, AttributeError):  # closed, or replaced
                sys.stdout.flush()
        finally:
            state.running = False
            sys.monitoring.set_events(TOOL, 0)
    except BaseException as error:
        if isinstance(error, MemoryError):
            names.clear()  # or there may be no room to report it
        atexit._clear()
        ending = _crashed(error)
    return ending if state.ending is None else state.ending


def _exited(code: object) -> Run:
    if code is None or code == 0:
        return {}
    status, detail = (code, "") if isinstance(code, int) else (1, str(code)[:SHOWN_DETAIL])
    return {"fault": "runtime-error", "detail": detail, "advice": {"key": "check.status", "args": {"status": status}}}


def _crashed(error: BaseException) -> Run:
    line = _unwound(error)
    context = error.__context__
    while context:
        _unwound(context)
        context.__context__, context = None, context.__context__
    # This Python has 32 bits, so a list too long for any memory is an overflow.
    if isinstance(error, MemoryError) or (isinstance(error, OverflowError) and "index-sized" in str(error)):
        return {"fault": "memory-limit", "line": line}
    ending: Run = {"fault": "runtime-error", "line": line, "detail": type(error).__name__}
    with contextlib.suppress(Exception):
        ending["detail"] += f": {error}"[:SHOWN_DETAIL] if str(error) else ""
    if isinstance(error, ModuleNotFoundError):
        ending["advice"] = {"key": "check.python.no-module", "args": {"name": error.name or "?"}}
        ending["detail"] = ending["detail"].partition("\n")[0]
    return ending


def _unwound(error: BaseException) -> int | None:
    """The program's last line in the traceback, which is then freed: its frames may hold all the memory.

    They go one at a time, from the innermost. Freeing a long chain at once would overflow the browser's stack.
    """
    line: int | None = None
    traces, trace = [], error.__traceback__
    error.__traceback__ = None
    while trace:
        code = trace.tb_frame.f_code
        # A call that goes too deep may be stopped on entry, at its `def`. The line that called it is the one to give.
        entering = line and isinstance(error, RecursionError) and trace.tb_lineno == code.co_firstlineno
        line = trace.tb_lineno if code.co_filename == PROGRAM and not entering else line
        traces.append(trace)
        trace = trace.tb_next
    while traces:
        traces.pop()
        if traces:
            traces[-1].tb_next = None
    return line


def _halt(ending: Run) -> NoReturn:
    """From now on every line of the program raises, so that a bare `except:` cannot keep it going."""
    if state.ending is None:
        state.ending = ending
        sys.monitoring.set_events(TOOL, sys.monitoring.events.LINE)
    raise Halt


def _on_line(code: CodeType, line: int) -> None:
    if code.co_filename == PROGRAM:
        raise Halt


def _on_limit(number: int, frame: FrameType | None) -> None:
    while frame and frame.f_code.co_filename != PROGRAM:
        frame = frame.f_back
    if frame and state.running:
        _halt({"fault": "time-limit" if number == signal.SIGALRM else "output-limit", "line": frame.f_lineno})


def _on_deep(number: int, frame: FrameType | None) -> None:
    """Calls that pass through built-in functions use the browser's own stack, whose overflow would end Python."""
    if state.running:
        raise RecursionError("maximum recursion depth exceeded")


def _sleep(seconds: float) -> None:
    """Pyodide's own cannot be interrupted."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def _open(file: Any, *arguments: Any, **options: Any) -> IO[Any]:
    """A standard stream stays open, or collecting an old run's file could close it in the middle of a later run."""
    if isinstance(file, str):
        file = {"/dev/stdin": 0, "/dev/stdout": 1}.get(file, file)
    if file in (0, 1, 2) and len(arguments) < 6:
        options["closefd"] = False
    stream: IO[Any] = OPEN(file, *arguments, **options)
    if state.running:
        state.streams.append(stream)
    return stream


def _open_streams(text: str) -> None:
    os.ftruncate(INPUT_FILE, 0)
    os.pwrite(INPUT_FILE, text.encode(), 0)
    for number, file in enumerate((INPUT_FILE, OUTPUT_FILE, NOWHERE)):
        os.dup2(file, number)
        os.lseek(number, 0, os.SEEK_SET)
    state.streams = [OPEN(number, mode, 8192, "utf-8", closefd=False) for number, mode in enumerate("rww")]
    for name, stream in zip(("stdin", "stdout", "stderr"), state.streams, strict=True):
        vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
    sys.argv = [PROGRAM]


OPEN, RECURSION, HOME = io.open, sys.getrecursionlimit(), os.getcwd()
INPUT_FILE, OUTPUT_FILE, NOWHERE = (os.open(path, os.O_RDWR | os.O_CREAT) for path in (INPUT, OUTPUT, os.devnull))
vars(builtins).update(open=_open, exit=sys.exit, quit=sys.exit)
vars(io)["open"] = _open
vars(os)["_exit"] = lambda status: _halt(_exited(status))
# The real one would end Pyodide, which would have to be started again for every input.
vars(os)["abort"] = lambda: _halt(
    {"fault": "runtime-error", "advice": {"key": "check.signal", "args": {"name": "SIGABRT"}}}
)
vars(time)["sleep"] = _sleep
vars(sys)["setrecursionlimit"] = set_recursion_limit
BUILTINS = dict(vars(builtins))
signal.signal(signal.SIGALRM, _on_limit)
signal.signal(signal.SIGUSR1, _on_limit)
signal.signal(signal.SIGUSR2, _on_deep)
sys.monitoring.use_tool_id(TOOL, "blockfall")
sys.monitoring.register_callback(TOOL, sys.monitoring.events.LINE, _on_line)
