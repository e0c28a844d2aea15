"""Students' programs for the tests: right ones, wrong ones made from them by small edits, and a quick way to run both.

The wrong ones are written as students write them, and share nothing with the checker's own models.
"""

import builtins
import io
import sys
from pathlib import Path

from blockfall.check.checker import check, conduct
from blockfall.check.run import Run
from blockfall.check.suite import suite

SOLUTIONS = Path(__file__).parent / "solutions"
RIGHT = sorted(path.name for path in SOLUTIONS.glob("*.py"))


def solution(name, *edits):
    """A right program, with each pair of `edits` as old text and new."""
    source = (SOLUTIONS / name).read_text(encoding="utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, f"{name} has no {old!r}"
        source = source.replace(old, new)
    return source


FALL = "top = 0\nwhile fits(top + 1):\n    top += 1\n"
FLOOR = "        if top + r >= 15:\n            return False\n"
PAINT = "for r, c in cells:\n    board[top + r][left + c] = 1\n"
PRINT = "for row in board:\n"


def ccf(*edits):
    return solution("ccf_cells.py", *edits)


def nthu(*edits):
    return solution("nthu_cells.py", *edits)


# The format, the mistake's name, and the program.
WRONG = [
    ("ccf", "through-overhang", ccf(FALL, "top = max(t for t in range(15) if fits(t))\n")),
    ("ccf", "box-floor", ccf("top + r >= 15", "top + 3 >= 15")),
    ("ccf", "no-floor", ccf(FLOOR, "")),
    (
        "ccf",
        "no-floor",
        solution("ccf_bits.py", "while not block", "while block < 1 << 200 and not block", "1023", "0"),
    ),
    (  # as in C, where the pattern lies just after the board
        "ccf",
        "no-floor",
        solution("ccf_bits.py", "1023 << 150", "int(text[300:332:2][::-1], 2) << 150 | 1023 << 250"),
    ),
    ("ccf", "last-step", ccf("while fits(top + 1)", "while top + cells[-1][0] == 13 or fits(top + 1)")),
    ("ccf", "last-step", ccf("if board[top + r]", "if top + r < 14 and board[top + r]", "c] = 1", "c] += 1")),
    ("ccf", "lowest-row-only", ccf("if board[top + r]", "if r == cells[-1][0] and board[top + r]")),
    ("ccf", "blank-column", solution("ccf_low.py", "cnt[j] > 0 and ", "")),
    ("ccf", "blank-column", solution("ccf_gaps.py", "if own:", "if own := own or [3]:")),
    ("ccf", "trimmed-left", ccf("\n\n\ndef", "\nleft -= min(c for _, c in cells)\n\n\ndef")),
    ("ccf", "column-from-0", ccf("int(input()) - 1", "int(input())")),
    (
        "ccf",
        "erases-board",
        ccf(PAINT, "for r in range(min(4, 15 - top)):\n    board[top + r][left : left + 4] = pattern[r]\n"),
    ),
    (
        "ccf",
        "clears-rows",
        ccf(
            PRINT, "board.sort(key=lambda row: 0 in row)\nboard = [r if 0 in r else [0] * 10 for r in board]\n" + PRINT
        ),
    ),
    ("nthu", "top-row", nthu("if top < 0", "if top <= 0")),
    ("nthu", "top-row", nthu("= letter\n", "= letter\n        over = top == 0\n")),
    (
        "nthu",
        "draws-overflow",
        nthu("True\n            continue", "True\n            cells = [x for x in cells if top + x[0] >= 0]"),
    ),
    ("nthu", "drops-on", nthu("over = True", "pass")),
    ("nthu", "unread-rest", nthu("True\n            continue", "True\n            break")),
    (
        "nthu",
        "unread-rest",
        solution("nthu_heights.py", "<= height\n", "<= height\n        if not alive:\n            break\n"),
    ),
    ("nthu", "starts-inside", nthu("top = -rows", "top = 0 if fits(grid, cells, 0) else -rows")),
    ("nthu", "stale-end", nthu("    over = False\n", "", "\nwords =", "\nover = False\nwords =")),
    (
        "nthu",
        "stale-field",
        nthu(
            '[["."] * width for _ in range(height)]',
            "ALL[:height]",
            "\nwords =",
            '\nALL = [["."] * 20 for _ in range(20)]\nwords =',
            "join(row)",
            "join(row[:width])",
        ),
    ),
    ("nthu", "column-from-1", nthu("left + c,", "left + c - 1,")),
    (
        "nthu",
        "through-overhang",
        nthu("top = -rows", "top = max(t for t in range(-rows, height) if fits(grid, cells, t))"),
    ),
    ("nthu", "lowest-row-only", nthu("if top + r >= 0", "if r == cells[-1][0] and top + r >= 0")),
    (
        "nthu",
        "erases-board",
        nthu(
            "cells:\n            grid[top + r][c] = letter",
            "cells:\n            grid[top + r][left : left + columns] = art[r]",
        ),
    ),
    (
        "nthu",
        "clears-rows",
        nthu(
            "= letter\n",
            '= letter\n        grid = [["."] * width for r in grid if "." not in r] + [r for r in grid if "." in r]\n',
        ),
    ),
]


class InProcess:
    """A runner for programs that we trust to end."""

    def __init__(self, source):
        self.code = source if not isinstance(source, str) else compile(source, "program.py", "exec")
        self.count = 0

    def __call__(self, batch):
        return [self.run(text) for text in batch.inputs]

    def run(self, text):
        self.count += 1
        streams = sys.stdin, sys.stdout
        printed = io.BytesIO()
        sys.stdin, sys.stdout = io.TextIOWrapper(io.BytesIO(text.encode())), io.TextIOWrapper(printed, newline="\n")
        try:
            exec(self.code, {"__builtins__": builtins, "open": lambda _: sys.stdin, "exit": lambda: None})
            sys.stdout.flush()
            return Run(printed.getvalue().decode())
        except Exception as error:
            return Run(fault="runtime-error", detail=repr(error))
        finally:
            sys.stdin, sys.stdout = streams


def checked(source, format="ccf", thorough=False):
    return conduct(check(suite(format, thorough)), InProcess(source))
