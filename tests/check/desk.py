"""Runs `blockfall check` as a process, in a student's folder."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import blockfall

ENGINE = str(Path(blockfall.__file__).parent.parent)


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


class Desk:
    """A student's folder, and a temporary folder that must end up empty."""

    def __init__(self, folder):
        self.folder, self.temporary = folder / "my work", folder / "temporary"
        self.folder.mkdir()
        self.temporary.mkdir()

    def write(self, name, source, encoding="utf-8"):
        (self.folder / name).write_bytes(source.encode(encoding))
        return name

    def start(self, *words, hints=False, **environment):
        return subprocess.Popen(
            [sys.executable, "-S", "-m", "blockfall", "check", *["--no-hints"] * (not hints), *words],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": ENGINE, "TMPDIR": str(self.temporary), "LC_ALL": "C.UTF-8", **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def check(self, *words, **environment):
        process = self.start(*words, **environment)
        output, errors = process.communicate(timeout=300)
        assert "blockfall/" not in errors and not list(self.temporary.iterdir())
        return process.returncode, output, errors

    def report(self, *words, **options):
        status, output, errors = self.check("--json", *words, **options)
        report = json.loads(output or pytest.fail(errors))
        assert status == (report["verdict"] != "accepted")
        return report
