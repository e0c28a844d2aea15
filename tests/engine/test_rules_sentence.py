"""The sentence that says which rules are in force."""

import pytest

from blockfall.problems import format_named
from blockfall.problems.sentence import rules_sentence


@pytest.mark.parametrize(
    ("spec", "parts"),
    [
        ("ccf", ["15 rows and 10 columns", "rows stay"]),
        ("ccf:height=12,width=8,clears=yes,clears-first=yes", ["12 rows and 8 columns", "rows vanish."]),
        ("picture:clears=yes", ["One block falls, and full rows vanish"]),
        ("nthu:clears-first=yes", ["rows stay", "is not drawn"]),
        ("nthu:clears=yes", ["before they do", "is not drawn"]),
        ("nthu:clears=yes,clears-first=yes", ["vanish first", "is not drawn"]),
        ("nthu-ds", ["vanish first", "cells on the board stay"]),
        ("nthu-ds:clears=no", ["rows stay", "cells on the board stay"]),
        ("kickstart", ["before they do", "“Game Over!”"]),
        ("game", ["rows vanish", "top row"]),
    ],
)
def test_it_says_what_the_settings_make_of_the_rules(spec, parts):
    sentence = rules_sentence(format_named(spec)).say()
    assert [part for part in parts if part not in sentence] == []
