"""The lines and the variables of a stretch of a trace."""

from bisect import bisect_right
from collections.abc import Iterable

from .trace import Trace

Variables = list[tuple[str, str, bool]]
MOST_VARIABLES = 40


class Moments:
    def __init__(self, trace: Trace) -> None:
        self._events, self._changes = trace.events, list(trace.changes)
        self._times = [change.at for change in self._changes]
        self._done = 0
        self._values: dict[str, str] = {}
        self._order: dict[str, int] = {}

    def lines(self, first: int, end: int) -> list[int]:
        """Those that ran in these events."""
        return sorted({event.line for event in self._events[first:end] if event.line > 0})

    def values(self, at: int) -> dict[str, str]:
        """The variables as event `at` begins. Going backwards is slow."""
        wanted = bisect_right(self._times, at)
        if wanted < self._done:
            self._done, self._values = 0, {}
        for change in self._changes[self._done : wanted]:
            for name, text in change.variables.items():
                if text is None:
                    self._values.pop(name, None)
                else:
                    self._values[name] = text
                    self._order.setdefault(name, len(self._order))
        self._done = wanted
        return dict(self._values)

    def marked(self, values: dict[str, str], before: dict[str, str] | None) -> Variables:
        """In the order in which they first appeared, so that each keeps its place."""
        names: Iterable[str] = sorted(values, key=self._order.__getitem__)[-MOST_VARIABLES:]
        return [(name, values[name], before is not None and before.get(name) != values[name]) for name in names]
