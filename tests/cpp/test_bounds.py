"""`blockfall check` warns of accesses outside arrays, with the installed compiler."""

import json
import os
import shutil

import pytest

from blockfall.check.local.bounds import outside
from tests.cpp.programs import CPP, OUTSIDE, C, changed, line_of
from tests.helpers import cli

pytestmark = pytest.mark.skipif(os.name == "nt" or not shutil.which("g++"), reason="needs GCC's sanitizers")

ROW, ROW_WORDS = OUTSIDE["row.c"]


def check(folder, name, source, *options):
    (folder / name).write_text(source, encoding="utf-8")
    return cli("check", name, "--no-hints", *options, cwd=folder)


@pytest.mark.parametrize("name", OUTSIDE)
def test_a_harmless_access_is_a_warning_with_its_line_and_least_input(tmp_path, name):
    source, words = OUTSIDE[name]
    done = check(tmp_path, name, source, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["verdict"], result["input"]) == (0, "accepted", None)
    warning = result["warning"]
    assert warning["line"] == line_of(source, "// here") and words in warning["text"]
    *numbers, column = warning["input"].split()
    assert (numbers[:150], column) == (["0"] * 150, "7")


def test_the_warning_follows_the_verdict_and_its_input_can_be_saved(tmp_path):
    done = check(tmp_path, "a.c", ROW, "--save-input", "in.txt")
    assert done.stdout.startswith("Accepted") and "Warning" not in done.stdout
    assert f"Warning\nOn line {line_of(ROW, '// here')}," in done.stderr and "draws this warning" in done.stderr
    assert (tmp_path / "in.txt").read_text().split()[-1] == "7"


def test_a_program_with_no_floor_has_both_its_mistake_and_the_warning(tmp_path):
    source = changed(C, "top + r >= 15 || ", "", "board[15][10]", "board[20][10]")
    result = json.loads(check(tmp_path, "a.c", source, "--json").stdout)
    assert result["mistake"] == "no-floor" and "index 20" in result["warning"]["text"]


def test_leaks_and_a_wrong_delete_are_not_accesses(tmp_path):
    source = changed(CPP, "int top = 0;", "int top = 0; new int; delete new int[3];")
    result = json.loads(check(tmp_path, "a.cpp", source, "--json").stdout)
    assert (result["verdict"], result["warning"]) == ("accepted", None)


def test_the_pass_can_be_left_out(tmp_path):
    assert json.loads(check(tmp_path, "a.c", ROW, "--json", "--no-bounds").stdout)["warning"] is None


@pytest.mark.parametrize(
    ("fault", "warned"),
    [
        ("*sanitize=*) exit 1", False),
        ("*address*) exit 1", True),
        ("*address*) printf '#!/bin/sh\\nexit 1' > guarded; chmod +x guarded; exit", True),
    ],
    ids=["no sanitizer", "no address sanitizer", "one that cannot start"],
)
def test_a_compiler_with_less_support_gives_what_it_can(tmp_path, monkeypatch, fault, warned):
    compiler = tmp_path / "compiler"
    compiler.write_text(f'#!/bin/sh\ncase "$*" in {fault};; esac\nexec gcc "$@"\n')
    compiler.chmod(0o755)
    monkeypatch.setenv("CC", str(compiler))
    result = json.loads(check(tmp_path, "a.c", ROW, "--json").stdout)
    assert result["verdict"] == "accepted"
    assert (ROW_WORDS in result["warning"]["text"]) if warned else result["warning"] is None


def test_an_array_whose_size_is_not_in_its_type_and_a_line_printed_before_the_report():
    run = outside("a.c:1 debug\na.c:9:5: runtime error: index 4 out of bounds for type 'int [*]'\n", "a.c")
    assert (run.line, run.warning.say()) == (9, "It used the index 4, which that array does not have.")
