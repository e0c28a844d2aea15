import pytest

import blockfall
from blockfall import Board
from blockfall.check.checker import check, conduct
from blockfall.check.run import Run
from blockfall.check.second_pass import find_warning
from blockfall.check.suite import TestCase, suite
from blockfall.messages import message
from blockfall.problems.problem import Case
from tests.check.programs import FALL, PAINT, PRINT, RIGHT, WRONG, InProcess, ccf, checked, nthu, said, solution
from tests.helpers import ROOT, SAMPLE, SAMPLE_OUTPUT


@pytest.mark.parametrize("name", RIGHT)
def test_right_programs_are_accepted(name):
    format = RIGHT[name]
    report = checked(solution(name), format)
    assert (report.verdict, report.tried) == ("accepted", len(suite(format)))
    assert str(report.tried) in said(report.findings)
    assert "not the judge’s verdict" in said(report.notes)


def one_less(format, cases):
    """Each input with one case, block or cell taken away."""
    for at, (board, moves) in enumerate(cases):
        smaller = [[]] if len(cases) > 1 else []
        smaller += [[Case(board.painted([cell], "."), moves)] for cell in board.cells]
        if not format.one_block:
            smaller += [[Case(board, moves[:k] + moves[k + 1 :])] for k in range(len(moves))]
        yield from ((*cases[:at], *less, *cases[at + 1 :]) for less in smaller)


@pytest.mark.parametrize(("format", "name", "source"), WRONG, ids=[f"{each[0]}-{each[1]}" for each in WRONG])
def test_a_known_mistake_is_found_early_shrunk_and_named(format, name, source):
    runner = InProcess(source)
    report = conduct(check(suite(format)), runner)
    assert [each.name for each in report.mistakes] == [name]
    assert report.tried <= 50 and runner.count < 400
    assert not blockfall.read(report.test.text, format).warnings
    assert report.test.expected == blockfall.solve(report.test.text, format)
    for cases in one_less(report.test.format, report.test.cases):
        test = TestCase(report.test.format, cases)
        run = runner.run(test.text)
        assert run.output.split() == test.expected.split() or bool(run.fault) != bool(report.run.fault)


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        (ccf(FALL, FALL + "top += fits(top) and top + cells[-1][0] < 14\n"), "Your block rests 1 row too low."),
        (ccf(FALL, FALL + "top -= top > 0\n"), "Your block rests 1 row too high."),
        (ccf("top + r >= 15", "top + r >= 14"), "Your block rests 1 row too high."),
        (solution("ccf_bits.py", "<< 150", "<< 160"), "Your block rests 1 row too low."),
        (ccf("top + r >= 15", "top + (3 if left == 2 else r) >= 15"), "too high."),
        (ccf("if board[top", "if (top + r, left + c) != (14, 3) and board[top"), "Your block rests 1 row too low."),
        (ccf("int(input()) - 1", "max(int(input()) - 2, 0)"), "Your block is 1 column too far left."),
        (ccf(PAINT, ""), "The block is missing from your board."),
        (ccf(PRINT, "board[6][9] = 0\n" + PRINT), "1 cell that should be filled is empty, at row 7, column 10."),
        (ccf("c] = 1", "c] = 7"), "holds something other than 0 or 1"),
        (ccf("def fits(top):", "def fits(top):\n    board[top + 2]"), "crashed"),
        ("", "printed nothing"),
        ("raise ValueError", "crashed"),
    ],
)
def test_an_unknown_mistake_is_described_and_not_named(source, seen):
    report = checked(source)
    assert report.mistake is None
    assert seen in said(report.findings)


@pytest.mark.parametrize(
    "edits",
    [
        ("grid[top + r][c] = letter", "grid[top + r][c] = letter if len(cells) > 4 else '.'"),
        ("top + r >= len(grid)", "top + r >= len(grid) - 1"),
        ("top = -rows", "top = 1 / 0"),
        ("if top < 0", "if top < 2"),
        ("if top < 0", "if top < (height == 7)"),
    ],
)
def test_nor_is_one_in_a_game(edits):
    report = checked(nthu(*edits), "nthu")
    assert report.verdict != "accepted" and report.mistake is None


