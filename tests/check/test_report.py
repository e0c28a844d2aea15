import json

from blockfall.check.program import attempt
from blockfall.check.report import failed
from blockfall.check.run import Run
from blockfall.check.second_pass import warned
from blockfall.check.source_files import File, Source
from blockfall.check.suite import suite
from blockfall.cli.check_report import as_json, as_text, hints_as_text, warning_as_text
from blockfall.messages import message
from blockfall.replay.hints import Hints

TEST = suite("ccf")[0]
ONE = Source("python", "a = 1\nif a:\n\tprint('\x1b[2J')\n")
TWO = Source.joined("cpp", [File("main.cpp", "int f();\nint main() { f(); }\n"), File("f.cpp", "int f() {\n  g();\n}")])
CRASH = failed(attempt(TEST, Run(fault="runtime-error", line=6)), 1)
SHARED = message("check.one-input")


def test_json_has_the_hints_or_empty_lists():
    bare, hinted = (
        json.loads(as_json(CRASH, None, TEST.format, "en", *more)) for more in ([], [Hints((3, 1), (SHARED,))])
    )
    assert (bare["suspects"], bare["shared"]) == ([], [])
    assert (hinted["suspects"], hinted["shared"]) == ([3, 1], [SHARED.say()])


def test_hints_quote_their_lines_and_say_that_they_are_hints():
    assert hints_as_text(Hints((3, 1), (SHARED,)), ONE, "en", False).splitlines() == [
        "Where to look",
        "  line 3  print('?[2J')",
        "  line 1  a = 1",
        "These are hints, the likeliest first. The mistake may be elsewhere.",
        "",
        "What the failing inputs share",
        SHARED.say(),
    ]
    assert hints_as_text(Hints(), ONE, "en", False) == ""


def test_lines_of_several_files_are_named_with_their_file():
    assert "  f.cpp:2     g();\n  main.cpp:1  int f();\n" in hints_as_text(Hints((6, 2)), TWO, "en", False)
    assert CRASH.located(TWO).findings[0].say() == "f.cpp:2: Your program crashed."
    assert CRASH.located(ONE) == CRASH


def test_only_the_verdict_is_headed_the_smallest_input():
    warning = warned(attempt(TEST, Run(warning=SHARED, line=2)), 1)
    assert "The smallest input" in as_text(CRASH, "en")
    assert "The smallest input" not in warning_as_text(warning, "en")
