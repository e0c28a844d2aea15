"""What a rewritten program calls. Each method does what the plain expression would, and logs what it touches."""

import builtins
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .log import READ, WRITE, Log, Site
from .places import SEQUENCES, SETS, Home, is_container, items

CONSUMING = {"any", "all", "sum", "min", "max", "zip", "enumerate", "map", "filter", "reversed", "iter"}
CONSUMING |= {"list", "tuple", "set", "sorted"}
CHANGING = {"append", "appendleft", "extend", "insert", "pop", "popleft", "remove", "reverse", "sort", "clear"}
CHANGING |= {"add", "discard", "update", "setdefault", "difference_update", "rotate"}
SEARCHING = {"index", "find", "rfind", "rindex", "count", "get", "isdisjoint", "intersection"}
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "in": lambda item, container: item in container,
    "not in": lambda item, container: item not in container,
    "==": operator.eq,
    "!=": operator.ne,
    "&": operator.and_,
}


class Recorder:
    def __init__(self, log: Log) -> None:
        self._log, self._homes = log, log.places.homes

    def at(self, container: Any, subscripted: bool, site: Site) -> Any:
        """Stands before `[...]`. `subscripted` says whether another `[...]` follows."""
        home = self._homes.get(id(container))
        if isinstance(container, Missing):
            container.site = site
        return Subscript(self._log, container, home, subscripted, site) if home else container

    def each(self, container: Any, site: Site) -> Any:
        home = self._homes.get(id(container))
        return self._walk(home, items(container), site) if home and not isinstance(container, dict) else container

    def whole(self, container: Any, site: Site) -> Any:
        if home := self._homes.get(id(container)):
            self._read_all(home, site)
        return container

    def changed(self, container: Any, site: Site) -> None:
        if id(container) in self._homes:
            self._log.compare(container, site)

    def consuming(self, function: Any, site: Site) -> Any:
        """A built-in function is handed its containers an item at a time."""
        name = getattr(function, "__name__", "")
        if name not in CONSUMING or function is not getattr(builtins, name):
            return function

        def call(*arguments: Any, **options: Any) -> Any:
            if name == "reversed" and len(arguments) == 1 and isinstance(arguments[0], SEQUENCES):
                if home := self._homes.get(id(arguments[0])):
                    return self._walk(home, zip(range(len(arguments[0]))[::-1], reversed(arguments[0])), site)  # noqa: B905
            elif len(arguments) == 1 or name in ("zip", "map", "filter", "enumerate"):
                arguments = tuple(self.each(argument, site) for argument in arguments)
            elif name == "sum" and arguments:
                arguments = self.each(arguments[0], site), *arguments[1:]
            return function(*arguments, **options)

        return call

    def method(self, owner: Any, name: str, site: Site) -> Any:
        bound = getattr(owner, name)
        home = self._homes.get(id(owner))
        if not home and not isinstance(owner, SETS):
            return bound

        def call(*arguments: Any, **options: Any) -> Any:
            if name in ("isdisjoint", "intersection") and len(arguments) == 1:
                arguments = (arguments[0] if isinstance(arguments[0], SETS) else list(arguments[0]),)
                self._intersect(owner, arguments[0], site)
            elif home and name == "get" and arguments and isinstance(owner, dict):
                self._look_up(home, arguments[0], site)
            elif home and name in SEARCHING and arguments and isinstance(owner, SEQUENCES):
                self._search(home, name, arguments, site)
            result = bound(*arguments, **options)
            if name in CHANGING:
                self._log.compare(owner, site)
            return result

        return call

    def operate(self, left: Any, sign: str, right: Any, site: Site) -> Any:
        if sign == "&":
            if isinstance(left, SETS) and isinstance(right, SETS):
                self._intersect(left, right, site)
        elif sign in ("==", "!="):
            if is_container(left) and is_container(right):
                self.whole(left, site)
                self.whole(right, site)
        elif home := self._homes.get(id(right)):
            if isinstance(right, SEQUENCES):
                self._search(home, "index", (left,), site)
            else:
                self._look_up(home, left, site)
        return OPERATIONS[sign](left, right)

    def _walk(self, home: Home, pairs: Iterable[tuple[Any, Any]], site: Site) -> Iterator[Any]:
        members = isinstance(home.container, SETS)
        for key, item in pairs:
            if is_container(item):
                self._log.places.adopt(home, key, item)
            else:
                self._log.access(READ, site, home.place(key), item)
            yield key if members else item

    def _read_all(self, home: Home, site: Site, depth: int = 2) -> None:
        for item in self._walk(home, items(home.container), site):
            if depth and is_container(item) and (inner := self._homes.get(id(item))):
                self._read_all(inner, site, depth - 1)

    def _search(self, home: Home, name: str, arguments: tuple[Any, ...], site: Site) -> None:
        """Up to the first match, but for `count`."""
        wanted, *bounds = arguments
        if not all(isinstance(bound, int) for bound in bounds):
            return
        self._log.look_at_variables()
        keys = range(len(home.container))[slice(*[*bounds, None, None][:2])]
        pairs = ((key, home.container[key]) for key in (keys[::-1] if name[0] == "r" else keys))
        for item in self._walk(home, pairs, site):
            if name != "count" and isinstance(item, int | str) and item == wanted:
                break

    def _look_up(self, home: Home, key: Any, site: Site) -> None:
        if (place := home.place(key)) is not None:
            container = home.container
            self._log.look_at_variables()
            self._log.access(
                READ, site, place, dict.get(container, key, 0) if isinstance(container, dict) else key in container
            )

    def _intersect(self, one: Any, other: Any, site: Site) -> None:
        """Each member of one set is looked for in the other."""
        for container, keys in ((one, other), (other, one)):
            if (home := self._homes.get(id(container))) and isinstance(container, SETS):
                for key in sorted(keys, key=lambda key: home.place(key) or 0):
                    self._look_up(home, key, site)


