import io
import random
import zipfile
from itertools import product

import pytest

import blockfall
from blockfall import InputError
from blockfall.problems import FORMATS, nthu
from blockfall.problems.ccf.examples import ccf_input
from blockfall.text import limits
from blockfall.text.encoding import decode
from tests.engine.test_as_typed import ANY_FORMAT, KICKSTART, NTHU, each_line, numbers
from tests.engine.test_game import RECORD
from tests.helpers import SAMPLE, SAMPLE_OUTPUT, cli, with_line

NINE = "0 0 0 0 0 0 0 0 0"
ERRORS = [
    ("", 1, "the input is empty"),
    ("hello there", 1, "nothing looks like"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 1, "not a text file"),
    (with_line(SAMPLE, 7, NINE), 7, "line 7 has 9 cells; a board row needs 10"),
    (with_line(SAMPLE, 1, NINE), 1, "line 1 has 9 cells"),
    (with_line(SAMPLE, 1, "0 0 0"), 1, "line 1 has 3 cells"),
    (with_line(SAMPLE, 15, NINE + " 0 0"), 15, "line 15 has 11 cells"),
    (with_line(with_line(SAMPLE, 7, NINE), 8, NINE + " 0 0"), 7, "line 7 has 9 cells"),
    ("Input\n\n" + with_line(SAMPLE, 7, NINE), 9, "line 9 has 9 cells"),
    (each_line("{n} {line}")(with_line(SAMPLE, 7, NINE)), 7, "line 7 has 9 cells"),
    (with_line(SAMPLE, 7, NINE).replace(" ", ""), 7, "line 7 has 9 cells"),
    (with_line(SAMPLE, 7, NINE + " 2"), 7, "line 7 has “2”; a cell is 0 or 1"),
    (with_line(SAMPLE, 7, NINE + " O"), 7, "line 7 has “O”"),
    (with_line(SAMPLE, 7, NINE + " -1"), 7, "line 7 has “-1”"),
    (with_line(SAMPLE, 7, NINE + " 10"), 7, "line 7 has “10”"),
    (with_line(SAMPLE, 7, NINE + " 0.5"), 7, "line 7 has “0.5”"),
    (with_line(SAMPLE, 7, NINE + " ?"), 7, "line 7 has “?”"),
    (with_line(SAMPLE.replace(" ", ""), 7, "0000O00000"), 7, "line 7 has “O”"),
    (with_line(SAMPLE, 7, None), 15, "the board above it has 14 rows"),
    (NINE + " 0\n" + SAMPLE, 16, "line 16 is board row 16; after 15 rows comes the pattern"),
    (with_line(SAMPLE, 17, "0 1 1"), 17, "line 17 has 3 cells; a pattern row needs 4"),
    (with_line(SAMPLE, 19, "0 0 0 0 1"), 19, "line 19 has 5 cells"),
    (with_line(SAMPLE, 17, None), 19, "the pattern above it has 3 rows"),
    (with_line(SAMPLE, 20, "0 0 0 0\n3"), 20, "line 20 has 4 numbers"),
    (with_line(SAMPLE, 20, None), 19, "the column is missing after line 19"),
    (with_line(SAMPLE, 20, None) + "Output\n" + SAMPLE_OUTPUT, 19, "the column is missing"),
    (with_line(SAMPLE, 20, "3 why is this wrong?"), 20, "line 20 has words where the column should be"),
    (with_line(SAMPLE, 20, "\n第3列"), 21, "line 21 has words where the column should be"),
    (with_line(SAMPLE, 20, "第3列\n点赞\n2"), 20, "line 20 has words where the column should be"),
    (with_line(SAMPLE, 20, "第3列\n2"), 20, "line 20 has words where the column should be"),
    (" ".join(SAMPLE.split()[:-1]) + " 列号：3 点赞：2", 1, "line 1 has words where the column should be"),
    (each_line("// {line}")(with_line(SAMPLE, 20, "Likes\n2")), 20, "line 20 has words where the column should be"),
    (with_line(SAMPLE, 20, "Likes: 2"), 20, "line 20 has words where the column should be"),
    (with_line(SAMPLE, 20, "column:\nthree"), 21, "line 21 has words where the column should be"),
    (with_line(SAMPLE, 20, "column:"), 20, "the column is missing after line 20"),
    (with_line(SAMPLE, 20, "3?"), 20, "line 20 has “3?” where a whole number"),
    (with_line(SAMPLE, 20, None) + numbers(SAMPLE), 19, "the column is missing after line 19"),
    (with_line(SAMPLE, 20, None) + numbers(SAMPLE) + "2\n", 19, "the column is missing after line 19"),
    (numbers(SAMPLE) + with_line(SAMPLE, 20, "输出") + numbers(SAMPLE_OUTPUT) + SAMPLE_OUTPUT, 39, "column is missing"),
    (" ".join(SAMPLE.split()[:-1]) + "\n点赞\n2", 2, "line 2 has words where the column should be"),
    (with_line(SAMPLE, 19, "0 0 0 0 1").replace("\n3", "\ncolumn: 3"), 19, "line 19 has 5 cells"),
    (with_line(SAMPLE, 13, "0 0 0 0 0 0 2 0 0 0") + numbers(SAMPLE), 13, "line 13 has “2”"),
    (with_line(SAMPLE, 20, "9") + numbers(SAMPLE), 20, "at column 9"),
    (with_line(with_line(SAMPLE, 17, "0 0 0 0"), 18, "0 0 0 0") + numbers(SAMPLE), 16, "has no filled cell"),
    (with_line(with_line(SAMPLE, 7, NINE + " 2"), 17, "0 1"), 7, "line 7 has “2”"),
    (with_line(SAMPLE, 17, "0 1 one 1"), 17, "line 17 has “0 1 one 1” where data should be"),
    ("Input\n" + with_line(SAMPLE, 7, None).replace("\n0 0 0 0\n0 1", "\nPattern\n0 0 0 0\n0 1"), 17, "has 14 rows"),
    (with_line(NTHU, 1, "two"), 1, "line 1 has “two” where the number of cases should be"),
    (with_line(NTHU, 9, None), 9, "case 2: line 9 has 3 numbers; a case starts with 2"),
    (with_line(NTHU, 7, ".t?"), 7, "case 1: line 7 has “.t?” where data should be"),
    (with_line(NTHU, 15, "3 2 9").replace("\n4 6", "\nCase 2\n4 6"), 16, "at column 9"),
    (with_line(KICKSTART, 9, "7 0 five"), 9, "line 9 has “7 0 five” where data should be"),
    ("\n".join(KICKSTART.split()[:-1]) + "\n点赞\n2", 31, "line 31 has “点赞” where data should be"),
    (" ".join(KICKSTART.split()[:-1]) + "\nLikes: 2", 1, "has 2 numbers; a block needs 3"),
    (with_line(SAMPLE, 20, "3 4"), 20, "line 20 has 2 numbers"),
    (with_line(SAMPLE, 20, "3\n4"), 21, "another number after the column"),
    (with_line(SAMPLE, 20, "3.5"), 20, "line 20 has “3.5” where a whole number"),
    (with_line(SAMPLE, 20, "column: 3\n4"), 20, "may be data or a remark"),
    (with_line(SAMPLE, 20, "8"), 20, "reaches column 11"),
    (with_line(SAMPLE, 20, "-3"), 20, "reaches column -2"),
    (with_line(SAMPLE, 20, "12"), 20, "at column 12"),
    (with_line(SAMPLE, 20, "9" * 5000), 20, "far too large"),
    (with_line(with_line(SAMPLE, 17, "0 0 0 0"), 18, "0 0 0 0"), 16, "has no filled cell"),
    (with_line(SAMPLE, 2, "0 0 0 1 0 0 0 0 0 0"), 2, "fills row 2, column 4, where the block starts"),
    (SAMPLE + "Example 2\n" + SAMPLE, 22, "a second input starts on line 22"),
    (SAMPLE_OUTPUT, 15, "ends on line 15 after 0 pattern rows"),
    (SAMPLE[:60], 3, "after 3 board rows"),
    (" ".join(SAMPLE.split()[1:]), 1, "with 166 numbers"),
    (" ".join(["0", *SAMPLE.split()]), 1, "with 168 numbers"),
    (" ".join((SAMPLE + SAMPLE_OUTPUT).split()[1:]), 1, "with 316 numbers"),
    (with_line(NTHU, 1, "3"), 19, "announces 3 cases, but ends on line 19 after 2"),
    (with_line(NTHU, 1, "1"), 9, "announces 1 case, but there is more on line 9"),
    (with_line(NTHU, 1, None), 1, "the number of cases must come first"),
    (with_line(KICKSTART, 1, None), 1, "the number of cases must come first"),
    (with_line(NTHU, 8, None), 8, "case 1: line 8 looks like the size of a new case"),
    (with_line(NTHU, 19, None), 18, "case 2: “0 0 0” is missing after line 18"),
    (with_line(NTHU, 19, "0 0"), 19, "case 2: line 19 has 2 numbers"),
    (with_line(NTHU, 6, "tt"), 6, "case 1: line 6 has 2 cells; this block's rows need 3"),
    (with_line(NTHU, 7, None), 5, "case 1: line 5 announces a block of 2 rows, but 1 row follows"),
    (with_line(NTHU, 4, None), 3, "case 1: line 3 announces a block of 1 row, but 0 rows follow"),
    (with_line(NTHU, 7, ".t.\n.t."), 5, "but 3 rows follow"),
    (with_line(NTHU, 7, ".s."), 5, "is drawn with “st”"),
    (with_line(NTHU, 4, "...."), 3, "has no filled cell"),
    (with_line(NTHU, 5, "2 3"), 5, "case 1: line 5 has 2 numbers"),
    (with_line(NTHU, 5, "2 3 1 1"), 5, "case 1: line 5 has 4 numbers"),
    (with_line(NTHU, 5, "2 3 2"), 5, "case 1: line 5 puts the block at column 2, so it reaches column 4"),
    (with_line(NTHU, 15, "3 2 -1"), 15, "case 2: line 15 puts the block at column -1"),
    (with_line(NTHU, 9, "4 999999999"), 9, "case 2: line 9 asks for a field 4 high and 999999999 wide"),
    (with_line(NTHU, 1, "99999999999"), 1, "there must be from 1 to"),
    (with_line(NTHU, 3, "// 1 4 0\n// iiii\n1 4 0"), 3, "may be data or a remark"),
    ("9999\n" + "200 200\n0 0 0\n" * 9999, 5002, "cells in all"),
    (with_line(KICKSTART, 4, "8 1 3"), 4, "case 1: line 4 asks for a block of type 8"),
    (with_line(KICKSTART, 4, "2 1"), 4, "case 1: line 4 has 2 numbers"),
    (with_line(KICKSTART, 4, "2 1 6"), 4, "reaches column 8"),
    (with_line(KICKSTART, 10, "5 4 2"), 11, "case 2: the case announces 2 blocks, but ends on line 11 after 1"),
    (with_line(KICKSTART, 10, "5 4 99999999999999"), 11, "announces 99999999999999 blocks"),
    (with_line(KICKSTART, 1, "3"), 11, "announces 3 cases"),
    (with_line(KICKSTART, 1, "1"), 10, "there is more on line 10"),
]


