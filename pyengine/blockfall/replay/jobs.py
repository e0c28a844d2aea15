"""What passes between a replay and whatever builds and runs programs. The page and the terminal each have a runner."""

from collections.abc import Generator, Sequence
from typing import NamedTuple, TypeVar

from ..check.run import Limits, Run
from ..check.source_files import Source

T = TypeVar("T")


class Job(NamedTuple):
    """A program, and inputs to run it on. A runner keeps its last build, so the same program is not built twice.

    The answer is a `Done` for each of the first one or more inputs: a runner may stop whenever it likes.
    A program that cannot be built is answered with one run whose fault is `compile-error`.
    """

    source: Source
    inputs: Sequence[str]
    limits: Limits
    traced: bool = False
    """For C and C++: build it so that each run leaves `records`."""


class Done(NamedTuple):
    run: Run
    records: bytes = b""
    symbols: bytes = b""
    """With the first run of a traced build: the executable, or at least its debugging sections."""


Working = Generator[Job, Sequence[Done], T]
"""Work that needs programs run, and ends in a `T`."""


def run_all(job: Job) -> Working[list[Done]]:
    """One answer for each input. If the program cannot be built, each is that refusal."""
    answers: list[Done] = []
    while len(answers) < len(job.inputs):
        answers += yield job._replace(inputs=job.inputs[len(answers) :])
        if answers[-1].run.fault == "compile-error":
            return answers[-1:] * len(job.inputs)
    return answers
