"""A long text is sifted a chunk at a time, and gives what a short one would."""

import pytest

import blockfall
from blockfall import InputError
from blockfall.text import limits, typed
from tests.benchmarks.inputs import repeated
from tests.engine.test_as_typed import ANY_FORMAT, KICKSTART, NTHU, each_line, numbers
from tests.helpers import SAMPLE, SAMPLE_OUTPUT, with_line

LONG = {"nthu": repeated(NTHU, 1500), "kickstart": repeated(KICKSTART, 1700)}
LAYOUTS = [
    *("gutter", "dotted gutter", "gutter from 37", "gutter over a comment", "gutter above", "gutter beneath"),
    *("a listing on a page", "marked //", "remarks", "prose", "prose after", "label on the first line", "gbk"),
]


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("format", LONG)
def test_a_layout_holds_across_chunks(format, name):
    clean = LONG[format]
    assert len(clean) > 3 * typed.CHUNK
    assert blockfall.read(ANY_FORMAT[name](clean)).cases == blockfall.read(clean).cases


@pytest.mark.parametrize("name", ["gutter", "gutter above", "gutter beneath"])
def test_a_chunk_may_end_anywhere(monkeypatch, name):
    clean = repeated(NTHU, 25)
    text, cases = ANY_FORMAT[name](clean), blockfall.read(clean).cases
    for size in range(700, 1000, 7):
        monkeypatch.setattr(typed, "CHUNK", size)
        assert blockfall.read(text).cases == cases, size


@pytest.mark.parametrize(("slip", "said"), [("2 3 9", "at column 9"), ("2 3 one", "“2 3 one” where data")])
def test_an_error_far_into_numbered_lines_has_its_line_and_column(slip, said):
    line = 5 + 18 * 1200
    with pytest.raises(InputError, match=said) as caught:
        blockfall.read(each_line("{n:>6} | {line}")(with_line(LONG["nthu"], line, slip)))
    assert (caught.value.line, caught.value.column) == (line, 10)


@pytest.mark.parametrize("label", ["第1001组", "Case 1001", "Size 5 4"])
def test_a_label_for_each_case_is_no_slip(label):
    text = LONG["nthu"].replace("\n5 4\n", f"\n{label}\n5 4\n")
    assert blockfall.read(text).cases == blockfall.read(LONG["nthu"]).cases
    line = 6 + 19 * 1200
    with pytest.raises(InputError, match=f"line {line} puts the block at column 9"):
        blockfall.read(with_line(text, line, "2 3 9"))


def test_a_label_that_resembles_a_block_does_not_end_a_long_input_early():
    text = LONG["kickstart"].replace("\n5 4 1\n", "\nSize 5 4\n5 4 1\n")
    assert blockfall.read(text).cases == blockfall.read(LONG["kickstart"]).cases


def test_an_input_may_come_after_much_else():
    essay = "14322\n" + "Words, words, words.\n" * 5000
    assert blockfall.solve(essay + SAMPLE) == SAMPLE_OUTPUT
    assert blockfall.solve(numbers(essay * 4) + NTHU) == blockfall.solve(NTHU)
    assert blockfall.solve("// 9 9 9 9\n" * 9000 + NTHU) == blockfall.solve(NTHU)


@pytest.mark.parametrize("label", ["", "Input\n"])
def test_too_many_cases_are_refused_from_the_first_chunk(monkeypatch, label):
    sifted, normalised = [], typed.normalised
    monkeypatch.setattr(typed, "normalised", lambda chunk: sifted.append(len(chunk)) or normalised(chunk))
    with pytest.raises(InputError, match="announces 200001 cases"):
        blockfall.read(f"{label}{limits.CASES + 1}\n" + "4 4\n0 0 0\n" * (limits.CASES + 1))
    assert 0 < sum(sifted) < 3 * typed.CHUNK