@pytest.mark.parametrize(("text", "line", "said"), ERRORS, ids=[f"{n}-{said}" for n, (*_, said) in enumerate(ERRORS)])
def test_an_error_names_the_line_and_the_cause(text, line, said):
    with pytest.raises(InputError) as caught:
        blockfall.solve(text)
    assert said in str(caught.value)
    assert caught.value.line == line


@pytest.mark.parametrize("clean", [SAMPLE, NTHU, KICKSTART], ids=["ccf", "nthu", "kickstart"])
def test_one_slip_is_never_read_and_is_blamed_on_its_own_line(clean):
    for number, line in enumerate(clean.splitlines(), 1):
        words = line.split()
        for lost_or_doubled in (None, f"{line}\n{line}"):
            with pytest.raises(InputError):
                blockfall.read(with_line(clean, number, lost_or_doubled))
        for index, slip in product(range(len(words) if len(words) > 1 else 0), ([], ["o"])):
            with pytest.raises(InputError) as caught:
                blockfall.read(with_line(clean, number, " ".join(words[:index] + slip + words[index + 1 :])))
            assert caught.value.line == number, (words, index, slip, str(caught.value))


def test_an_error_gives_the_column():
    with pytest.raises(InputError) as caught:
        blockfall.solve(each_line("// {line}")(with_line(SAMPLE, 7, "0 0 7 0 0 0 0 0 0 0")))
    assert (caught.value.line, caught.value.column) == (7, 8)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (ccf_input("", "..#./.###/..#./....", 2), "the pattern on line 16 has 5 cells"),
        (ccf_input("", "##../..../..##/....", 2), "not joined by their edges"),
        (ccf_input("", "##../##../..../....", 9), "line 20 gives column 9"),
        (with_line(SAMPLE, 2, "1 " + NINE), "line 2 has a filled cell"),
        (with_line(NTHU, 9, "21 6"), "case 2: line 9 asks for a field 21 high"),
        (with_line(NTHU, 7, "ttt"), "case 1: the block on line 5 is not one of the seven"),
        ("5001\n" + "4 4\n0 0 0\n" * 5001, "at most 5000"),
        (with_line(KICKSTART, 4, "2 5 3"), "line 4 gives 5 turns"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_promise_runs_with_a_warning(text, said):
    (warning,) = blockfall.read(text).warnings
    assert said in warning.say()
    assert blockfall.solve(text)


def zipped(name):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr(zipfile.ZipInfo(name), SAMPLE)
    return archive.getvalue()


NOT_TEXT = {
    "png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"\0\1" * 500,
    "zip": zipped("sample.in"),
    "docx": zipped("word/document.xml"),
    "pdf": b"%PDF-1.4\nstream\n" + SAMPLE.encode() + b"endstream\n%%EOF\n",
    "program": b"\x7fELF\2\1\1" + bytes(9) + b"\3\0>\0" * 300,
    "noise": random.Random(1).randbytes(3000).replace(b"\0", b""),
}


@pytest.mark.parametrize("kind", NOT_TEXT)
def test_a_file_that_is_not_text_is_not_decoded(kind):
    with pytest.raises(InputError, match="not a text file"):
        decode(NOT_TEXT[kind])


def test_a_programs_output_may_hold_any_character(tmp_path):
    (tmp_path / "in").write_text(SAMPLE)
    (tmp_path / "out").write_text(SAMPLE_OUTPUT.replace("0", "\0"))
    assert cli("check", "--compare", tmp_path / "in", tmp_path / "out").returncode == 1


def test_padding_and_a_terminals_colours_are_text():
    assert decode(SAMPLE.encode() + bytes(100)) == SAMPLE
    assert decode(b"\x1b[1mok\x1b[0m\n" * 50) == "\x1b[1mok\x1b[0m\n" * 50


def test_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="larger than 64 MB"):
        blockfall.solve(b"0" * (limits.TEXT + 1))


