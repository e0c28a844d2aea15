"""What an input costs as people bring it, beside the clean file: `blockfall solve`, each as a whole process.

Times are CPU times, the least of a few rounds. The inputs at the size limit take a few minutes.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "pyengine"))

from blockfall import Board, Game, Piece  # noqa: E402
from blockfall.text import limits  # noqa: E402
from tests.benchmarks.inputs import long_case, many_cases, repeated  # noqa: E402

ROUNDS = 3
# A child's peak memory starts at its parent's, so a small process stands in between.
METER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status), file=sys.stderr)
"""


def each_line(template):
    return lambda text: "".join(template.format(n=n, line=line) for n, line in enumerate(text.splitlines(), 1))


LABELS = {"one label": "Sample Input\n{}".format, "one Chinese label": "样例输入\n{}".format}
LAYOUTS = LABELS | {
    "labels with numbers": "Time limit: 1\n{}Score: 90\n".format,
    "a label for each case": lambda text: re.sub(r"(?m)^(?=20 20$|100 100 )", "第1组\n", text),
    "line numbers": each_line("{n} {line}\n"),
    "line numbers and a Chinese label": lambda text: "样例输入\n" + each_line("{n:6}\t{line}\n")(text),
    "line numbers listed above": lambda text: each_line("{n}\n")(text) + text,
    "a label with its number on each line": each_line("Line {n}: {line}\n"),
    "a remark on each line": each_line("{line} // {n}\n"),
    "commented out": each_line("// {line}\n"),
}


def cost(text, command=("solve",), status=0, rounds=ROUNDS):
    """Seconds, peak megabytes, and a hash of the output."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        path.write_text(text, encoding="utf-8")
        meter = [sys.executable, "-S", "-c", METER, sys.executable, "-m", "blockfall", *command, path]
        environment = {**os.environ, "PYTHONPATH": str(ROOT / "pyengine")}
        runs = [subprocess.run(meter, capture_output=True, env=environment, cwd=folder) for _ in range(rounds)]
    seconds, memory, statuses = zip(*(map(float, run.stderr.split()[-3:]) for run in runs), strict=True)
    assert set(statuses) == {status}, runs[0].stderr
    return min(seconds), min(memory), hash(runs[0].stdout)


def report(name, ours, base, target=""):
    ratios = f"{ours[0] / base[0]:5.2f}× the time, {ours[1] / base[1]:5.2f}× the memory" if ours is not base else ""
    print(f"{name:46} {ours[0]:6.2f} s {ours[1]:5.0f} MB  {ratios} {target}".rstrip(), flush=True)


def compare(name, clean, layouts, rounds=ROUNDS):
    base = cost(clean, rounds=rounds)
    report(name, base, base)
    for layout, lay in layouts.items():
        ours = cost(lay(clean), rounds=rounds)
        assert ours[2] == base[2], layout
        report(f"  {layout}", ours, base, "(targets: 3, 2)")


def drops(height):
    """Seconds for 1,000 blocks, through `Game.drop` and a row at a time."""
    square, seconds = Piece("##/##"), []
    for by_rows in (False, True):
        game, start = Game(Board.empty(height, 8)), time.process_time()
        for number in range(1000):
            game.enter(square, number % 4 * 2)
            while by_rows and game.fall():
                pass
            game.lock()
        seconds.append(time.process_time() - start)
    return seconds


def main():
    nthu, kickstart = many_cases(), long_case()
    compare("5,000 NTHU cases", nthu, LAYOUTS)
    compare("100 Kick Start cases of 5,000 blocks", repeated(kickstart, 100), LAYOUTS)
    for name, text in (("NTHU", nthu), ("Kick Start", kickstart)):
        compare(f"{name}, as long as the limit allows", repeated(text, limits.TEXT // len(text)), LABELS, rounds=1)

    small = "4 4\n1 4 0\niiii\n0 0 0\n"
    base = cost("1\n" + small)
    report("One small case", base, base)
    many = f"{limits.CASES + 1}\n" + small * (limits.CASES + 1)
    report("  refusing too many", cost(many, status=2), base)
    report("  refusing too many, with a label", cost("Input\n" + many, status=2), base)

    record = "blockfall game 1\nseed 1\n{}\nend\n".format
    for command in (("solve",), ("render", "--strip", "-o", "strip.svg")):
        base = cost(record("T4"), command)
        report(f"The record T4, {' '.join(command[:2])}", base, base)
        report("  T500000", cost(record("T500000"), command), base)

    whole, by_rows = drops(1000)
    print(f"1,000 drops on a board 1,000 high: {whole:.2f} s, 1/{by_rows / whole:.0f} of falling a row at a time")


if __name__ == "__main__":
    main()
