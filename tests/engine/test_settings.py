"""Settings on a format, and CCF inputs of other sizes."""

import json

import pytest

import blockfall
from blockfall import Board, InputError
from blockfall.problems import format_named, random_input
from tests.engine.test_as_typed import ANY_FORMAT, NTHU
from tests.helpers import EXAMPLES, SAMPLE, cli, with_line

SIZES = [(4, 4), (4, 30), (9, 4), (6, 5), (12, 8), (8, 12), (7, 16), (7, 17), (10, 15), (30, 5), (5, 110)]
SMALL = "ccf:height=12,width=8"


def spec(height, width):
    return format_named(f"ccf:height={height},width={width}").spec


def ccf(height, width):
    """An input whose block falls down the right edge, so that a wide board's column has two digits or three."""
    board = Board.empty(height, width).painted([(height - 1, 0), (height - 1, width - 1)])
    rows = [*board.rows, ".###", "...#", "....", "...."]
    return "".join(" ".join(row).translate(str.maketrans(".#", "01")) + "\n" for row in rows) + f"{width - 3}\n"


def error(text, format=None):
    with pytest.raises(InputError) as caught:
        blockfall.solve(text, format)
    return caught.value


@pytest.mark.parametrize(
    "typed",
    [
        "ccf:height=12,width=8",
        "CCF: Width = 8, height = 12",
        "ccf：height＝12，width＝8",
        "ccf height=12 width=8;clears=no,",
    ],
)
def test_settings_as_typed(typed):
    assert blockfall.read(ccf(12, 8), typed).format.spec == SMALL


def test_clears_changes_the_answer():
    full = EXAMPLES["full-row"]
    assert (blockfall.solve(full).count("1"), blockfall.solve(full, "ccf:clears=yes").count("1")) == (24, 4)
    assert "iiii" not in blockfall.solve(NTHU, "nthu:clears=on")
    saved = EXAMPLES["saved-by-a-clear"]
    assert [blockfall.steps(saved, f"nthu-ds:clears_first={word}").result.ended for word in ("yes", "no")] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("format", "said"),
    [
        ("ccf:depth=3", "no setting “depth”; its settings are height=4..200, width=4..200, clears=yes|no"),
        ("nthu:height=12", "nthu has no setting “height”; its settings are clears=yes|no, clears-first=yes|no"),
        *(
            (f"ccf:{word}", f"“{word}” is not a valid setting")
            for word in ("width=3", "height=201", "height=", "clears")
        ),
        ("ccf:height=1.5", "height=4..200"),
        ("ccf:clears=maybe", "clears=yes|no"),
        ("ccf:width=8,width=9", "“width” is given two different values"),
        ("game:clears=no", "game has no settings"),
        (":clears=yes", "there is no format"),
    ],
)
def test_a_bad_setting_lists_the_good_ones(format, said):
    assert said in str(error(SAMPLE, format))
    with pytest.raises(InputError):
        blockfall.show(SAMPLE, format)


def test_solve_takes_settings_and_offers_them():
    done = cli("solve", "--json", "--format", "ccf:width=8,height=12", stdin=ccf(12, 8))
    assert (json.loads(done.stdout)["format"], done.stderr) == (SMALL, "")
    for arguments, said in [((), f"use the format {SMALL}\n"), (("--format", "ccf:rows=12"), "height=4..200")]:
        done = cli("solve", *arguments, stdin=ccf(12, 8))
        assert (done.returncode, done.stdout, said in done.stderr) == (2, "", True)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_any_size_as_typed(size):
    text, format = ccf(*size), spec(*size)
    *board, a, b, c, d, column = text.splitlines()
    board, packed = "\n".join(board), text.replace(" ", "")
    output = blockfall.solve(text, format)
    layouts = {name: lay(text) for name, lay in ANY_FORMAT.items() if "output" not in name} | {
        "output after": text + output,
        "one line, output after": " ".join((text + output).split()),
        "packed": packed,
        "packed, output after": packed + output.replace(" ", ""),
        "packed, column on the pattern's line": " ".join(packed.rstrip().rsplit("\n", 1)),
        "column on the pattern's line": f"{board}\n{a}\n{b}\n{c}\n{d} {column}\n{output}",
        "pattern on one line": f"{board}\n{a} {b} {c} {d}\n{column}",
        "pattern and column on one line": f"{board}\n{a} {b} {c} {d} {column}",
        "size above": f"{size[0]} {size[1]}\n{text}",
        "labelled": f"{board}\n{a}\n{b}\n{c}\n{d}\nColumn, from 1 to {size[1] - 3}:\n{column}",
    }
    assert output.count("1") == 6
    for name, typed in layouts.items():
        try:
            assert blockfall.solve(typed, format) == output, name
        except InputError as fault:
            pytest.fail(f"{name}: {fault}")


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_lost_or_doubled_line_is_never_read_at_any_size(size):
    text, format = ccf(*size), spec(*size)
    for after in ("", blockfall.solve(text, format)):
        for number, line in enumerate(text.splitlines(), 1):
            for slip in (None, f"{line}\n{line}"):
                assert error(with_line(text, number, slip) + after, format).line >= min(number, size[0]) - 1


@pytest.mark.parametrize("size", [*SIZES, (200, 200)], ids=str)
def test_another_size_is_an_error_that_offers_its_setting(size):
    text = ccf(*size)
    for format, rest in [(None, ""), ("ccf:height=15,width=6,clears=yes", ",clears=yes")]:
        key, args = error(f"Input:\n{text}", format).remark.message
        assert (key, args.get("format")) == ("input.other-size", spec(*size) + rest)


def test_a_board_on_its_side_is_not_read_for_its_count_of_cells():
    assert error(ccf(8, 12), SMALL).remark.message.args["format"] == "ccf:height=8,width=12"
    assert error(SAMPLE, SMALL).remark.message.args["format"] == "ccf"


def test_the_offer_keeps_the_diagnosis():
    lost = error(with_line(SAMPLE, 7, None))
    assert str(lost) == (
        "line 15 looks like a pattern row, but the board above it has 14 rows; it needs 15. "
        "If the board is meant to have 14 rows and 10 columns, use the format ccf:height=14"
    )
    assert "只有 14 行" in lost.remark.say("zh-CN")


@pytest.mark.parametrize(
    "text",
    [
        with_line(ccf(12, 8), 17, "9"),
        with_line(ccf(12, 8), 5, "0 0 0"),
        with_line(SAMPLE, 1, "0 0 0"),
        with_line(SAMPLE, 7, "0 0 0 0 0 0 0 0 0 zero"),
        ccf(201, 5),
    ],
    ids=range(5),
)
def test_no_size_is_offered_that_would_fail_or_hide_a_slip(text):
    assert error(text).remark.message.key != "input.other-size"


def test_messages_give_the_size_in_force():
    text = ccf(12, 8)
    assert "a board row needs 8" in str(error(with_line(text, 3, "0 0 0 0 0 0 0"), SMALL))
    assert "from 1 to 5" in str(error(with_line(text, 17, None), SMALL))
    assert "after 2 board rows; it needs 12" in str(error(text[:32], SMALL))
    assert "need 113" in str(error(" ".join(text.split()[1:]), SMALL))


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_random_input_of_any_size_keeps_the_promises(size):
    for seed in range(5):
        assert blockfall.read(random_input(spec(*size), seed), spec(*size)).warnings == ()