def test_where_two_formats_fit_it_asks_for_one(monkeypatch):
    monkeypatch.setitem(FORMATS, "twin", type("Twin", (nthu.Nthu,), {"name": "twin"})())
    with pytest.raises(InputError, match="as nthu and as twin; choose the format"):
        blockfall.solve(NTHU)
    assert blockfall.solve(NTHU, "nthu")


def test_a_named_format_gives_its_own_error():
    with pytest.raises(InputError, match="no format “tetris”"):
        blockfall.solve(SAMPLE, "tetris")
    with pytest.raises(InputError, match="line 1 announces 0 cases"):
        blockfall.solve(SAMPLE, "nthu")


SCRAPS = [*"0127-.ai#,:[ \n\r\0０²٣…\u200b\ud800\fſ", "//", "0 0 0\n", "9" * 30]


def test_nothing_but_input_error_escapes():
    chance, read = random.Random(3), 0
    for _ in range(4000):
        text = chance.choice([SAMPLE, NTHU, KICKSTART, RECORD])
        if chance.random() < 0.3 and isinstance(typed := chance.choice(list(ANY_FORMAT.values()))(text), str):
            text = typed
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text) + 1)
            cut = chance.choice([0, 0, 1, 1, 2, 20, 1000])
            text = text[:at] + chance.choice(["", *SCRAPS]) + text[at + cut :]
        data = text if chance.random() < 0.9 else text.encode("utf-8", "replace") + chance.randbytes(3)
        try:
            problem = blockfall.read(data, chance.choice([None, None, None, *FORMATS]))
        except InputError as error:
            assert str(error) and error.line >= 1 and error.column >= 1
        else:
            read += 1
            assert "".join(problem.outputs())
            assert all(warning.say() for warning in problem.warnings)
    assert read > 100


@pytest.mark.parametrize("unit", ["0", "0 ", " ", "\n", "(", "<a", "1 1 1 ", ".", "a", "0,", ":", "- ", "1\n", "/"])
def test_a_long_run_of_one_thing_is_refused(unit):
    """A pattern that backtracks would take hours on these."""
    for start in ("", "1\n4 4\n", "x: "):
        with pytest.raises(InputError):
            blockfall.solve(start + unit * 100_000 + "!?")
