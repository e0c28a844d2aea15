import pytest

import blockfall
from blockfall.check.report import compared
from blockfall.check.suite import TestCase, suite
from blockfall.problems.sequences import sequence
from tests.check.programs import said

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
        ("debug\n" + CCF.text[:300], ["missing", "cell", "extra"]),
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
        lambda number, rows: "".join(f"#{row}#\n" for row in ["#" * len(rows[0]), *rows, "#" * len(rows[0])]),
        lambda number, rows: "".join(f"* {' '.join(row)} *\n" for row in rows) + "* " * (len(rows[0]) + 2) + "\n",
        lambda number, rows: "".join(f"│ {row} │\n" for row in rows),
        lambda number, rows: "".join(f"<!{row}!>\n" for row in rows),
        lambda number, rows: "".join(" ".join(row) + "\n" for row in rows),
        lambda number, rows: "Wait..\n" + "\n".join(rows) + f"\n{number}\n",
    ],
)
def test_only_the_rows_of_a_field_are_compared(layout):
    output = "".join(layout(number, board.rows) for number, board in enumerate(NTHU.answers, 1))
    assert judged(NTHU, output)[0] == "accepted"
    assert judged(NTHU, output.replace("t", "."))[0] == "wrong-answer"


def test_fields_printed_too_often_or_cut_short():
    assert judged(NTHU, f"{NTHU.answers[0]}\n{NTHU.expected}") == ("wrong-answer", ["board-right", "extra-rows"])
    assert judged(NTHU, str(NTHU.answers[0])) == ("wrong-answer", ["rows"])
    assert compared(NTHU, str(NTHU.answers[0])).comparison.case == 2


def test_a_pasted_output_names_no_mistake_but_the_case_and_block():
    report = compared(NTHU, NTHU.expected.replace("..oo.\n..oo.\njjjj.", ".....\n.....\njjjj."))
    assert (report.mistake, report.comparison.case) == (None, 3)
    assert [each.say() for each in report.findings] == [
        "Block 3 is missing from your field.",
        "It should rest on the filled cell at row 3, column 2.",
    ]


def read(text, format):
    problem = blockfall.read(text, format)
    return TestCase(problem.format, problem.cases)


@pytest.mark.parametrize(
    ("output", "findings"),
    [
        ("0000\r\n1100\r\n1100", ["pasted-right"]),
        ("0 0 0 0\n1 1 0 0\n1 1 0 0\n", ["board-right", "packed"]),
        ("000011001100\n", ["board-right", "packed"]),
        ("done\n0000\n1100\n1100\n", ["board-right", "extra"]),
        ("0000\n0110\n0110\n", ["right"]),
        ("1100\n1100\n", ["words"]),
    ],
)
def test_digits_with_no_spaces(output, findings):
    assert judged(read("3 4\nO 1\nEnd\n", "nthu-ds"), output)[1] == findings


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("Case #1:\nxx.\nxx.\nCase #2:\nGame Over!", "right"),
        ("Case 1:\nxx.\nxx.\nCase 2:\nGame Over!", "has “Case 1:” where the answer has “Case #1:”"),
        ("Case #1:\nxx.\nxx.\nCase #2:\nGame over", "has “Game over” where the answer has “Game Over!”"),
        ("Case #1:\nxx.\nxx.\n", "ends where the answer goes on with “Case #2:”"),
        ("Case #1:\nGame Over!\nCase #2:\nGame Over!", "says that the game is over, but every block fits"),
        ("Case #1:\nxx.\nxx.\nCase #2:\nxx.\n", "Block 1 sticks out of the top, so the game is over"),
        ("Case #1:\n.xx\n.xx\nCase #2:\nGame Over!", "Block 1 is 1 column too far right"),
    ],
)
def test_numbered_cases_and_games_that_end(output, words):
    report = compared(read("2\n3 2 1\n5 0 0\n3 1 1\n5 0 0\n", "kickstart"), output)
    assert (report.verdict == "accepted") == (words == "right")
    assert words in said(report.findings)


def test_no_block_is_said_to_be_misplaced_once_rows_have_moved():
    test = TestCase(suite("nthu:clears=yes").format, [sequence(4, 4, "O0@0 I1@2 I1@3")])
    report = compared(test, "..ii\n..ii\nooii\nooii\n")
    assert report.findings[0].say() == "Row 3 of your board is full, but full rows should vanish."
    assert report.comparison.outline == ()


PROMPTS = [
    "请输入列号：",
    "结果:",
    "結果",
    "Enter 15 rows: ",
    "Column (1-7)? ",
    "请输入第1行：请输入第2行：",
    ">>> Введите: ",
    "\ufffd\ufffd",
]


@pytest.mark.parametrize("joint", ["", "\n"], ids=["joined", "apart"])
@pytest.mark.parametrize("prompt", PROMPTS)
@pytest.mark.parametrize("format", ["ccf", "nthu", "nthu-ds", "kickstart"])
def test_a_prompt_is_told_from_a_cell(format, prompt, joint):
    test = suite(format).by_hand()[0]
    report = compared(test, prompt + joint + test.expected)
    if format == "nthu" and joint:  # only the rows are compared
        assert report.verdict == "accepted" and "other lines were ignored" in said(report.notes)
    else:
        assert report.findings[0].key.endswith("-right") and prompt.strip() in report.findings[1].say()
        assert "our reading" not in said(report.notes)


@pytest.mark.parametrize(
    "layout",
    [
        lambda text: "结果：" + text,
        lambda text: "结果：" + text.replace("\n", " "),
        lambda text: text.strip() + "完成",
        lambda text: "".join(f"第{number}行：{row}\n" for number, row in enumerate(text.splitlines())),
    ],
)
def test_a_wrong_board_is_read_beside_a_prompt(layout):
    assert judged(CCF, layout(CCF.expected)) == ("wrong-answer", ["board-right", "extra"])
    assert judged(CCF, layout(CCF.text[:300])) == ("wrong-answer", ["missing", "cell", "extra"])


@pytest.mark.parametrize(
    ("output", "depends"),
    [
        ("2\n", True),
        ("....\n....\n....\n....\n" * 2, True),
        ("", False),
        ("....\n....\noo..\n", False),
        ("....\n....\noo..\noo..\n....\n", False),
        ("....\n....\n##..\n##..\n", False),
    ],
)
def test_only_another_layout_depends_on_our_reading_of_the_layout(output, depends):
    report = compared(TestCase(NTHU.format, [sequence(4, 4, "O0@0")]), output)
    assert report.verdict == "wrong-answer" and ("our reading" in said(report.notes)) == depends


@pytest.mark.parametrize(("output", "depends"), [("0011\n0011\n0011\n", False), ("0000\n1100\n1100\n", True)])
def test_only_leaving_out_the_last_block_depends_on_our_reading_of_it(output, depends):
    report = compared(read("3 4\nO 1\nO 1\nEnd\n", "nthu-ds"), output)
    assert report.verdict == "wrong-answer" and ("our reading" in said(report.notes)) == depends
