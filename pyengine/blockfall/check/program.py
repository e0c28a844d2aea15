"""The program under test, as the checker sees it: something to ask about inputs, whose answers are remembered."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from .output import Output, read_output
from .run import Asking, Batch, Run, Stage, Verdict
from .suite import TestCase

FIRST_WINDOW, WIDEST_WINDOW = 4, 128


class Attempt(NamedTuple):
    """A test, and what the program made of it."""

    test: TestCase
    run: Run
    output: Output

    @property
    def verdict(self) -> Verdict:
        return self.run.fault or ("accepted" if self.output.right else "wrong-answer")


def attempt(test: TestCase, run: Run) -> Attempt:
    printed = Output(False, [None] * len(test.cases)) if run.fault else read_output(test, run.output)
    return Attempt(test, run, printed)


class Program:
    def __init__(self) -> None:
        self.tried = 0
        """How many inputs have been looked at in this stage."""
        self._stage: Stage = "search"
        self._total = 0
        self._hurried = False
        self._runs: dict[str, Run] = {}

    def begin(self, stage: Stage, total: int = 0, hurried: bool = False) -> None:
        self._stage, self._total, self._hurried, self.tried = stage, total, hurried, 0

    def first(self, tests: Iterable[TestCase], wanted: Callable[[Attempt], bool]) -> Asking[Attempt | None]:
        """Go through the tests in order, up to the first whose attempt is `wanted`.

        Runs are asked for a window at a time, and the window widens as the first attempts come to nothing.
        """
        coming, window, width = iter(tests), list[TestCase](), FIRST_WINDOW
        while window := window + list(islice(coming, width - len(window))):
            if texts := [*dict.fromkeys(test.text for test in window if test.text not in self._runs)]:
                runs = yield Batch(texts, self._stage, self.tried, self._total, self._hurried)
                if not runs:
                    raise ValueError("a runner must run at least one input")
                self._runs.update(zip(texts, runs, strict=False))
            done = 0
            for test in window:
                if test.text not in self._runs:
                    break
                done, self.tried = done + 1, self.tried + 1
                if wanted(made := attempt(test, self._runs[test.text])):
                    return made
            window, width = window[done:], min(width + done, WIDEST_WINDOW)
        return None

    def again(self, test: TestCase) -> Asking[Attempt]:
        """A fresh run, with the whole time limit."""
        (run, *_) = yield Batch([test.text], self._stage, self.tried, self._total)
        return attempt(test, run)
