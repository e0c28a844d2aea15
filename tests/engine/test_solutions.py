"""The complete programs that the listing shows."""

import shutil
import subprocess
import sys

import pytest

import blockfall
from blockfall.problems import nthu, random_input
from tests.helpers import EXAMPLES, ROOT


def inputs(format):
    named = [text for text in EXAMPLES.values() if blockfall.read(text).format.name == format]
    generated = [random_input(format, seed) for seed in range(60)]
    if format == "nthu":
        generated = [nthu.FORMAT.write_input([blockfall.read(text).case(1) for text in generated])]
    return named + generated


@pytest.mark.parametrize("name", ["ccf.py", "ccf.cpp", "nthu.py", "nthu.cpp"])
def test_it_agrees_with_the_engine(name, tmp_path):
    source = ROOT / "web" / "solutions" / name
    command = [sys.executable, "-S", source]
    if source.suffix == ".cpp":
        compiler = shutil.which("g++") or shutil.which("clang++")
        if not compiler:
            pytest.skip("there is no C++ compiler")
        command = [tmp_path / "program"]
        subprocess.run([compiler, "-std=c++11", "-Wall", "-Werror", source, "-o", *command], check=True)
    for text in inputs(source.stem):
        assert subprocess.run(command, input=text, capture_output=True, text=True).stdout == blockfall.solve(text)
