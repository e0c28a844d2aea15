"""The benchmark's programs load, their labels are sound, and the Python ones are as right or wrong as they say."""

import contextlib
import io
import itertools
import sys
from unittest import mock

import pytest

from blockfall.check.suite import suite
from tests.replay.corpus import GROUPS, MARK, right_programs, wrong_programs

RIGHT = [program for group in GROUPS for program in right_programs(group)]
WRONG = [program for group in GROUPS for program in wrong_programs(group)]
ENDLESS = 100_000
"""More lines than any of these programs runs, if it ends at all."""


def passes(code, test):
    steps = itertools.count()

    def count(frame, event, argument):
        if next(steps) > ENDLESS:
            raise TimeoutError
        return count

    printed, tracer = io.StringIO(), sys.gettrace()
    with mock.patch("sys.stdin", io.StringIO(test.text)), contextlib.redirect_stdout(printed):
        sys.settrace(count)
        try:
            exec(code, {"__name__": "__main__"})
        except Exception:
            return False
        finally:
            sys.settrace(tracer)
    return printed.getvalue().split() == test.expected.split()


def test_programs_are_distinct_and_hold_no_marks():
    programs = RIGHT + WRONG
    assert len({program.name for program in programs}) == len({program.source for program in programs}) == len(programs)
    assert len({program.style for program in RIGHT}) == len(RIGHT)
    assert not [program.name for program in programs if MARK.search(program.source.text)]


@pytest.mark.parametrize("group", GROUPS)
def test_each_group_has_every_language_and_mostly_omissions(group):
    assert {program.source.language for program in right_programs(group)} == {"python", "c", "cpp"}
    kinds = [program.kind for program in wrong_programs(group)]
    assert set(kinds) == {"omission", "slip", "idea"}
    assert kinds.count("omission") >= len(kinds) / 2


def test_a_bug_has_one_to_three_faulty_lines_of_code():
    assert not any(program.faulty for program in RIGHT)
    for program in WRONG:
        code = {number for number, line in enumerate(program.source.lines, 1) if line.strip()}
        assert 1 <= len(program.faulty) <= 3 and program.faulty <= code, program.name


def test_an_unknown_group_is_refused():
    with pytest.raises(ValueError, match="tuning, held-out"):
        right_programs("held_out")


@pytest.mark.parametrize(
    "program", [each for each in RIGHT + WRONG if each.source.language == "python"], ids=lambda program: program.name
)
def test_a_python_program_passes_the_first_inputs_only_if_it_is_right(program):
    code, tests = compile(program.source.text, program.name, "exec"), suite(program.format)
    assert all(passes(code, tests[index]) for index in range(40)) == (program.kind == "right")
