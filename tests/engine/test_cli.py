import json
import os
import subprocess
import sys

import pytest

from blockfall.problems.ccf.examples import ccf_input
from tests.helpers import EXAMPLES, ROOT, SAMPLE, SAMPLE_OUTPUT, cli, with_line


def test_solve_reads_standard_input_or_a_file(tmp_path):
    path = tmp_path / "样例.in"
    path.write_bytes(f"输入\n{SAMPLE}".encode("utf-16"))
    for done in (cli("solve", stdin=SAMPLE), cli("solve", path)):
        assert (done.returncode, done.stdout, done.stderr) == (0, SAMPLE_OUTPUT, "")


def test_a_warning_goes_to_standard_error():
    done = cli("solve", stdin=ccf_input("", "..#./.###/..#./....", 2))
    assert (done.returncode, done.stdout.count("1")) == (0, 5)
    assert "warning: the pattern on line 16 has 5 cells" in done.stderr


def test_bad_input_exits_with_2():
    done = cli("solve", stdin=with_line(SAMPLE, 7, "0 " * 9))
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "blockfall: line 7 has 9 cells; a board row needs 10\n"
    assert "第 7 行" in cli("solve", "--lang", "zh-CN", stdin=with_line(SAMPLE, 7, "0 " * 9)).stderr


@pytest.mark.parametrize("arguments", [(), ("solve", "missing.in"), ("solve", "."), ("solve", "--format", "x"), ("x",)])
def test_bad_usage_exits_with_2(arguments):
    done = cli(*arguments)
    assert done.returncode == 2
    assert done.stderr and "Traceback" not in done.stderr


def test_json_gives_each_cases_field_count_and_ending():
    first, second = json.loads(cli("solve", "--json", stdin=EXAMPLES["many-blocks"]).stdout)["cases"]
    assert (first["count"], first["blocks"], first["ended"]) == (12, 15, True)
    assert (second["count"], second["ended"], second["field"][-1]) == (5, False, "iiiioo")


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_long_run_shows_progress_on_a_terminal(tmp_path):
    import pty

    terminal, screen = pty.openpty()
    no_delay = "from blockfall.cli import common, main; common.ProgressLine.DELAY = 0; main(['solve', '--lang=en'])"
    run = {"input": SAMPLE.encode(), "stdout": subprocess.PIPE, "stderr": screen, "cwd": ROOT / "pyengine"}
    assert subprocess.run([sys.executable, "-c", no_delay], **run).stdout.decode() == SAMPLE_OUTPUT
    assert "Solving… 0%" in os.read(terminal, 1000).decode()
