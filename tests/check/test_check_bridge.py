import json

import blockfall
from blockfall.bridge import call


def ask(name, **arguments):
    return json.loads(call(f"check.{name}", json.dumps(arguments)))["value"]


def test_the_second_pass_carries_a_runners_warning():
    warning = {"key": "check.one-input", "args": {}}

    def run(text):
        return {"warning": warning, "line": 3} if blockfall.read(text).cases[0].board.filled(13, 0) else {}

    turn = ask("start", handle="warnings", format="ccf", warnings=True)
    while "batch" in turn:
        turn = ask("resume", handle="warnings", runs=[run(text) for text in turn["batch"]["inputs"]])
    report = turn["report"]
    assert (report["findings"][-1], report["line"], report["shrunk"]) == (warning, 3, True)
    assert blockfall.read(report["trial"]["input"]).cases[0].board.cells == ((13, 0),)


def test_only_a_program_that_does_not_end_is_hurried():
    turn, seconds = ask("start", handle="loop", format="nthu"), []
    while "batch" in turn:
        seconds.append(turn["batch"]["limits"]["seconds"])
        turn = ask("resume", handle="loop", runs=[{"fault": "time-limit"}])
    assert seconds[:2] == [2, 0.5] and seconds.count(2) == 2
    assert turn["report"]["verdict"] == "time-limit"


def test_headers_are_told_from_programs():
    assert ask("header", source="#include <vector>\n/* main */ struct A {};")["verdict"] == "compile-error"
    assert ask("header", source="#include <cstdio>\nint main() {}") is None
    assert ask("header", source="# include the floor\nclass Board:\n    pass") is None


def test_warming_ends():
    assert sum(1 for _ in iter(lambda: ask("warm", format="nthu"), False)) < 50
    assert ask("warm", format="nthu") is False