def test_the_pages_example_passes_the_sample_as_it_says():
    source = (ROOT / "web" / "page" / "check" / "example.py").read_text(encoding="utf-8")
    assert InProcess(source).run(SAMPLE).output == SAMPLE_OUTPUT


def test_the_comparison_marks_the_cells_and_where_their_block_is():
    comparison = checked(ccf("top + r >= 15", "top + 3 >= 15")).comparison
    assert comparison.theirs == Board.empty(15, 10).painted(comparison.outline)
    assert set(comparison.differing) == set(comparison.right.cells) ^ set(comparison.theirs.cells)


def test_stopping_at_the_first_finished_game_is_not_taken_for_unread_input():
    report = checked(nthu("    print()\n", "    print()\n    if over:\n        break\n"), "nthu")
    assert (report.verdict, report.mistake) == ("wrong-answer", None)


@pytest.mark.parametrize(
    ("name", "reading"),
    [("starts-inside", "from above"), ("unread-rest", "after the end")]
    + [
        (name, None)
        for name in ("erases-board", "drops-on", "stale-end", "top-row", "through-overhang", "draws-overflow")
    ],
)
def test_it_says_where_a_failure_depends_on_our_reading(name, reading):
    source = next(source for format, each, source in WRONG if (format, each) == ("nthu", name))
    notes = said(checked(source, "nthu").notes)
    assert reading in notes if reading else "our reading" not in notes


def test_too_small_an_array_of_cases_shrinks_to_its_size():
    report = checked(nthu("range(int(next(words)))", "range(min(int(next(words)), 100))"), "nthu")
    assert report.test.text == "101\n" + "4 4\n0 0 0\n" * 101
    assert "The number of cases matters: this input has 101" in said(report.findings)
    assert report.comparison is None and "our reading" not in said(report.notes)


def test_a_crash_that_needs_many_cases_gives_their_number_and_no_board():
    report = checked(
        nthu("for _ in range(int(next(words))):", "for _ in range(int(next(words))):\n    [0][_ // 30]"), "nthu"
    )
    assert (report.verdict, report.comparison) == ("runtime-error", None)
    assert "this input has 31, and the failure goes when any one is taken away" in said(report.findings)


def test_a_runner_may_answer_for_one_input_at_a_time():
    source = ccf("top + r >= 15", "top + 3 >= 15")
    runner = InProcess(source)
    slowly, at_once = conduct(check(suite()), lambda batch: [runner.run(batch.inputs[0])]), checked(source)
    assert (slowly.test.text, slowly.mistake, slowly.tried) == (at_once.test.text, at_once.mistake, at_once.tried)


def test_a_program_that_is_only_slow_keeps_the_input_that_overran_the_whole_limit():
    def run(batch):
        crowded = [text.count("1") > 30 or (batch.hurried and text.count("1") > 8) for text in batch.inputs]
        answers = map(blockfall.solve, batch.inputs)
        return [Run(fault="time-limit") if slow else Run(each) for slow, each in zip(crowded, answers, strict=True)]

    report = conduct(check(suite()), run)
    assert report.verdict == "time-limit" and report.test.text.count("1") > 30
    assert not report.shrunk


def test_the_second_pass_shrinks_a_warning():
    warning = message("check.one-input")

    def run(batch):
        corner = [blockfall.read(text).cases[0].board.filled(14, 9) for text in batch.inputs]
        return [Run(warning=warning, line=7) if each else Run() for each in corner]

    report = conduct(find_warning(suite()), run)
    assert report.findings == (message("cpp.outside.line", line=7), warning)
    assert (report.run.line, report.test.cases[0].board.cells) == (7, ((14, 9),))
    assert conduct(find_warning(suite()), lambda batch: [Run() for _ in batch.inputs]) is None
