"""Closed streams, Ctrl-C, escape codes and encodings."""

import ctypes
import os
import subprocess
import sys
from subprocess import PIPE
from types import SimpleNamespace

import pytest

from blockfall.system import terminal
from tests.cli.helpers import ENVIRONMENT, cli_process, posix
from tests.helpers import SAMPLE, SAMPLE_OUTPUT, cli, with_line

ESCAPE = "\x1b[2J\x9b\x07"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in.txt").write_text(SAMPLE)
    (tmp_path / "bad.txt").write_text(with_line(SAMPLE, 7, "0 " * 9))
    (tmp_path / "right.txt").write_text(SAMPLE_OUTPUT)
    return tmp_path


@posix
@pytest.mark.parametrize(
    ("closed", "words", "status", "said"),
    [
        (0, "solve", 2, "blockfall: standard input is closed; name a file to read\n"),
        (0, "render -o a.svg", 2, "blockfall: standard input is closed; name a file to read\n"),
        (0, "solve in.txt", 0, SAMPLE_OUTPUT),
        (1, "solve in.txt", 2, "blockfall: standard output is closed, so the answer cannot be printed\n"),
        (1, "render in.txt -o a.svg", 0, ""),
        (1, "--version", 0, ""),
        (2, "solve in.txt", 0, SAMPLE_OUTPUT),
        (2, "solve bad.txt", 2, ""),
    ],
)
def test_a_closed_stream(folder, closed, words, status, said):
    done = cli(*words.split(), cwd=folder, preexec_fn=lambda: os.close(closed))
    assert (done.returncode, done.stdout + done.stderr) == (status, said)


@posix
@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("solve in.txt", 0),
        ("solve bad.txt", 2),
        ("solve --nothing", 2),
        ("--help", 0),
        ("check --compare in.txt right.txt", 0),
        ("check --compare in.txt in.txt --save-input /dev/stdout", 1),
    ],
)
def test_a_pipe_with_no_reader_leaves_the_status_alone(folder, words, status):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as pipe:
        assert cli_process(*words.split(), cwd=folder, stdout=pipe, stderr=pipe).wait(300) == status


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_standard_output_is_an_error_after_the_saving(folder):
    words = "check", "--compare", "in.txt", "in.txt", "--save-input", "saved.txt"
    with open("/dev/full", "w") as full:
        process = cli_process(*words, cwd=folder, stdout=full, stderr=PIPE, text=True)
    assert process.communicate(timeout=300)[1].endswith("blockfall: <stdout>: No space left on device\n")
    assert (process.returncode, (folder / "saved.txt").read_text()) == (2, SAMPLE)


CTRL_C = """import signal, sys
class Finder:
    def find_spec(name, *_):
        if name == {module!r}:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Finder)
"""


def interrupted(folder, module, *words):
    """Ctrl-C comes just as the module is imported."""
    (folder / "sitecustomize.py").write_text(CTRL_C.format(module=module))
    environment = ENVIRONMENT | {"PYTHONPATH": ENVIRONMENT["PYTHONPATH"] + os.pathsep + str(folder)}
    done = subprocess.run([sys.executable, *words], cwd=folder, env=environment, capture_output=True, text=True)
    return done.returncode, done.stderr


@pytest.mark.parametrize("module", ["blockfall.board", "blockfall.cli", "blockfall.cli.solve"])
@pytest.mark.parametrize("command", ["-m blockfall", "bin/blockfall"])
def test_an_early_ctrl_c_ends_quietly(folder, command, module):
    (folder / "bin").mkdir()
    (folder / "bin" / "blockfall").write_text("from blockfall.cli import main\nraise SystemExit(main())")
    assert interrupted(folder, module, *command.split(), "solve", "in.txt") == (130, "")


def test_a_program_that_imports_the_library_keeps_its_traceback(folder):
    assert "KeyboardInterrupt" in interrupted(folder, "blockfall.board", "-c", "import blockfall")[1]


@pytest.mark.parametrize(
    "words",
    [
        "solve X",
        "solve in.txt X",
        "solve --X",
        "render in.txt -o X",
        "render in.txt -o a.svg --step X",
        "render in.txt -o a.svg --outline X",
        "check X",
        "check in.txt --save-input X/a",
        pytest.param("check --compare in.txt in.txt --save-input X", marks=posix),
        pytest.param("site X", marks=posix),
    ],
)
def test_escape_codes_in_names_and_options_are_not_printed(folder, words):
    done = cli(*(word.replace("X", ESCAPE) for word in words.split()), cwd=folder)
    said = done.stdout + done.stderr
    assert "[2J" in said and said.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("system", "lang", "written", "words"),
    [
        ("cp1252", "zh-CN", "utf-8", "第 7 行"),
        ("cp936", "zh-CN", "cp936", "第 7 行"),
        ("cp950", "zh-TW", "cp950", "第 7 "),
        ("cp950", "zh-CN", "utf-8", "第 7 行"),
    ],
)
def test_piped_chinese_keeps_the_systems_encoding_only_if_that_has_it(folder, system, lang, written, words):
    process = cli_process("solve", "bad.txt", "--lang", lang, cwd=folder, env={"PYTHONIOENCODING": system}, stderr=PIPE)
    said = process.communicate(timeout=300)[1].decode(written)
    assert words in said and "?" not in said


@pytest.mark.parametrize(
    ("display", "variable", "lang"),
    [(0x804, "", "zh-CN"), (0x404, "", "zh-TW"), (0xC04, "", "zh-TW"), (0x409, "", "en"), (0x804, "en_US", "en")],
)
def test_windows_own_language_is_the_default(monkeypatch, display, variable, lang):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: display)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform="win32"))
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variable)
    assert terminal.default_language() == lang
