"""The events and the changes of variables that a running program leaves."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from types import BuiltinFunctionType, FrameType, FunctionType, ModuleType
from typing import Any, NoReturn

from .places import Places, is_container, number
from .variables import SCALARS, as_text, fields, in_sight

NAME = "_blockfall_"
"""The built-in name through which the rewritten program reaches the recorder."""
PROGRAM = "traced.py"
"""The file that all the program's code seems to come from."""
LINE, READ, WRITE = range(3)
UNSET = object()
CHANGEABLE = frozenset((list, tuple, set, dict, deque))
FIELDLESS = SCALARS | {list, tuple, set, str, range, FunctionType, BuiltinFunctionType, ModuleType}

Site = tuple[int, int]
"""A line, and a number for one expression in it."""


class Log:
    def __init__(self, modules: set[str], most: int, seconds: float, cut: Callable[[], NoReturn]) -> None:
        """`cut` is called once there are `most` events, or after so many `seconds`."""
        self.events: list[tuple[int, int, int, int | None, int]] = []
        self.changes: list[tuple[int, dict[str, str | None]]] = []
        self.places = Places(lambda place, value: self._add(WRITE, self._line, place, value, 0))
        self.stirred = False
        """Whether a container may have changed since the variables were last looked at."""
        self._modules, self._most, self._seconds, self._cut = modules, most, seconds, cut
        self._began = time.monotonic(), time.process_time()
        self._values: dict[str, Any] = {}
        self._texts: dict[str, str] = {}
        self._line = 1

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        """For `sys.settrace`."""
        return self._on_line if is_own(frame) else None

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line" and frame.f_lineno:  # an empty module starts on line 0
            self.look_at_variables(frame)
            self._line = frame.f_lineno
            self._add(LINE, self._line, 0, None, 0)
        elif event == "return":
            if frame.f_code.co_name != "<genexpr>":
                self.look_at_variables(frame)
            if frame.f_back and is_own(frame.f_back):
                self._line = frame.f_back.f_lineno
        return self._on_line

    def access(self, kind: int, site: Site, place: int | None, item: object = UNSET) -> None:
        """Without an item, the access failed."""
        value = number(item)
        if place is not None and (value is not None or item is UNSET):
            if kind == WRITE:
                self.places.values[place] = value
            self._add(kind, site[0], place, value, site[1])

    def compare(self, container: object, site: Site) -> None:
        self._line, self.stirred = site[0], True
        self.places.compare(container)

    def _add(self, kind: int, line: int, place: int, value: int | None, site: int) -> None:
        self.events.append((kind, line, place, value, site))
        if not len(self.events) % 64 and (len(self.events) >= self._most or self._time_used() > self._seconds):
            self._cut()

    def _time_used(self) -> float:
        """As the runner counts it: on the clock on the page, and elsewhere so that a busy machine cuts no trace."""
        waited = time.monotonic() - self._began[0]
        return waited if sys.platform == "emscripten" else max(time.process_time() - self._began[1], waited / 4)

    def look_at_variables(self, frame: FrameType | None = None) -> None:
        if not (frame := frame or next(_own_frames(sys._getframe()), None)):
            return
        before, texts, stirred, changed = self._values, self._texts, self.stirred, dict[str, str | None]()
        self._values = values = self._with_fields(in_sight(frame))
        self.stirred = False
        for name, value in values.items():
            old = before.get(name, UNSET)
            if (value is old and not (stirred and type(value) in CHANGEABLE)) or name[0] == "." or name[:2] == "__":
                continue
            if value is not old and is_container(value):
                self._bound(
                    name.rpartition(".")[2] if "." in name else f"{frame.f_code.co_name}.{name}", value, old, frame
                )
            if (text := as_text(value)) != texts.get(name):
                changed[name] = text
        for name in texts.keys() - values.keys():
            changed[name] = None
        if changed:
            self.changes.append((len(self.events), changed))
            self._texts = {name: text for name, text in (texts | changed).items() if text is not None}

    def _with_fields(self, scope: dict[str, Any], depth: int = 2) -> dict[str, Any]:
        """Adds the attributes of the program's own objects, under names such as `self.top`."""
        if depth and not FIELDLESS.issuperset(map(type, scope.values())):
            for name, value in [pair for pair in scope.items() if type(pair[1]) not in FIELDLESS]:
                if name[:2] != "__" and (inner := self._inner(value)):
                    scope.update((f"{name}.{key}", item) for key, item in self._with_fields(inner, depth - 1).items())
        return scope

    def _inner(self, value: object) -> dict[str, Any]:
        if type(value) is dict and len(value) < 8:
            return {key: item for key, item in value.items() if key and type(key) is str and is_container(item)}
        return fields(value, self._modules)

    def _bound(self, name: str, container: object, old: object, frame: FrameType) -> None:
        places = self.places
        known = id(container) in places.homes
        if known and not places.is_root(old):
            return
        scopes = ({**each.f_globals, **each.f_locals} for each in _own_frames(frame))
        places.forget_all_but({id(value) for scope in scopes for value in self._with_fields(scope).values()})
        if known:
            places.compare(container)
        else:
            places.add_root((name, False), container)


def is_own(frame: FrameType) -> bool:
    return frame.f_code.co_filename == PROGRAM


def _own_frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        if is_own(frame):
            yield frame
        frame = frame.f_back
