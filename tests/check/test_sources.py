"""`blockfall check` on programs of several files, and on C and C++ whose faults are hard to see."""

import sys

import pytest

from blockfall.check.local.reading import read_source
from blockfall.check.modules import entry
from blockfall.check.source_files import File
from blockfall.errors import InputError
from tests.check.desk import needs
from tests.check.programs import ccf
from tests.cpp.programs import CPP, C, changed, line_of

linux = pytest.mark.skipif(sys.platform != "linux", reason="the line comes from addr2line")
BOX_FLOOR = ccf("top + r >= 15", "top + 3 >= 15")
HEAD, MAIN = CPP.split("int main")


def two_files(desk, function):
    (desk.folder / "inc").mkdir(exist_ok=True)
    desk.write("inc/board.h", "extern int board[19][10], pattern[4][4], shift;\nbool blocked(int top);\n")
    desk.write("main.cpp", f'#include <iostream>\n#include "inc/board.h"\nusing namespace std;\nint main{MAIN}')
    return "main.cpp", desk.write("my function.cc", function)


@needs("g++")
def test_cpp_in_several_files(desk):
    assert desk.report(*two_files(desk, HEAD), "--no-bounds")["verdict"] == "accepted"
    report = desk.report(*two_files(desk, changed(HEAD, "return false", "return flase")))
    place = f"my function.cc:{line_of(HEAD, 'return false')}"
    assert report["findings"][0].startswith(place) and f"{place}:12: error" in report["detail"]
    assert f"{line_of(HEAD, 'return false')} |     return flase" in report["detail"] and "unit" not in report["detail"]


@needs("g++")
def test_a_missing_return_is_named_with_its_file_and_line(desk):
    report = desk.report(*two_files(desk, changed(HEAD, "return false;", "")))
    assert (report["verdict"], report["warning"]) == ("runtime-error", None)
    assert report["findings"][0] == f"my function.cc:{line_of(HEAD, 'return false') + 1}: Your program crashed."
    assert "The function blocked reached its end without a return" in report["findings"][1]


@needs("g++")
def test_a_function_with_no_return_at_all_gets_a_note(desk):
    source = "int idle() { if (0) idle(); }\n" + changed(CPP, "int main() {", "int main() { idle();")
    report = desk.report(desk.write("sol.cpp", source), "--no-bounds")
    assert report["verdict"] == "accepted"
    assert report["notes"][0].startswith("Line 1: the function idle is declared to return a value, but has no return")
    broken = desk.report(desk.write("sol.cpp", source.replace("(0)", "(nought)")))
    assert "if (nought) idle(); }" in broken["detail"] and "return 0" not in broken["detail"]


def test_python_in_several_files(desk):
    desk.write("queue.py", f"def solve():\n    exec({BOX_FLOOR!r}, {{}})\n")
    assert desk.report("queue.py", desk.write("a.py", "import queue\nqueue.solve()"))["mistake"] == "box-floor"
    desk.write("helper.py", "def f():\n    return 1 / 0\n")
    report = desk.report(desk.write("a.py", "from helper import f\n\nf()"))
    assert report["findings"][0] == "helper.py:2: Your program crashed."
    assert 'File "a.py", line 3' in report["detail"] and 'File "helper.py", line 2' in report["detail"]
    desk.write("helper.py", "\nif x\n")
    assert desk.report("a.py")["findings"][0].startswith("helper.py:2: ")


def test_the_entry_is_the_file_that_no_other_imports():
    files = [File("b.py", "import c"), File("c.py", ""), File("a.py", "import os, b as d")]
    assert entry(files).name == "a.py"
    assert entry([File("a.py", "import main"), File("main.py", "from a import f")]).name == "main.py"


@pytest.mark.parametrize(
    ("names", "words"),
    [(["a.py", "b.c"], "one language"), (["A.java", "B.java"], "one file"), (["a.c", "d/a.c"], "both called a.c")],
)
def test_files_that_are_no_one_program(tmp_path, names, words):
    (tmp_path / "d").mkdir()
    for name in names:
        (tmp_path / name).write_text("")
    with pytest.raises(InputError, match=words):
        read_source([tmp_path / name for name in names])


