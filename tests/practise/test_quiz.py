"""Questions about a given input, through the bridge."""

import json

import pytest

from blockfall import bridge, read
from blockfall.messages import Message
from blockfall.practise.quiz import quiz
from blockfall.problems import nthu, random_input
from blockfall.problems.sequences import sequence
from blockfall.rng import Rng
from blockfall.timeline import Timeline
from tests.helpers import EXAMPLES, SAMPLE

ALL = ["blue", "orange", "stop", "land", "count"]


def call(name, **args):
    return json.loads(bridge.call(f"practise.{name}", json.dumps({"handle": "questions", **args})))


def questions(text, step=None):
    problem = read(text)
    return quiz(Timeline(problem.case(1), problem.format), step)


def kinds(text, step=None):
    return [question.kind for question in questions(text, step)]


def test_each_format_gets_the_questions_that_suit_it():
    assert kinds(SAMPLE) == ALL[:4]
    assert kinds(EXAMPLES["at-once"]) == ALL[:3]
    assert kinds(EXAMPLES["many-blocks"]) == kinds(EXAMPLES["vanishing-rows"]) == ALL


def test_a_step_is_the_place_that_is_asked_about():
    assert [(question.kind, question.at) for question in questions(SAMPLE, 5)] == [(kind, 5) for kind in ALL[:4]]
    assert [question.answer for question in questions(SAMPLE, 12)][2:] == [True]
    assert questions(SAMPLE, 10**15)[0].at == 0


def test_a_short_list_is_counted_whole_and_a_long_one_near_its_end():
    short = questions(nthu.FORMAT.write_input([sequence(4, 4, "O0@0 O0@0 O0@0")]))[-1]
    assert (short.at, short.listed, short.answer) == (0, 3, 2)
    long = questions(EXAMPLES["many-blocks"])[-1]
    assert long.listed == 5
    assert long.step.number - 1 + long.answer == long.timeline.result.dropped


@pytest.mark.parametrize("seed", range(20))
def test_no_question_shows_the_landing_that_a_later_one_asks_for(seed):
    *earlier, land = [each for each in questions(random_input(["ccf", "nthu"][seed % 2], seed)) if each.kind != "count"]
    assert land.kind == "land"
    assert not any(each.step.hits and each.step.number == land.step.number for each in earlier)


def test_the_drop_waits_for_the_last_answer():
    call("open", text=SAMPLE, seed="")
    assert call("mark", index=0, given=[[0, 0]])["value"]["drop"] is None
    assert call("mark", index=3, given=[[0, 0]])["value"]["drop"] == {}


def test_bad_input_gets_a_message():
    assert call("open", text=EXAMPLES["empty-field"], seed="")["error"]["key"] == "predict.no-blocks"
    assert call("open", text=SAMPLE, seed="", case=2)["error"]["key"] == "input.no-such-case"
    assert call("mark", handle="never opened", index=0, given=True) == {"lost": True}
    call("open", text=SAMPLE, seed="")
    assert call("mark", index=4, given=True)["error"]["key"] == "predict.not-an-answer"


INPUTS = {
    "set": "",
    **{name: text for name, text in EXAMPLES.items() if name != "empty-field"},
    "too tall": "1\n4 4\n5 1 0\ni\ni\ni\ni\ni\n0 0 0\n",
    "a gap in a column": "1\n6 4\n3 2 0\ncc\nc.\ncc\n0 0 0\n",
    "game": "blockfall game 1\nseed 3\nLLX TDRX D3TLX X\n",
    "game in mid-air": "blockfall game 1\nseed 3\nLD\n",
}


@pytest.mark.parametrize("name", INPUTS)
def test_any_answer_is_marked_and_explained_in_every_language(name):
    rng = Rng(1)
    for index, question in enumerate(call("open", text=INPUTS[name], seed="5")["value"]["questions"]):
        height, width = question["layout"]["height"], question["layout"]["width"]
        tries = question["choices"] or [
            [[rng.between(-1, height), rng.below(width)] for _ in range(rng.between(1, 4))] for _ in range(5)
        ]
        for given in tries:
            verdict = call("mark", index=index, given=given)["value"]
            assert verdict["correct"] == (verdict["given"] == verdict["answer"]) == (verdict["yours"] is None)
            for said in filter(None, (question["prompt"], verdict["solution"], verdict["fault"])):
                assert len({Message(**said).say(lang) for lang in ("en", "zh-CN", "zh-TW")}) == 3
        assert call("mark", index=index, given=verdict["answer"])["value"]["correct"]
