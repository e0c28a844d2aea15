"""From a run's records to its events."""

import contextlib
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, partial
from typing import Literal

from ..trace import MOST_EVENTS, Event
from .memory import WORD, Call, Memory, Moment, Store, element_at, is_unset
from .records import BASES, CHANGED, CUT, KNOWN, LINE, READ, RECORD, UNFINISHED, WRITE
from .symbols import Symbols, Type, Variable

HEAP_PLACE, STACK_PLACE, STACK_REACH = 2**40, 2**46, 2**30
"""Where the heap and the stack are said to be, when their addresses differ between runs."""
POINTERS = {4: range(2**16, 2**29), 8: range(2**22, 2**47)}
LARGEST_INITIALISED, BESIDE = 4096, 64
"""In bytes."""
ACCESSES: dict[int, Literal["read", "write"]] = {
    READ: "read",
    WRITE: "write",
    READ + UNFINISHED: "read",
    WRITE + UNFINISHED: "write",
}
LIKE_A_CELL = range(-1, ord("9") + 1)


class Decoder:
    def __init__(self, records: bytes, symbols: Symbols) -> None:
        self._symbols, self._lines = symbols, symbols.lines
        self._records = memoryview(records)[: len(records) - len(records) % RECORD.size]
        self.events: list[Event] = []
        self.history: list[Store | Moment] = []
        """What the variables are worked out from."""
        self.cut = False
        self._memory, self._calls = Memory(), list[Call]()
        self._heap = self._stack = 2**65
        self._line_stack = 0
        self._changed: list[tuple[int, int]] = []
        """Words that have changed unannounced, with the bits that differ."""
        self._sizes: dict[int, int] = {}
        """Of the places that have been in an event."""
        self._function, self._line_event = cache(symbols.function), cache(partial(Event, "line"))
        self._named_on_line, self._holders = cache(self._named_in), cache(self._holders_in)

    def read(self) -> None:
        events, history, calls, memory = self.events, self.history, self._calls, self._memory
        pointer_size = self._symbols.pointer_size
        pointers, kept, seen = POINTERS[pointer_size], set[int](), set[int]()
        named, has_returned = set[int](), False
        for number, (kind, size, instruction, row, address, value, stack) in enumerate(
            RECORD.iter_unpack(self._records)
        ):
            if KNOWN <= kind <= CHANGED:
                self._learn(address, value & WORD)
                continue
            if self._changed:
                self._report_changes(number)
            if kind == CUT or len(events) > MOST_EVENTS:
                self.cut = True
                break
            if kind == LINE:
                self._line(value, row, address, stack)
                named, has_returned = self._named_on_line(calls[-1]), False
            elif kind == BASES:
                self._heap, self._stack = address, stack
            elif kind in ACCESSES:
                while calls and calls[-1].frame < stack:
                    calls.pop()
                    named, has_returned = self._named_on_line(calls[-1]) if calls else named, True
                # Where the runtime names no instruction, at least the library's accesses are told from the row's own.
                in_library = stack < self._line_stack
                site = row << 16 | (instruction or in_library)
                # An index that goes astray may land on anything, so what has reached cells before is trusted.
                if size == pointer_size and value in pointers:
                    is_event = site in kept and not (in_library or has_returned)
                elif address in named and site not in kept:
                    is_event = site not in seen and self._is_beside_array(address)
                    seen.add(site)
                else:
                    is_event = True
                    kept.add(site)
                if is_event and calls:
                    self._sizes[address] = size
                    history.append(Moment(len(events), calls[-1], calls[-1].site if has_returned else row, False))
                    shown = None if kind & UNFINISHED else value
                    events.append(Event(ACCESSES[kind], calls[-1].line, self._place(address), shown, site))
                if kind == WRITE:
                    memory.store(address, size, value)
                    history.append((address, size, value))
        self._report_changes(len(self._records) // RECORD.size)
        self.cut |= len(events) > MOST_EVENTS
        del events[MOST_EVENTS:]

    def _learn(self, address: int, word: int) -> None:
        if address in self._memory.words:
            self._changed.append((address, self._memory.words[address] ^ word))
        self._memory.words[address] = word
        self.history.append((address, 0, word))

    def _line(self, line: int, site: int, frame: int, stack: int) -> None:
        calls, function = self._calls, self._function(site)
        while calls and calls[-1].frame < (frame or stack):
            calls.pop()
        last = calls.pop() if calls else None
        is_level = last and last.frame == (frame or stack)
        # Without a frame pointer, a lower stack is either another call or an array of varying length.
        if last and last.function == function and (is_level or not (frame or site == last.entry)):
            jumps_back = stack == self._line_stack  # or else a call has returned
            # A jump to before where the line was entered, as from `i++` to `i < n`, is no new round.
            is_new = line != last.line or site == last.site or (jumps_back and site > last.site)
            calls.append(Call(function, last.frame, last.entry, site, line) if is_new or jumps_back else last)
        else:
            if last and not is_level:
                calls.append(last)
            calls.append(Call(function, frame or stack, site, site, line))
            is_new = True
        self._line_stack = stack
        if is_new:
            self.history.append(Moment(len(self.events), calls[-1], site, True))
            self.events.append(self._line_event(line))

    def _place(self, address: int) -> int:
        if abs(address - self._stack) < STACK_REACH:
            return address - self._stack + STACK_PLACE
        return address - self._heap + HEAP_PLACE if 0 <= address - self._heap < 2**32 else address

    def _is_on_stack(self, address: int) -> bool:
        """WebAssembly's stack is lowest in memory."""
        return abs(address - self._stack) < STACK_REACH or address <= self._calls[0].frame + 2**12 < 2**32

    def _named_in(self, call: Call) -> set[int]:
        """The addresses of the plain variables that its line names, and of those that the compiler made up."""
        words = {"this", "", *re.findall(r"\w+", "".join(self._lines[call.line - 1 : call.line]))}
        return {
            address
            for each in (*self._symbols.globals, *self._symbols.locals(call.function))
            if (each.name in words or each.name.startswith("__")) and not each.path
            for address in _scalars(each.type, each.offset + call.frame * each.is_local)
        }

    def _is_beside_array(self, address: int) -> bool:
        """Whether an index on the current line could have led here."""
        line = self._calls[-1].line if self._calls else 0
        text = "".join(self._lines[line - 1 : line])
        return any(
            start - BESIDE <= address < start + each.type.size + BESIDE
            and re.search(rf"\b{re.escape(each.name)}\s*\[", text)
            for start, each in self._arrays()
        )

    def _report_changes(self, number: int) -> None:
        """What `scanf`, `memcpy` and the like did to arrays becomes writes, with site 0, before this record."""
        changed, self._changed = self._changed, []
        if not self._calls:
            return
        call, arrays = self._calls[-1], self._arrays()
        in_arrays, in_heap = dict[int, int](), dict[int, int]()
        for word, bits in changed:
            touched = [word + at for at in range(8) if bits >> 8 * at & 255]
            near = [each for each in arrays if each[0] - 8 < word < each[0] + each[1].type.size]
            for start, variable in near:
                type, line = variable.type, variable.line
                if variable.starts_unset and line == call.line and self._memory.words[word] == WORD:
                    continue  # WebAssembly's pattern
                inside = [address - start for address in touched if start <= address < start + type.size]
                # An initialiser sets every element, also those where the stack happened to hold the same.
                if inside and line == call.line and type.size <= LARGEST_INITIALISED and start not in in_arrays:
                    inside = list(range(0, type.size, element_at(type, 0, self._symbols)[1] or 1))
                for offset in inside:
                    begins, size = element_at(type, offset, self._symbols)
                    in_arrays[start + begins] = size
            if not near and not self._is_on_stack(word):
                for address in range(word, word + 8):
                    if (size := self._sizes.get(address, 0)) and any(0 <= each - address < size for each in touched):
                        in_heap[address] = size
        writes = [(address, value) for address, size, value in self._values(in_arrays) if not is_unset(value, size)]
        stored = [(address, value) for address, _, value in self._values(in_heap)]
        if any(value not in LIKE_A_CELL for _, value in stored):  # the allocator may be using what was freed
            stored = [each for each in stored if each[1] in LIKE_A_CELL and self._is_read_next(*each, number)]
        writes += stored
        if writes:
            self.history.append(Moment(len(self.events), call, call.site, False))
            self.events += (Event("write", call.line, self._place(address), value) for address, value in sorted(writes))

    def _is_read_next(self, address: int, value: int, number: int) -> bool:
        accesses = self._accesses.get(address, [])
        at = bisect_left(accesses, (number,))
        return at < len(accesses) and accesses[at][1:] == (READ, value)

    @cached_property
    def _accesses(self) -> dict[int, list[tuple[int, int, int]]]:
        """By address: each record's number, kind and value."""
        found = defaultdict(list)
        for number, (kind, _, _, _, address, value, _) in enumerate(RECORD.iter_unpack(self._records)):
            if kind in ACCESSES:
                found[address].append((number, kind, value))
        return found

    def _values(self, sizes: Mapping[int, int]) -> Iterator[tuple[int, int, int]]:
        for address, size in sizes.items():
            with contextlib.suppress(KeyError):
                if size:
                    yield address, size, int.from_bytes(self._memory.load(address, size), "little", signed=True)

    def _arrays(self) -> list[tuple[int, Variable]]:
        """The variables that may hold cells, with their addresses. A deep recursion's middle is passed over."""
        calls = self._calls[:4] + self._calls[4:][-4:]
        return [each for call in (None, *calls) for each in self._holders(call)]

    def _holders_in(self, call: Call | None) -> list[tuple[int, Variable]]:
        """Among the globals, for None."""
        variables = self._symbols.locals(call.function) if call else self._symbols.globals
        return [
            (each.offset + (call.frame if call and each.is_local else 0), each)
            for each in variables
            if each.type.kind in ("array", "struct") and not each.path and (not call or each.is_seen_from(call.site))
        ]


def _scalars(type: Type, address: int) -> Iterator[int]:
    if type.kind == "struct":
        for member in type.members:
            yield from _scalars(member.type, address + member.offset)
    elif type.kind == "vector":
        yield from range(address, address + type.size, type.size // 3)
    elif type.kind not in ("array", "string"):
        yield address
