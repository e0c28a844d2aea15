"""Which names a program is given, and what a check spends on a program that does not end."""

import pytest

import blockfall
from blockfall.check.checker import check, conduct
from blockfall.check.run import Limits, Run
from blockfall.check.suite import suite
from tests.check.programs import FALL, FLOOR, PAINT, PRINT, InProcess, ccf, checked, nthu, said, solution

CELLS = "\n\n\ndef"
SPARE = CELLS, "\nboard += [[0] * 10 for _ in range(9)]" + CELLS, PRINT, "for row in board[:15]:\n", FLOOR, ""
"""Edits that take the floor out, and give the board spare rows."""
BOX_FLOOR = "top + r >= 15", "top + 3 >= 15"
TRIMS = CELLS, "\nleft -= min(c for _, c in cells)" + CELLS
FROM_0 = "int(input()) - 1", "int(input())"
ERASES = PAINT, "for r in range(min(4, 15 - top)):\n    board[top + r][left : left + 4] = pattern[r]\n"
UNREAD = "True\n            continue", "True\n            break"
HANG = "raise TimeoutError"


def names(report):
    return [each.name for each in report.mistakes]


def beneath(*rows):
    """Edits that put other data beneath the board, as C does."""
    return *SPARE, "[[0] * 10 for _ in range(9)]", f"[{', '.join(rows)}, [1] * 10]"


def searching(steps, start=0):
    return FALL, f"top = {start}\nfor t in range({steps}):\n    if not fits(t + 1):\n        top = t\n        break\n"


NO_FLOOR = {
    "spare rows": ccf(*SPARE, "while fits", "while top < 18 and fits"),
    "12 rows": ccf(*SPARE, "while fits", "while top < 12 and fits"),
    "13 rows": ccf(*SPARE, "while fits", "while top < 13 and fits"),
    "14 rows": ccf(*SPARE, "while fits", "while top < 14 and fits"),
    "12 rows and a crash": ccf(FLOOR, "", "while fits", "while top < 12 and fits"),
    "the pattern beneath": ccf(*beneath("sum(pattern, [])[:10]", "sum(pattern, [])[6:]")),
    "garbage beneath": ccf(*beneath("[0, 0, 0, 0, 0, 0, 1, 0, 1, 1]")),
    "garbage further down": ccf(*beneath("[0] * 10", "[0, 0, 0, 1, 0, 0, 0, 1, 0, 0]")),
    "not painted": ccf(
        *SPARE,
        *searching(15, None),
        PAINT,
        "for r, c in cells * (top is not None):\n    board[top + r][left + c] = 1\n",
    ),
    "garbage with a gap": ccf(*SPARE, "[[0] * 10 for _ in range(9)]", "[[0] * 10, [1, 1, 1, 0, 0, 0, 1, 1, 1, 1]]"),
    "left at the start": ccf(*SPARE, *searching(15)),
    "blanks tested too": ccf(FLOOR, "        board[top + 3]\n"),
    "each column scanned": solution("ccf_gaps.py", "stop < 15 and ", ""),
}


@pytest.mark.parametrize("source", NO_FLOOR.values(), ids=NO_FLOOR)
def test_no_floor_is_named_however_it_ends(source):
    report = checked(source)
    assert names(report) == ["no-floor"] and "floor" in said(report.findings)


def test_a_fixed_depth_is_said():
    assert "never falls more than 13 rows" in said(checked(NO_FLOOR["13 rows"]).findings)


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("ccf", ccf(*beneath("[0] * 10"))),  # a floor one row too low
        ("ccf", ccf(*beneath("[1] * 9 + [0]"))),  # a floor that is one cell short
        ("ccf", ccf(*SPARE, "while fits", "while top + cells[0][0] < 14 and fits")),  # it stops the wrong cell
        ("ccf", ccf(FALL, FALL + "board[top + 3]\n")),  # a floor, but the box's blanks are used
        ("ccf:height=4,width=4", "raise ValueError"),
    ],
)
def test_no_floor_is_not_named_where_there_may_be_one(format, source):
    report = checked(source, format)
    assert report.verdict != "accepted" and names(report) == []


@pytest.mark.parametrize("steps", [9, 10])
def test_more_untested_steps_than_the_last_are_not_the_last_step(steps):
    report = checked(ccf(*searching(steps, "14 - cells[-1][0]")))
    assert report.verdict == "wrong-answer" and names(report) == []


@pytest.mark.parametrize(
    ("format", "source", "both"),
    [
        ("ccf", ccf(*FROM_0, *TRIMS), {"column-from-0", "trimmed-left"}),
        ("ccf", ccf(*BOX_FLOOR, *TRIMS), {"box-floor", "trimmed-left"}),
        ("ccf", ccf(*BOX_FLOOR, *ERASES), {"box-floor", "erases-board"}),
        ("ccf", ccf(FLOOR, "", *TRIMS), {"no-floor", "trimmed-left"}),
        ("ccf", ccf(*SPARE, *searching(15), *FROM_0), {"no-floor", "column-from-0"}),
        ("nthu", nthu("if top < 0", "if top <= 0", "over = True", "pass"), {"top-row", "drops-on"}),
        ("nthu", nthu("if top < 0", "if top <= 0", *UNREAD), {"top-row", "unread-rest"}),
    ],
)
def test_two_mistakes_are_both_named(format, source, both):
    report = checked(source, format)
    assert set(names(report)) == both and "Mend both" in said(report.notes)
    first, (case, *_) = report.mistake, report.test.cases
    assert first.outcomes(report.test.format, case) or first.name == "unread-rest"


