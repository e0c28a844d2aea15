"""A runner for the terminal. Programs are built and run as in a check, and under the same limits."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from ..check.local.build import NotBuilt, build
from ..check.local.pool import pool
from ..check.run import Batch, Run
from ..problems.format import Format
from .jobs import Done, Job

SUFFIXES = {"python": ".py", "c": ".c", "cpp": ".cpp", "java": ".java"}


@contextlib.contextmanager
def runner(format: Format, jobs: int | None = None) -> Iterator[Callable[[Job], list[Done]]]:
    """Raises `MissingTool` or `CannotStart` from its calls."""
    with contextlib.ExitStack() as opened:
        built: object = None
        run: Callable[[Job], list[Done]]

        def start(job: Job) -> Callable[[Job], list[Done]]:
            folder = Path(opened.enter_context(tempfile.TemporaryDirectory(prefix="blockfall-")))
            path = folder / f"given{SUFFIXES[job.source.language]}"
            path.write_text(job.source.text, encoding="utf-8", errors="replace")
            try:
                executable = build(path, folder, job.limits, format.files)
            except NotBuilt as error:
                refusal: Run = error.run
                return lambda job: [Done(refusal)]
            launchers = opened.enter_context(pool(executable, str(folder), job.limits, jobs))
            return lambda job: [Done(each) for each in launchers.run(Batch(job.inputs, "search", 0, 0))]

        def answer(job: Job) -> list[Done]:
            nonlocal built, run
            if built != (wanted := job._replace(inputs=())):
                opened.close()
                built, run = wanted, start(job)
            return run(job)

        yield answer
