import pytest

from blockfall.check.report import compared
from blockfall.check.suite import suite

CCF, NTHU = suite("ccf")[1], suite("nthu").by_hand()[0]


def judged(test, output):
    report = compared(test, output)
    return report.verdict, [each.key.rpartition(".")[2] for each in report.findings]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff\n\n" + text.strip(),
        lambda text: text.replace("\n", " "),
    ],
)
@pytest.mark.parametrize("test", [CCF, NTHU], ids=["ccf", "nthu"])
def test_spacing_is_ignored(test, change):
    assert judged(test, change(test.expected))[0] == "accepted"


@pytest.mark.parametrize(
    ("output", "flaws"),
    [
        (CCF.expected.replace(" ", ""), ["no-spaces"]),
        (CCF.expected.replace("\n", ""), ["no-spaces"]),
        ("top = 11\n" + CCF.expected, ["extra"]),
        (CCF.expected + "11\n", ["extra"]),
        ("Enter the board: " + CCF.expected, ["extra"]),
        (CCF.expected + "1 1 1 1 1 1 1 1 1 1\n", ["extra"]),
        (CCF.text + CCF.expected, ["extra"]),
        (CCF.expected.replace("\n", "\n--\n"), ["extra"]),
        ("here\n" + CCF.expected.replace(" ", ""), ["extra", "no-spaces"]),
        ("".join(f"{[*map(int, row.split())]}\n" for row in CCF.expected.splitlines()), ["punctuation"]),
    ],
)
def test_a_right_board_badly_printed(output, flaws):
    assert judged(CCF, output) == ("wrong-answer", ["board-right", *flaws])


@pytest.mark.parametrize(
    ("output", "findings"),
    [
        (" \n", ["nothing"]),
        (CCF.expected[20:], ["words"]),
        ("\0\x1b[2J²", ["words"]),
        ("debug\n" + CCF.text[:300], ["missing", "extra"]),
        ("-1" + CCF.expected[1:], ["odd", "gained"]),
    ],
)
def test_wrong_outputs(output, findings):
    assert judged(CCF, output) == ("wrong-answer", findings)


@pytest.mark.parametrize(
    "layout",
    [
        lambda number, rows: f"Case #{number}:\n" + "\n".join(rows) + "\ngame over\n3 blocks dropped.\n",
        lambda number, rows: "".join(f"|{row}|\n" for row in rows) + "+" + "-" * len(rows[0]) + "+\n",
        lambda number, rows: "".join(" ".join(row) + "\n" for row in rows),
        lambda number, rows: "Wait..\n" + "\n".join(rows) + f"\n{number}\n",
    ],
)
def test_only_the_rows_of_a_field_are_compared(layout):
    output = "".join(layout(number, board.rows) for number, board in enumerate(NTHU.boards, 1))
    assert judged(NTHU, output)[0] == "accepted"
    assert judged(NTHU, output.replace("t", "."))[0] == "wrong-answer"


def test_fields_printed_too_often_or_cut_short():
    assert judged(NTHU, f"{NTHU.boards[0]}\n{NTHU.expected}") == ("wrong-answer", ["board-right", "extra-rows"])
    assert judged(NTHU, str(NTHU.boards[0])) == ("wrong-answer", ["rows"])
    assert compared(NTHU, str(NTHU.boards[0])).comparison.case == 2


def test_a_pasted_output_names_no_mistake_but_the_case_and_block():
    report = compared(NTHU, NTHU.expected.replace("..oo.\n..oo.\njjjj.", ".....\n.....\njjjj."))
    assert (report.mistake, report.comparison.case) == (None, 3)
    assert [each.say() for each in report.findings] == ["Block 3 is missing from your field."]
