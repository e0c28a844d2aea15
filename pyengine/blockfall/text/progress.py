"""How long work tells of its progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Told the stage (`read` or `solve`), how much is done, and out of how much."""


def quiet(stage: str, done: int, total: int) -> None:
    """The `Progress` that shows nothing."""
