"""The still of a Predict or Play figure is what the element opens with, which it gets from the bridge."""

import json

import pytest

from blockfall import bridge
from blockfall.draw.palette import LIGHT
from blockfall.draw.svg import svg
from blockfall.messages import Message
from blockfall.notes.figure import Figure
from blockfall.notes.options import OptionError, Options
from tests.helpers import EXAMPLES, SAMPLE

RECORD = "blockfall game 1\nseed 5\n{}\nend\n"


def call(name, **arguments):
    return json.loads(bridge.call(name, json.dumps({"handle": "opening", **arguments})))["value"]


def assert_shows(figure, frame):
    step = figure.panel.step
    assert (list(step.board.rows), [list(cell) for cell in step.piece]) == (frame["board"], frame["piece"])


@pytest.mark.parametrize(
    ("text", "options"),
    [("", {}), ("", {"seed": "7"}), (SAMPLE, {}), (SAMPLE, {"step": 5}), (SAMPLE, {"step": 13})]
    + [(EXAMPLES["many-blocks"], {"case": case}) for case in (1, 2)],
    ids=lambda value: str(value)[:12],
)
def test_predict_shows_its_first_question_and_no_answer(text, options):
    figure = Figure(text, Options.of({"mode": "predict", "strip": True, "detail": "full", **options}))
    question = call("practise.open", text=text, **{"seed": "", **options})["questions"][0]
    assert_shows(figure, question["frame"])
    film = figure.film()
    assert len(film.durations) == 1
    for picture in (figure.svg(), svg(film.frame(0)), figure.plain()):
        assert Message(**question["prompt"]).say() in picture
        assert not any(answer in picture for answer in (LIGHT.blue, LIGHT.orange, "Blue:", "Orange", "low[j]", " o "))


@pytest.mark.parametrize("moves", ["", "L2 T X R2 D2", "L2 T X", "X " * 40], ids=["new", "mid-air", "locked", "lost"])
def test_play_shows_where_the_record_leaves_off(moves):
    figure = Figure(RECORD.format(moves), Options(mode="play"))
    assert_shows(figure, call("play.start", seed="", text=figure.text)["frame"])
    film = figure.film()
    assert film.frame(len(film.durations) - 1).description == figure.still(figure.style()).description


def test_play_shows_the_first_block_of_its_seed_or_says_that_it_is_an_example():
    for seed in range(5):
        figure = Figure("", Options.of({"mode": "play", "seed": seed}))
        assert_shows(figure, call("play.start", seed=str(seed))["frame"])
        assert "other blocks" not in figure.svg()
    example = Figure("", Options(mode="play"))
    assert example.panel.step.piece and "other blocks" in example.svg()


def test_an_input_with_nothing_to_ask_about_is_refused():
    with pytest.raises(OptionError, match="no block to ask about"):
        Figure(EXAMPLES["empty-field"], Options(mode="predict"))
