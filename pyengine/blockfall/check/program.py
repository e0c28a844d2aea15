"""The program under test, as the checker sees it: something to ask about inputs, whose answers are remembered."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from .exam import Trial
from .printed import Printed, read_printed
from .run import Asking, Batch, Run, Stage, Verdict

FIRST_WINDOW, WIDEST_WINDOW = 4, 128


class Attempt(NamedTuple):
    """A trial, and what the program made of it."""

    trial: Trial
    run: Run
    printed: Printed

    @property
    def verdict(self) -> Verdict:
        return self.run.fault or ("accepted" if self.printed.right else "wrong-answer")


def attempt(trial: Trial, run: Run) -> Attempt:
    printed = Printed(False, [None] * len(trial.cases)) if run.fault else read_printed(trial, run.output)
    return Attempt(trial, run, printed)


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

    def first(self, trials: Iterable[Trial], wanted: Callable[[Attempt], bool]) -> Asking[Attempt | None]:
        """Go through the trials in order, up to the first whose attempt is `wanted`.

        Runs are asked for a window at a time, and the window widens as the first attempts come to nothing.
        """
        coming, window, width = iter(trials), list[Trial](), FIRST_WINDOW
        while window := window + list(islice(coming, width - len(window))):
            if texts := [*dict.fromkeys(trial.text for trial in window if trial.text not in self._runs)]:
                runs = yield Batch(texts, self._stage, self.tried, self._total, self._hurried)
                if not runs:
                    raise ValueError("a runner must run at least one input")
                self._runs.update(zip(texts, runs, strict=False))
            done = 0
            for trial in window:
                if trial.text not in self._runs:
                    break
                done, self.tried = done + 1, self.tried + 1
                if wanted(made := attempt(trial, self._runs[trial.text])):
                    return made
            window, width = window[done:], min(width + done, WIDEST_WINDOW)
        return None

    def again(self, trial: Trial) -> Asking[Attempt]:
        """A fresh run, with the whole time limit."""
        (run, *_) = yield Batch([trial.text], self._stage, self.tried, self._total)
        return attempt(trial, run)