def test_a_header_is_taken_once_and_keeps_a_program_in_c(tmp_path):
    (tmp_path / "a.c").write_text('#include "a.h"\n#include "absent.h"\n')
    (tmp_path / "a.h").write_text('#include "a.h"\n')
    source = read_source([tmp_path / "a.h", tmp_path / "a.c"])
    assert (source.language, [file.name for file in source.files]) == ("c", ["a.h", "a.c"])


@linux
@needs("gcc")
@pytest.mark.parametrize(
    ("statement", "verdict", "words"),
    [
        ("while (left) left = left * left % 7 + 1;", "time-limit", "did not finish"),
        ('for (;;) puts("0 0 0 0 0 0 0 0 0 0");', "output-limit", "far too much"),
        ("left /= board[0][0];", "runtime-error", "divided by zero"),
        ('scanf("%d", left);', "runtime-error", "The & is missing before left"),
        ("left += main();", "runtime-error", "went too deep"),
    ],
)
def test_where_a_c_program_stops(desk, statement, verdict, words):
    own = "int raise; void write() {}\n"  # names that the C library has too
    source = own + changed(
        C, '    scanf("%d", &left);', f"    {'' if 'scanf' in statement else 'left = 3;'} {statement} // here"
    )
    if "main" in statement:
        source = f"{own}int left; int main() {{ {statement} }} // here"
    report = desk.report(desk.write("a.c", source), "--time-limit", "0.3", "--no-bounds")
    assert (report["verdict"], report["line"], report["detail"]) == (verdict, line_of(source, "// here"), None)
    assert words in " ".join(report["findings"])


UNSET = {
    "counter": (("int top = 0;", "int top; // here"), "top"),
    "flag": (
        (
            "int fits(int top) {",
            "int fits(int top) {\n_Bool hit; // here",
            "return 0;",
            "hit = 1;",
            "return 1;",
            "return !hit;",
        ),
        "hit",
    ),
    "maximum": (
        ("left--;", 'int most; // here\nif (left > most) most = left; else if (most > 0) puts("?"); left--;'),
        "most",
    ),
}


@needs("gcc")
@pytest.mark.parametrize("kind", UNSET)
def test_an_uninitialised_variable_is_named(desk, kind):
    changes, name = UNSET[kind]
    source = changed(C, *changes)
    report = desk.report(desk.write("a.c", source), *["--no-bounds"] * (kind == "flag"), hints=True)
    warning = report["warning"]
    assert report["suspects"] == ([] if report["verdict"] == "accepted" else [warning["line"]])
    assert warning["line"] == line_of(source, "// here") and report["mistakes"] == []
    assert "depends on uninitialised memory" in warning["text"] and f"variable {name} " in warning["text"]


@linux
@needs("g++")
def test_new_memory_is_not_zero(desk):
    source = changed(CPP, "int top = 0;", "int top = 0; shift += (new int[8])[shift] != 0;")
    status, _, errors = desk.check(desk.write("a.cpp", source))
    assert status == 1 and "uninitialised memory" in " ".join(errors.split()) and "mend this first" in errors


@linux
@needs("gcc")
def test_a_compiler_that_cannot_fill_variables(desk):
    compiler = desk.folder / desk.write("cc", '#!/bin/sh\ncase "$*" in *auto-var-init*) exit 1;; esac\nexec gcc "$@"\n')
    compiler.chmod(0o755)
    report = desk.report(desk.write("a.c", changed(C, *UNSET["counter"][0])), CC=str(compiler))
    assert "variable top " in report["warning"]["text"]


@needs("gcc")
def test_a_variable_that_is_always_set_in_time_draws_no_warning(desk):
    source = changed(C, "left--;", "int less; if (left) less = 1; left -= less;")
    report = desk.report(desk.write("a.c", source))
    assert (report["verdict"], report["warning"]) == ("accepted", None)
