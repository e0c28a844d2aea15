"""The complete programs that the listing shows."""

import shutil
import subprocess
import sys

import pytest

import blockfall
from blockfall.problems import FORMATS, format_named, nthu, random_input
from blockfall.problems.solutions import solutions
from tests.helpers import EXAMPLES


def inputs(format):
    named = [text for text in EXAMPLES.values() if blockfall.read(text).format.name == format]
    generated = [random_input(format, seed) for seed in range(60)]
    if format == "nthu":
        generated = [nthu.FORMAT.write_input([blockfall.read(text).case(1) for text in generated])]
    return named + generated


def test_only_the_original_problem_has_them():
    assert list(solutions(format_named("ccf:height=15"))) == ["Python", "C++"]
    assert solutions(format_named("ccf:clears=yes")) == solutions(format_named("kickstart")) == {}


@pytest.mark.parametrize(
    "source", [path for format in FORMATS.values() for path in solutions(format).values()], ids=lambda path: path.name
)
def test_it_agrees_with_the_engine(source, tmp_path):
    command = [sys.executable, "-S", source]
    if source.suffix == ".cpp":
        compiler = shutil.which("g++") or shutil.which("clang++")
        if not compiler:
            pytest.skip("there is no C++ compiler")
        command = [tmp_path / "program"]
        subprocess.run([compiler, "-std=c++11", "-Wall", "-Werror", source, "-o", *command], check=True)
    for text in inputs(source.stem):
        assert subprocess.run(command, input=text, capture_output=True, text=True).stdout == blockfall.solve(text)
