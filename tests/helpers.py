"""What the tests share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from blockfall.problems import examples

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "web" / "dist"
SHARED = ROOT.parent / "shared"

EXAMPLES = examples()
SAMPLE = EXAMPLES["sample"]
SAMPLE_OUTPUT = "0 0 0 0 0 0 0 0 0 0\n" * 10 + (
    "0 0 0 0 0 0 0 1 0 0\n0 0 0 0 0 0 1 0 0 0\n0 0 0 0 0 0 1 0 0 0\n1 1 1 1 1 1 1 1 1 1\n0 0 0 0 1 1 0 0 0 0\n"
)

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared holds outside cases and is not here")


def cli(*arguments, stdin=b"", **options):
    """Runs `blockfall` with nothing installed. Its output comes back as text."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "pyengine"), "LC_ALL": "C.UTF-8", "PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, "-S", "-m", "blockfall", *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env=environment,
        timeout=300,
        **options,
    )
    done.stdout, done.stderr = (text.decode().replace("\r\n", "\n") for text in (done.stdout, done.stderr))
    return done


def with_line(text, number, line):
    """The text with a line (from 1) replaced, or removed if `line` is None."""
    lines = text.split("\n")
    lines[number - 1 : number] = [] if line is None else [line]
    return "\n".join(lines)
