"""Settings on the format of a figure."""

import pytest

from blockfall.notes.fences import fences, markdown_block, options_of
from blockfall.notes.figure import Figure
from blockfall.notes.options import OptionError, Options
from tests.helpers import EXAMPLES


def test_they_are_spelled_one_way_and_come_back_from_a_markdown_block():
    options = Options.of({"format": "CCF: clears=true, width=8, height=15"})
    assert options.attributes() == {"format": "ccf:width=8,clears=yes"}
    (fence,) = fences(markdown_block("1\n", options).splitlines())
    assert Options.of(options_of(fence.info)) == options


def test_a_bad_one_is_an_error_in_the_options_that_lists_the_good_ones():
    with pytest.raises(OptionError, match=r"clears=yes\|no"):
        Options.of({"format": "nthu:height=12"})


def test_a_figure_follows_them():
    figure = Figure(EXAMPLES["full-row"], Options.of({"format": "ccf:clears=yes", "step": "last"}))
    assert figure.panel.step.board.rows[-2:] == ("..........", "##......##")
    assert 'format="ccf:clears=yes"' in figure.element(figure.payload(python=False))
