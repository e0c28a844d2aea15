"""Replaying a program in a test, with the terminal's own runner."""

from blockfall.check.checker import conduct
from blockfall.check.source_files import Source
from blockfall.check.suite import TestCase, suite
from blockfall.messages import Message
from blockfall.problems.detect import read
from blockfall.replay.jobs import Job
from blockfall.replay.local import runner
from blockfall.replay.replayer import replay, sample


def case_of(text, format="ccf"):
    problem = read(text, format)
    return TestCase(problem.format, problem.cases)


def replayed(source, text=None, format="ccf", **more):
    source = source if isinstance(source, Source) else Source("python", source)
    test = case_of(text, format) if text else sample(suite(format))
    with runner(test.format, 1) as run:
        return conduct(replay(source, test, **more), run)


def first_failing(source, tests, run, limits):
    """Without shrinking, which a test has no time for."""
    for test in tests:
        (done,) = run(Job(source, [test.text], limits))
        if done.run.fault or done.run.output.split() != test.expected.split():
            return test
    return None


def sentence(made, step=None):
    """Of the step that the replay opens at, unless another is given."""
    words = made.frames[made.steps["program"]["opens"] if step is None else step]["message"]
    return Message(words["key"], words["args"]).say().replace("\xa0", " ")


def notes(made):
    return [note["key"].removeprefix("replay.note.") for note in made.steps["program"]["notes"]]
