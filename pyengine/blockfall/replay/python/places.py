"""Addresses for the items of lists, strings, sets and dictionaries, so that a board is found as it is in C.

A container that a variable holds is a root, and gets a stretch of addresses by that variable's name. Item `i` is `i`
strides into it. A container within it starts at that item's address, and has a shorter stride.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

SEQUENCES = (list, tuple, str, bytes, bytearray, deque)
SETS = (set, frozenset)
CONTAINERS = (*SEQUENCES, *SETS, dict)
ROOT_SIZE, ROOT_STRIDE, NARROWER = 2**60, 2**36, 2**12
MOST_ITEMS = 2500
"""So many of a container's items are compared with what they were."""


Name = tuple[str, bool]
"""A variable, and whether its rows have been turned upside down."""


class Home(NamedTuple):
    container: Any
    start: int
    stride: int
    parent: "Home | None" = None
    key: Any = None

    def place(self, key: Any) -> int | None:
        if isinstance(key, int):
            return self.start + key * self.stride
        if type(key) is tuple and len(key) == 2 and isinstance(key[0], int) and isinstance(key[1], int):
            return self.start + key[0] * self.stride + key[1] * (self.stride // NARROWER)
        return None


def is_container(value: object) -> bool:
    """Neither a character nor a pair of coordinates."""
    return isinstance(value, CONTAINERS) and (len(value) > 3 or not isinstance(value, str | tuple))


def number(value: object) -> int | None:
    if isinstance(value, int):
        return int(value) if abs(value) < 2**63 else None
    return ord(value) if isinstance(value, str) and len(value) == 1 else None


def items(container: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(container, SETS):
        return ((member, 1) for member in container)
    return container.items() if isinstance(container, dict) else enumerate(container)


class Places:
    def __init__(self, wrote: Callable[[int, int], None]) -> None:
        """`wrote` is told the place and the value of each item that is found to have changed."""
        self.homes: dict[int, Home] = {}
        self.values: dict[int, int | None] = {}
        self._wrote = wrote
        self._starts: dict[tuple[Name, int], int] = {}
        self._names: dict[int, Name] = {}
        self._roots: dict[int, Home] = {}
        self._members: dict[int, set[int]] = {}
        self._left = 0

    def is_root(self, value: object) -> bool:
        return (home := self.homes.get(id(value))) is not None and not home.parent

    def forget_all_but(self, alive: Collection[int]) -> None:
        """Of the roots. Their addresses are then free for the next container of that name."""
        for start, home in list(self._roots.items()):
            current = self.homes.get(id(home.container)) is home
            if not current or id(home.container) not in alive:
                del self._roots[start]
                if current:
                    del self.homes[id(home.container)]

    def add_root(self, name: Name, container: object) -> None:
        namesakes = 0
        while (start := self._starts.setdefault((name, namesakes), (len(self._starts) + 1) * ROOT_SIZE)) in self._roots:
            namesakes += 1
        self._names[start] = name
        self.homes[id(container)] = self._roots[start] = Home(container, start, ROOT_STRIDE)
        self.compare(container)

    def adopt(self, parent: Home, key: Any, child: object) -> bool:
        """Whether the child now lives here. A row that two lists share stays with the first."""
        home, place = self.homes.get(id(child)), parent.place(key)
        if place is None or parent.stride < NARROWER or child is parent.container:
            return False
        if home and home.parent and home.parent is not parent and self._holds(home) and not isinstance(child, str):
            return False
        if not home or home.parent is not parent or home.start != place:
            self.homes[id(child)] = Home(child, place, parent.stride // NARROWER, parent, key)
        return True

    def compare(self, container: object) -> None:
        """Report what has changed in a container, and in those within it."""
        if not (home := self.homes.get(id(container))):
            return
        if self._roots.get(home.start) is home and self._turned_over(home):
            # Other addresses, or a row's address would stand for two rows of the board.
            variable, turned = self._names[home.start]
            del self._roots[home.start]
            self.add_root((variable, not turned), container)
        else:
            self._left = MOST_ITEMS
            self._compare(home)

    def _turned_over(self, root: Home) -> bool:
        """Whether three rows in the middle now stand in the opposite order."""
        rows = root.container
        if type(rows) is not list or len(rows) < 4:
            return False
        homes = [self.homes.get(id(row)) for row in rows[len(rows) // 2 - 1 :][:3]]
        keys = [each.key for each in homes if each and each.parent and each.parent.start == root.start]
        return len(keys) == 3 and keys[0] - 1 == keys[1] == keys[2] + 1

    def _compare(self, home: Home) -> None:
        members = set()
        for key, item in items(home.container):
            self._left -= 1
            if self._left < 0:
                return
            if is_container(item):
                if self.adopt(home, key, item):
                    self._compare(self.homes[id(item)])
            elif (value := number(item)) is not None and (place := home.place(key)) is not None:
                members.add(place)
                self._note(place, value)
        if not isinstance(home.container, SEQUENCES):
            for place in self._members.get(home.start, members) - members:
                self._note(place, 0)
            self._members[home.start] = members

    def _note(self, place: int, value: int) -> None:
        if self.values.get(place) != value:
            self.values[place] = value
            self._wrote(place, value)

    def _holds(self, home: Home) -> bool:
        if self.homes.get(id(home.container)) is not home:
            return False
        if not home.parent:
            return True
        around = home.parent.container
        there = home.key in around if isinstance(around, dict) else 0 <= home.key < len(around)
        return there and around[home.key] is home.container and self._holds(home.parent)
