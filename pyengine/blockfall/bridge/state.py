"""What lasts between calls: objects that the front end holds by handle, and the listener for progress."""

import time
from typing import TypeVar

from ..messages import catalogue
from ..text.progress import Progress

__all__ = ["count", "release", "words"]

T = TypeVar("T")

_held: dict[str, object] = {}


class Lost(LookupError):
    """The handle is from before a restart; the front end opens it again."""


def hold(handle: str, value: object) -> None:
    _held[handle] = value


def held(handle: str, kind: type[T]) -> T:
    value = _held.get(handle)
    if not isinstance(value, kind):
        raise Lost(handle)
    return value


def release(handle: str) -> None:
    _held.pop(handle, None)


def count() -> int:
    return len(_held)


def words(lang: str) -> dict[str, str]:
    """This engine's catalogue, for a page whose scripts are of an earlier build."""
    return catalogue(lang)


class _Throttled:
    """Passes progress on ten times a second; crossing to JavaScript for every case would slow the work."""

    def __init__(self) -> None:
        self.listen(None)

    def listen(self, report: Progress | None) -> None:
        self._report, self._due = report, time.monotonic() + 0.1

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._report and (now := time.monotonic()) >= self._due:
            self._due = now + 0.1
            self._report(stage, done, total)


progress = _Throttled()
