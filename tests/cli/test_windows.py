"""The way that `blockfall check` takes on Windows, on any system."""

import shutil
import subprocess
import sys
from multiprocessing import Pipe
from types import SimpleNamespace

import pytest

from blockfall.check.local import ending, portable, windows
from blockfall.check.local.build import Executable, build, read_source
from blockfall.check.local.native import link_commands
from blockfall.check.run import Limits


@pytest.fixture
def starter(tmp_path):
    near, far = Pipe()
    with near, far:
        yield lambda executable: portable.Starter(executable, str(tmp_path), far)


@pytest.fixture
def script(tmp_path):
    def built(source):
        (tmp_path / "sol.py").write_text(source, encoding="utf-8")
        return build(read_source([tmp_path / "sol.py"]), tmp_path, Limits())

    return built


def command(source):
    return Executable([sys.executable, "-c", source])


@pytest.mark.parametrize(
    ("source", "seconds", "fault"),
    [
        ("print(input())", 60, None),
        ("input()\nwhile True: pass", 0.1, "time-limit"),
        ("while True: print('x' * 999)", 60, "output-limit"),
        ("1 / 0", 60, "runtime-error"),
    ],
)
def test_verdicts(starter, script, source, seconds, fault):
    for executable in (command(source), script(source)):
        run = starter(executable).run("echo\n", Limits(seconds))
        assert run.fault == fault and (fault or run.output == "echo\n")


def test_python_runs_as_it_does_alone(starter, script):
    source = "import sys, __main__\nprint(__name__, __main__.sys is sys, sys.argv == [__file__], input())\n1 / 0"
    run = starter(script(source)).run("方块\n", Limits(60))
    assert (run.output.split(), run.line) == (["__main__", "True", "True", "方块"], 3)
    assert run.detail.count("File") == 1


@pytest.fixture
def clock(tmp_path, monkeypatch):
    """Gives code that makes so many seconds pass on the launcher's clock, and waits until the launcher has read it."""
    seconds, readings = tmp_path / "seconds", tmp_path / "readings"
    seconds.touch()

    def monotonic():
        with open(readings, "ab") as file:
            file.write(b".")
        return seconds.stat().st_size

    readings.touch()
    monkeypatch.setattr(portable, "time", SimpleNamespace(monotonic=monotonic))
    return lambda count: (
        f"""import os, time
for ticks in (b"", b"." * {count}):
    open({str(seconds)!r}, "ab", 0).write(ticks)
    enough = os.path.getsize({str(readings)!r}) + 2
    while os.path.getsize({str(readings)!r}) < enough:
        time.sleep(0.01)
"""
    )


@pytest.mark.parametrize(("before", "after", "fault"), [(8, 1, None), (0, 3, "time-limit"), (13, 0, "time-limit")])
def test_a_commands_time_begins_when_it_reads(starter, clock, before, after, fault):
    source = f"{clock(before)}input()\n{clock(after)}"
    assert starter(command(source)).run("1\n", Limits(1)).fault == fault


@pytest.mark.parametrize(("start", "own", "fault"), [(8, 1, None), (0, 3, "time-limit")])
def test_a_python_programs_time_begins_at_its_first_line(
    starter, script, clock, tmp_path, monkeypatch, start, own, fault
):
    (tmp_path / "slow").mkdir()
    (tmp_path / "slow" / "sitecustomize.py").write_text(clock(start))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "slow"))
    assert starter(script(clock(own))).run("1\n", Limits(1)).fault == fault


def test_pausing_prints_nothing_in_python(starter, script):
    run = starter(script("import os\nos.system('echo Press any key')\nprint(input())")).run("1\n", Limits(60))
    assert run.output == "1\n"


def test_the_pause_of_a_program_built_elsewhere_is_taken_out(starter, monkeypatch):
    prompt = "请按任意键继续. . .".encode("gbk")
    monkeypatch.setattr(windows, "pause_prompt", lambda: prompt)
    run = starter(command(f"import os\nos.write(1, b'1 0\\n' + {prompt!r})")).run("", Limits(60))
    assert run.output == "1 0\n"


@pytest.mark.skipif(sys.platform == "darwin" or not shutil.which("g++"), reason="needs GCC and the GNU linker")
@pytest.mark.parametrize(("compiler", "suffix"), [("gcc", ".c"), ("g++", ".cpp")])
def test_c_is_linked_with_a_large_stack_and_a_system_that_does_nothing(tmp_path, compiler, suffix):
    (tmp_path / f"a{suffix}").write_text('#include <stdlib.h>\nint main() { return system("echo Press any key"); }')
    subprocess.run([compiler, "-c", f"a{suffix}"], cwd=tmp_path, check=True)
    link = link_commands(compiler, "a.exe", tmp_path, suffix, "win32")[0]
    link.remove(f"-Wl,--stack,{256 * 2**20}")  # only the linker for Windows knows it
    subprocess.run(link, cwd=tmp_path, check=True)
    assert subprocess.check_output(tmp_path / "a.exe") == b""


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (3221225477, "It touched memory that is not its own (0xC0000005)."),
        (3221225620, "It divided by zero (0xC0000094)."),
        (3221225725, "It ran out of stack (0xC00000FD)."),
        (3221225781, "a DLL that it needs is missing"),
        (0xC0000096, "Windows stopped it with the code 0xC0000096."),
        (4294967295, "It ended with exit status -1;"),
        (3, "It ended with exit status 3;"),
    ],
)
def test_a_crash_is_said_in_words(status, words):
    run = ending.ended(b"", b"", status, None, command(""))
    assert run.fault == "runtime-error" and words in run.advice.say()


def test_output_is_read_as_utf8_or_else_in_the_systems_encoding(monkeypatch):
    monkeypatch.setattr(ending.locale, "getencoding", lambda: "cp936")
    for printed in ("结果：1".encode(), "结果：1".encode("gbk"), "结果：1块".encode()[:-1]):
        assert ending.ended(printed, b"", 0, None, command("")).output.startswith("结果：1")
