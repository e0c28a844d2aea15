"""Students' programs for the tests: right ones, wrong ones made from them by small edits, and a quick way to run both.

The wrong ones are written as students write them, and share nothing with the checker's own models.
"""

import builtins
import io
import sys
import textwrap
from pathlib import Path

from blockfall.check.checker import check, conduct
from blockfall.check.run import Run
from blockfall.check.suite import suite

SOLUTIONS = Path(__file__).parent / "solutions"
CCF_VARIANT, NTHU_VARIANT = "ccf:height=12,width=8,clears=yes", "nthu:clears=yes"
PREFIXES = {"ccf_12x8": CCF_VARIANT, "nthu_clears": NTHU_VARIANT, "nthu_ds": "nthu-ds"}
RIGHT = {
    path.name: PREFIXES.get("_".join(path.stem.split("_")[:2]), path.stem.partition("_")[0])
    for path in sorted(SOLUTIONS.glob("*.py"))
}
"""The format of each right solution."""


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
        "erases-board",
        ccf(PAINT, "for r in {r for r, _ in cells}:\n    board[top + r][left : left + 4] = pattern[r]\n"),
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

# For each problem where rows vanish: its solution, the text of its clearing, and its grid's name and empty cell.
CLEARERS = {
    CCF_VARIANT: ("ccf_12x8_clears_rows.py", "r = 11\n", "for row in board:", "", "board", "0"),
    NTHU_VARIANT: ("nthu_clears_grid.py", "        to = height + 3", "    for row in grid[4:]", " " * 8, "grid", "'.'"),
    "nthu-ds": ("nthu_ds_grid.py", "    r = rows + 3", "    over = False", " " * 4, "grid", "0"),
    "kickstart": ("kickstart_grid.py", "        for r in range(top, top", '    print(f"Case', " " * 8, "grid", "'.'"),
}
BLANK = "[EMPTY] * len(G[0])"
WRONG_CLEARING = [
    ("keeps-rows", "pass"),
    (
        "one-row-only",
        f"for r in range(len(G) - 1, -1, -1):\n if EMPTY not in G[r]:\n  del G[r]; G.insert(0, {BLANK}); break",
    ),
    ("one-row-only", f"for r in range(len(G)):\n if EMPTY not in G[r]:\n  del G[r]; G.insert(0, {BLANK}); break"),
    ("skips-row", f"for r in range(len(G) - 1, -1, -1):\n if EMPTY not in G[r]:\n  del G[r]; G.insert(0, {BLANK})"),
    ("blanks-rows", f"for r in range(len(G)):\n if EMPTY not in G[r]:\n  G[r] = {BLANK}"),
    (
        "top-row-copied",
        "for r in range(TOP, len(G)):\n if EMPTY not in G[r]:\n  for i in range(r, TOP, -1):\n   G[i] = G[i - 1][:]",
    ),
    (
        "cells-fall",
        f"if any(EMPTY not in row for row in G):\n G[:] = [row if EMPTY in row else {BLANK} for row in G]\n"
        " for c in range(len(G[0])):\n"
        "  for row, cell in zip(G, sorted([row[c] for row in G], key=lambda cell: cell != EMPTY)):\n   row[c] = cell",
    ),
]


def clearing(format, code):
    """The format's right solution, with other code to clear rows."""
    name, start, end, indent, grid, empty = CLEARERS[format]
    source = solution(name)
    code = code.replace("G", grid).replace("EMPTY", empty).replace("TOP", "4" if "nthu" in format else "0")
    return source[: source.index(start)] + textwrap.indent(code, indent) + "\n" + source[source.index(end) :]


WRONG += [(format, name, clearing(format, code)) for format in CLEARERS for name, code in WRONG_CLEARING]
STICKS_OUT = "any(1 in row for row in grid[:4])"
WRONG += [
    (
        "nthu-ds",
        "overflow-too-early",
        solution("nthu_ds_grid.py", "    r = rows + 3", f"    if {STICKS_OUT}:\n        break\n    r = rows + 3"),
    ),
    (
        "nthu-ds",
        "overflow-too-early",
        solution(
            "nthu_ds_grid.py",
            "    over = False\n",
            "",
            "    r = rows + 3",
            f"    over = {STICKS_OUT}\n    r = rows + 3",
        ),
    ),
    (
        "nthu-ds",
        "omits-overflow",
        solution(
            "nthu_ds_grid.py",
            *("    top = 0\n", "    top, before = 0, [row[:] for row in grid]\n"),
            *("    if over:\n", "    if over:\n        grid = before\n"),
        ),
    ),
    ("nthu-ds", "column-from-0", solution("nthu_ds_grid.py", "int(words[1]) - 1", "int(words[1])")),
    (
        "nthu-ds",
        "lowest-row-only",
        solution("nthu_ds_grid.py", 'if shape[r][c] == "#" and', "if r == len(shape) - 1 and shape[r][c] == '#' and"),
    ),
    (
        "kickstart",
        "overflow-too-late",
        solution(
            "kickstart_grid.py",
            *(
                "        if top < 0:\n            over = True\n            continue\n",
                "        grid[:0] = [['.'] * width for _ in range(4)]\n        top += 4\n",
            ),
            *(
                '    print(f"Case',
                "        over, grid = any('x' in row for row in grid[:4]), grid[4:]\n    print(f\"Case",
            ),
            *("grid[i - 1]\n", "grid[i - 1][:]\n"),
        ),
    ),
    (
        "kickstart",
        "unread-rest",
        solution("kickstart_grid.py", "True\n            continue", "True\n            break"),
    ),
    ("kickstart", "top-row", solution("kickstart_grid.py", "if top < 0", "if top <= 0")),
    ("kickstart", "stale-end", solution("kickstart_grid.py", "    over = False\n", "    over = case > 1 and over\n")),
    (NTHU_VARIANT, "drops-on", solution("nthu_clears_grid.py", "over = True", "continue")),
    (CCF_VARIANT, "box-floor", solution("ccf_12x8_clears_rows.py", "top + r >= 12", "top + 3 >= 12")),
    (
        CCF_VARIANT,
        "keeps-old-rows",
        clearing(
            CCF_VARIANT,
            f"for r in range(4):\n if 1 in pattern[r] and 0 not in G[top + r]:\n  del G[top + r]; G.insert(0, {BLANK})",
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


def said(messages):
    return " ".join(each.say() for each in messages)