def test_a_mistake_beside_a_rare_unknown_one_is_named_as_not_all():
    report = checked(ccf(*BOX_FLOOR, PRINT, "board[4][9] &= left != 6\n" + PRINT))
    assert names(report) == ["box-floor"] and "That is not all" in said(report.notes)
    assert "That is not all" not in said(checked(ccf(*BOX_FLOOR)).notes)


def test_a_name_is_withheld_if_its_advice_would_break_an_input():
    source = ccf(*FROM_0, CELLS, "\nleft -= cells == [(2, 2), (2, 3), (3, 2), (3, 3)]" + CELLS)
    assert names(checked(source)) == []


@pytest.mark.parametrize(
    ("format", "source", "other"),
    [
        ("ccf", nthu(), "nthu"),
        ("nthu", ccf(), "ccf"),
        ("ccf", solution("kickstart_grid.py"), "kickstart"),
        ("kickstart", solution("nthu_ds_grid.py"), "nthu-ds"),
        ("ccf", nthu("top + r >= len(grid)", "top + r >= len(grid) - 1"), "nthu"),
        ("ccf:height=12,width=8", ccf(), "ccf"),
        ("ccf", "", None),
        ("ccf", ccf(PRINT + "    print(*row)\n", ""), None),
        ("ccf", ccf(FALL, ""), None),
        ("nthu", "print('to do')", None),
    ],
)
def test_the_problem_is_questioned_only_for_a_program_that_answers_another(format, source, other):
    report = checked(source, format)
    assert [each.args["format"] for each in report.notes if each.key == "check.other-problem"] == [other] * bool(other)
    assert ("right problem" in said(report.findings + report.notes)) == bool(other)


class Timed(InProcess):
    """Counts the seconds that a real runner would spend. `HANG` stands for a loop that prints `rate` bytes a second."""

    def __init__(self, source, rate=0):
        super().__init__(source)
        self.seconds, self.rate = 0, rate

    def __call__(self, batch):
        runs, limit = [], (Limits().hurried() if batch.hurried else Limits()).seconds
        for text in batch.inputs:
            if "TimeoutError" in (run := self.run(text)).detail:
                self.seconds += limit
                return [*runs, Run(fault="time-limit", printed=int(self.rate * limit))]
            runs.append(run)
        return runs


@pytest.mark.parametrize(
    ("format", "source", "named"),
    [
        ("ccf", HANG, []),
        ("nthu", HANG, []),
        ("kickstart", HANG, []),
        ("ccf", ccf(FLOOR, f"        if top + r >= 15:\n            {HANG}\n"), ["no-floor"]),
        ("ccf", ccf(FALL, f"{FALL}if top + cells[-1][0] < 14: {HANG}\n"), []),
        ("ccf", ccf(FALL, f"if sum(map(sum, board)) > 30: {HANG}\n{FALL}"), []),
        ("nthu", nthu("over = True", HANG), []),
        (
            "nthu",
            nthu(
                *UNREAD,
                "int(next(words))",
                "number()",
                CELLS,
                f"\ndef number():\n    try: return int(next(words))\n    except Exception: {HANG}" + CELLS,
            ),
            ["unread-rest"],
        ),
        ("ccf", ccf(*BOX_FLOOR, FALL, f"if left == 6: {HANG}\n{FALL}"), []),
    ],
)
def test_an_endless_loop_costs_well_under_three_time_limits(format, source, named):
    runner = Timed(source)
    report = conduct(check(suite(format)), runner)
    assert 0 < runner.seconds <= 2.51 * Limits().seconds and names(report) == named
    assert Timed(source).run(report.test.text).output != report.test.expected


def test_an_input_is_not_called_the_smallest_when_time_ran_out():
    hanging = []

    def run(batch):  # once a crowded board has hung it, only taking one cell away keeps it so
        text = batch.inputs[0]
        cells = text.count("1")
        if text in hanging or (cells == hanging[-1].count("1") - 1 if hanging else cells > 40):
            hanging.append(text)
            return [Run(fault="time-limit")]
        return [Run(blockfall.solve(text))]

    report = conduct(check(suite()), run)
    assert (report.verdict, report.shrunk, report.test.text) == ("time-limit", False, hanging[-1])
    assert len(hanging) <= 12


@pytest.mark.parametrize(("rate", "verdict"), [(30_000, "output-limit"), (2000, "time-limit")])
def test_a_flood_is_a_flood_on_a_slow_machine(rate, verdict):
    runner = Timed(ccf(FALL, f"{FALL}if top + cells[-1][0] < 14: {HANG}\n"), rate)
    report = conduct(check(suite()), runner)
    assert (report.verdict, report.shrunk) == (verdict, True) and runner.seconds <= 2.51 * Limits().seconds