class Subscript:
    def __init__(self, log: Log, container: Any, home: Home, subscripted: bool, site: Site) -> None:
        self._log, self._container, self._home, self._subscripted, self._site = log, container, home, subscripted, site

    def __getitem__(self, key: Any) -> Any:
        log, home = self._log, self._home
        try:
            item = self._container[key]
        except (IndexError, KeyError) as error:
            if self._subscripted:
                return Missing(log, home, key, error)
            self._failed(READ, key)
            raise
        if isinstance(key, slice):
            log.look_at_variables()
            for at in range(len(self._container))[key]:
                log.access(READ, self._site, home.place(at), self._container[at])
        elif is_container(item):
            log.places.adopt(home, self._plain(key), item)
        else:
            log.look_at_variables()
            log.access(READ, self._site, home.place(self._plain(key)), item)
        return item

    def __setitem__(self, key: Any, item: Any) -> None:
        log = self._log
        log.look_at_variables()
        try:
            self._container[key] = item
        except IndexError:
            self._failed(WRITE, key)
            raise
        if isinstance(key, slice) or is_container(item):
            log.compare(self._container, self._site)
        else:
            log.stirred = True
            log.access(WRITE, self._site, self._home.place(self._plain(key)), item)

    def __delitem__(self, key: Any) -> None:
        del self._container[key]
        self._log.compare(self._container, self._site)

    def _plain(self, key: Any) -> Any:
        """A negative index counts from the end."""
        wraps = isinstance(key, int) and key < 0 and isinstance(self._container, SEQUENCES)
        return key + len(self._container) if wraps else key

    def _failed(self, kind: int, key: Any) -> None:
        if not any(is_container(item) for _, item in items(self._container)):  # or it was a row, and not a cell
            self._log.look_at_variables()
            self._log.access(kind, self._site, self._home.place(key))


class Missing:
    """A row that is not there. Its error waits for the column, so that the cell can be drawn."""

    site: Site

    def __init__(self, log: Log, home: Home, row: Any, error: Exception) -> None:
        self._log, self._home, self._row, self._error = log, home, row, error

    def __getitem__(self, column: Any, kind: int = READ) -> Any:
        self._log.look_at_variables()
        self._log.access(kind, self.site, self._home.place((self._row, column)))
        raise self._error

    def __setitem__(self, column: Any, item: Any) -> None:
        self.__getitem__(column, WRITE)

    __delitem__ = __getitem__
