"""Each sentence about the failing inputs is checked against the runs, by rules that are written out again here."""

import pytest

from blockfall.check.program import attempt
from blockfall.check.run import Run
from blockfall.check.suite import suite
from blockfall.messages import catalogue
from blockfall.replay.hints.traits import shared, traits_of

INPUTS = [suite()[index] for index in range(200)]


def facts(text):
    """All that is true of a `ccf` input, from its text alone. Rows and columns count from 1."""
    *rows, (left,) = [[int(word) for word in line.split()] for line in text.splitlines()]
    board = {(r, c) for r, row in enumerate(rows[:15], 1) for c, cell in enumerate(row, 1) if cell}
    pattern = {(r, c) for r, row in enumerate(rows[15:]) for c, cell in enumerate(row) if cell}

    def at(fall):
        return {(r + 1 + fall, c + left) for r, c in pattern}

    def meets(fall):
        return {(r, c) for r, c in at(fall) if r > 15 or (r, c) in board}

    fall = next(rows for rows in range(15) if meets(rows + 1))
    block, hits, lowest = at(fall), meets(fall + 1), max(at(fall))[0]
    used_rows, used_columns = {r for r, _ in pattern}, {c for _, c in pattern}
    plain = {
        "floor": lowest == 15,
        "floor-alone": not hits & board,
        "on-a-cell": lowest < 15,
        "just-off-floor": lowest == 14,
        "near-floor": lowest >= 14,
        "at-once": fall == 0,
        "room-beneath": any(not meets(more) for more in range(fall + 1, 15)),
        "caught-higher": max(hits)[0] <= lowest,
        "full-row": any(all((r, c) in board | block for c in range(1, 11)) for r in range(1, 16)),
        "box-past-floor": fall + 4 > 15,
        "blank-bottom": 3 not in used_rows,
        "blank-top": 0 not in used_rows,
        "blank-left": 0 not in used_columns,
        "blank-column": len(used_columns) < 4,
        "uses-bottom": 3 in used_rows,
        "uses-top": 0 in used_rows,
        "uses-left": 0 in used_columns,
        "uses-right": 3 in used_columns,
        "stopped-left": {c for _, c in hits} == {left},
        "stopped-right": {c for _, c in hits} == {left + 3},
        "cell-in-box": any(fall < r <= fall + 4 and left <= c < left + 4 for r, c in board),
        "cell-under-blank": any(c - left in {0, 1, 2, 3} - used_columns for _, c in board),
        "tall": len(used_rows) > 1,
        "wide": len(used_columns) > 1,
        "uneven": len({max(r for r, c in pattern if c == column) for column in used_columns}) > 1,
    }
    return {
        *((name, None) for name, holds in plain.items() if holds),
        ("pattern", " / ".join("".join(map(str, row)) for row in rows[15:])),
        ("box-column", left),
        *(("over-column", c) for _, c in block),
        *(("stopped-in-row", r) for r, _ in hits & board),
        *(("falls-at-least", rows) for rows in range(1, 15) if fall >= rows),
        *(("falls-at-most", rows) for rows in range(1, 15) if fall <= rows),
    }


def assert_true(sentences, verdicts):
    """`verdicts` says of each input's text whether the program got it wrong."""
    failing = {text for text, wrong in verdicts.items() if wrong}
    for key, args in sentences:
        assert args["tried"] == len(verdicts)
        if key == "hints.every":
            assert failing == {*verdicts}
            continue
        claim = args["trait"].removeprefix("hints.trait."), args.get("number", args.get("picture"))
        having = {text for text in verdicts if claim in facts(text)}
        assert failing <= having < {*verdicts}
        assert key != "hints.exactly" or failing == having


def said(fails, fault="runtime-error", inputs=INPUTS):
    made = [attempt(test, Run(fault=fault) if fails(test) else Run(test.expected)) for test in inputs]
    return shared(made)


def test_every_trait_means_what_its_sentence_says():
    for test in INPUTS:
        assert {(each.name, each.picture or each.number) for each in traits_of(test)} == facts(test.text)


def test_every_trait_has_words_and_all_words_have_a_trait():
    tests = [suite(name)[index] for name in ("ccf:clears=yes", "nthu") for index in range(300)]
    names = {f"hints.trait.{trait.name}" for test in tests for trait in traits_of(test)}
    assert names == {key for key in catalogue("en") if key.startswith("hints.trait.")}


def test_whatever_makes_a_program_fail_no_sentence_is_false():
    known = {test: facts(test.text) for test in INPUTS}
    causes = sorted({fact for each in known.values() for fact in each if fact[0] != "pattern"}, key=str)
    spoken = 0
    for one, other in zip(causes[::3], causes[1::2] + causes, strict=False):
        verdicts = {
            test.text: {one, other} <= known[test] or (one in known[test] and at % 2) for at, test in enumerate(INPUTS)
        }
        sentences = said(lambda test, verdicts=verdicts: verdicts[test.text])
        assert_true(sentences, verdicts)
        spoken += bool(sentences)
    assert spoken > 15


def test_a_column_is_named_as_the_problem_numbers_it():
    (sentence,) = said(lambda test: ("over-column", 10) in facts(test.text))
    assert sentence.say() == (
        "On the 200 inputs tried, it fails only when the block is over column 10, and then it always does."
    )
    assert "第 10 列" in sentence.say("zh-CN") and "第 10 行" in sentence.say("zh-TW")


@pytest.mark.parametrize("every", [3, 7, 50, 101])
def test_nothing_is_made_of_failures_that_share_nothing(every):
    assert said(lambda test: INPUTS.index(test) % every == every - 1) == ()


def test_a_run_that_was_cut_short_is_not_called_a_sure_failure():
    assert said(lambda test: True, "time-limit") == ()
    assert [each.key for each in said(lambda test: ("floor", None) in facts(test.text), "time-limit")] == ["hints.only"]
    assert [each.key for each in said(lambda test: True)] == ["hints.every"]


def test_games_have_traits_of_their_own():
    games = [suite("nthu")[index] for index in range(200)]
    (sentence,) = said(lambda test: any(result.ended for result in test.results), inputs=games)
    assert (sentence.key, sentence.args["trait"]) == ("hints.exactly", "hints.trait.ends")
