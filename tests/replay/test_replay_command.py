"""`blockfall replay`."""

import json

import pytest

from tests.helpers import SAMPLE, SAMPLE_OUTPUT, cli
from tests.replay.test_replay import LEDGE, PARTINGS, program

FACT, (WRONG, _, _) = next(iter(PARTINGS.items()))


@pytest.fixture
def replay(tmp_path):
    (tmp_path / "right.py").write_text(program())
    (tmp_path / "wrong.py").write_text(WRONG)
    (tmp_path / "ledge.txt").write_text(LEDGE)
    return lambda *words, **options: cli("replay", *words, cwd=tmp_path, **options)


def test_json_of_a_given_input(replay):
    done = replay("wrong.py", "ledge.txt", "--json")
    made = json.loads(done.stdout)
    assert (done.returncode, made["found"], made["input"], made["opens"]) == (0, True, LEDGE, 8)
    step = made["steps"][8]
    assert (step["lines"], step["looks"], step["paints"], step["variables"]["d"]) == (
        [6, 7],
        [[10, 3], [11, 3]],
        [],
        "8",
    )
    assert made["steps"][-1]["paints"] == [[13, 2], [13, 3], [14, 2], [14, 3]]


def test_with_no_input_it_takes_the_smallest_failing_one(replay):
    done = replay("wrong.py")
    (marked,) = [line for line in done.stdout.splitlines() if line.startswith(">")]
    assert "but no line looked at it" in marked and "smallest one" in done.stderr


def test_a_right_program_gets_the_sample(replay):
    made = json.loads(replay("right.py", "--json").stdout)
    assert (made["input"], made["output"]) == (SAMPLE, SAMPLE_OUTPUT)


def test_it_saves_one_file_with_no_python_inside(replay, tmp_path):
    done = replay("wrong.py", "-", "-o", "out.html", "--lang", "zh-CN", stdin=LEDGE)
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert done.returncode == 0 and "没有任何一行代码查看过它" in done.stdout
    assert "<block-fall" in page and len(page) < 300_000


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ledge.txt"], "not a Python, C or C++ source file"),
        (["right.py", "absent.txt"], "absent.txt"),
        (["right.py", "bad.txt", "--format", "ccf"], "line 2"),
        (["broken.py"], "cannot be built"),
        (["right.py", "-o", "right.py"], "right.py"),
    ],
)
def test_bad_usage_is_named(replay, tmp_path, words, cause):
    (tmp_path / "bad.txt").write_text(LEDGE.replace("\n0 0", "\n0 7", 1))
    (tmp_path / "broken.py").write_text("print(\n")
    done = replay(*words)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr and "Traceback" not in done.stderr
    assert (tmp_path / "right.py").read_text() == program()
