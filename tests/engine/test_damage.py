"""Damage one token of an input, in any layout: the result is the right answer or an error at that line.

The right answer is that of the clean file with the same damage, where that can be read, and else the undamaged one.
"""

import random
import re
from typing import NamedTuple

import pytest

import blockfall
from blockfall import InputError
from blockfall.problems.detect import read_with_text
from blockfall.text.encoding import decode
from blockfall.text.line import normalised
from tests.engine.test_as_typed import ANY_FORMAT, CCF, KICKSTART, NTHU
from tests.engine.test_game import RECORD
from tests.helpers import SAMPLE

TRIES = 16
"""For each layout of each input."""
JUNK = ["?", "Q7", "1?", "abc", "三", "{}?", "{}ab"]
"""No format takes these for data. `{}` is the token."""
PLAUSIBLE = ["", "{0} {0}", "0", "2", "77", "-1", "o", "-"]

CLEAN = {"ccf": SAMPLE, "nthu": NTHU, "kickstart": KICKSTART, "game": RECORD}
LAYOUTS = {
    **{f"{format}, {name}": (clean, lay(clean)) for format, clean in CLEAN.items() for name, lay in ANY_FORMAT.items()},
    **{f"ccf, {name}": (SAMPLE, text) for name, text in CCF.items()},
}
# A record is read only with its heading in one piece, and with no words but its own.
del LAYOUTS["game, a word a line"], LAYOUTS["game, a prefix on each line"]


class Token(NamedTuple):
    clean: tuple[int, int]
    typed: tuple[int, int]


def tokens(clean, text):
    """Where each token of the clean input stands in it, and in the typed text."""
    ours = list(re.finditer(r"\S+", clean))
    if clean is RECORD:
        spans = [(text.index("blockfall"),) * 2]
        for word in ours:
            spans.append(re.compile(rf"{word[0]}(?![0-9a-zA-Z])").search(text, spans[-1][1]).span())
        return [Token(word.span(), span) for word, span in zip(ours, spans[1:], strict=True)]
    data = list(re.finditer(r"\S" if clean is SAMPLE else r"\S+", read_with_text(text)[1]))
    words, wanted = [word[0] for word in data], clean.split()
    first = next(at for at in range(len(words)) if words[at : at + len(wanted)] == wanted)
    return [Token(one.span(), other.span()) for one, other in zip(ours, data[first:], strict=False)]


def damaged(text, span, damage):
    return text[: span[0]] + damage.format(text[slice(*span)]) + text[span[1] :]


def line_of(text, span):
    return text.count("\n", 0, span[0]) + 1


def outcome(text):
    try:
        return blockfall.solve(text)
    except InputError as error:
        return error


def faults(clean, text, token, damage, every):
    """What is wrong with the result, if anything."""
    right, got = outcome(damaged(clean, token.clean, damage)), outcome(damaged(text, token.typed, damage))
    if isinstance(got, str):
        return None if got in (right, blockfall.solve(clean)) else "another answer"
    line = line_of(text, token.typed)
    if got.line == line:
        return None
    glued = re.match(" ?(样例|Sample)", text[token.typed[1] :])
    rows = [line_of(text, each.typed) for each in every]
    in_rows = len(set(rows)) == clean.count("\n")
    if damage in JUNK:
        # A word among the very first tokens, or joined to a heading, cannot be told from a heading.
        opening = token is every[0] if in_rows and rows.count(line) == 1 else not in_rows and token in every[:2]
        return None if opening or glued else got
    # A plausible token may show only further on, as a wrong count does; and only rows show where one is missing.
    shows = isinstance(right, InputError) and right.line == line_of(clean, token.clean)
    # A line that is left with one token or none passes for a count, or for no line.
    gone = rows.count(line) <= 2 and damage in ("", "-")
    return got if shows and in_rows and not (gone or glued) else None


@pytest.mark.parametrize("name", LAYOUTS)
def test_damage_to_one_token(name):
    clean, typed = LAYOUTS[name]
    text, chance = normalised(decode(typed)), random.Random(name)
    assert blockfall.solve(text) == blockfall.solve(clean)
    every = tokens(clean, text)
    for _ in range(TRIES):
        # Most of a CCF input is board, but the ends of an input are where other numbers lie near.
        token = chance.choice(chance.choice([every, every, every[:2], every[-6:], every[-1:]]))
        damage = chance.choice(JUNK + PLAUSIBLE)
        assert not faults(clean, text, token, damage, every), damaged(text, token.typed, damage)


@pytest.mark.parametrize("name", [name for name in LAYOUTS if re.search("gutter|list|prose|heading|label|likes", name)])
def test_damage_to_a_label_or_a_line_number_never_changes_the_answer(name):
    clean, typed = LAYOUTS[name]
    text, chance, right = normalised(decode(typed)), random.Random(name), blockfall.solve(clean)
    data = {at for token in tokens(clean, text) for at in range(*token.typed)}
    around = [word.span() for word in re.finditer(r"\d+|[^\W\d]+", text) if not data & set(range(*word.span()))]
    for _ in range(TRIES if around else 0):
        spoilt = damaged(text, chance.choice(around), chance.choice(JUNK + PLAUSIBLE))
        got = outcome(spoilt)
        assert isinstance(got, InputError) or got == right, spoilt
