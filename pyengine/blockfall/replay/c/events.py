"""From a run's records to its events."""

import re
from collections.abc import Iterator, Sequence

from ..trace import MOST_EVENTS, Event
from .memory import WORD, Call, Memory, Moment, Store, element_size, is_unset
from .records import BASES, CHANGED, CUT, KNOWN, LINE, READ, RECORD, UNFINISHED, WRITE
from .symbols import Symbols, Type

HEAP_PLACE, STACK_PLACE, STACK_REACH = 2**40, 2**46, 2**30
"""Where the heap and the stack are said to be, when their addresses differ between runs."""
POINTERS = {4: range(2**16, 2**29), 8: range(2**22, 2**47)}
HOLDERS = ("array", "struct")
LIKE_A_CELL = range(-1, ord("9") + 1)


class Decoder:
    def __init__(self, symbols: Symbols, lines: Sequence[str]) -> None:
        self._symbols, self._lines = symbols, lines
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
        self._named: dict[tuple[int, int, int], set[int]] = {}

    def read(self, records: bytes) -> None:
        events, history, calls, memory = self.events, self.history, self._calls, self._memory
        pointer_size = self._symbols.pointer_size
        pointers, kept = POINTERS[pointer_size], set[int]()
        named, has_returned = set[int](), False
        whole = memoryview(records)[: len(records) - len(records) % RECORD.size]
        for kind, size, instruction, site, address, value, stack in RECORD.iter_unpack(whole):
            if kind in (KNOWN, CHANGED):
                if kind == CHANGED and address in memory.words:
                    self._changed.append((address, memory.words[address] ^ value & WORD))
                memory.words[address] = value & WORD
                history.append((address, 0, value & WORD))
                continue
            if self._changed:
                self._report_changes()
            if kind == CUT or len(events) > MOST_EVENTS:
                self.cut = True
                break
            if kind == LINE:
                self._line(value, site, address, stack)
                named, has_returned = self._named_on_line(calls[-1]), False
            elif kind == BASES:
                self._heap, self._stack = address, stack
            elif calls and kind & ~UNFINISHED in (READ, WRITE):
                while calls[-1].frame < stack and len(calls) > 1:
                    calls.pop()
                    named, has_returned = self._named_on_line(calls[-1]), True
                row = calls[-1].site if has_returned else site
                site = site << 16 | instruction
                # An index that goes astray may land on anything, so what has reached cells before is always kept.
                is_pointer = size == pointer_size and value in pointers
                if (site in kept and not (is_pointer and stack < self._line_stack)) or not (
                    is_pointer or (address in named and kind < UNFINISHED)
                ):
                    kept.add(site)
                    self._sizes[address] = size
                    history.append(Moment(len(events), calls[-1], row, False))
                    name = "read" if kind & ~UNFINISHED == READ else "write"
                    shown = None if kind & UNFINISHED else value
                    events.append(Event(name, calls[-1].line, self._place(address), shown, site))
                if kind == WRITE:
                    memory.store(address, size, value)
                    history.append((address, size, value))
        self._report_changes()
        self.cut |= len(events) > MOST_EVENTS
        del events[MOST_EVENTS:]

    def _line(self, line: int, site: int, frame: int, stack: int) -> None:
        calls, function = self._calls, self._symbols.function(site)
        while calls and calls[-1].frame < (frame or stack):
            calls.pop()
        last = calls.pop() if calls else None
        is_level = last and last.frame == (frame or stack)
        # Without a frame pointer, a lower stack is either another call or an array of varying length.
        if last and last.function == function and (is_level or not (frame or site == last.entry)):
            calls.append(Call(function, last.frame, last.entry, site, line))
            is_new = line != last.line or stack == self._line_stack or site <= last.site
        else:
            if last and not is_level:
                calls.append(last)
            calls.append(Call(function, frame or stack, site, site, line))
            is_new = True
        self._line_stack = stack
        if is_new:
            self.history.append(Moment(len(self.events), calls[-1], site, True))
            self.events.append(Event("line", line))

    def _place(self, address: int) -> int:
        if abs(address - self._stack) < STACK_REACH:
            return address - self._stack + STACK_PLACE
        return address - self._heap + HEAP_PLACE if 0 <= address - self._heap < 2**32 else address

    def _is_on_stack(self, address: int) -> bool:
        """WebAssembly's stack is lowest in memory."""
        return abs(address - self._stack) < STACK_REACH or address <= self._calls[0].frame + 2**12 < 2**32

    def _named_on_line(self, call: Call) -> set[int]:
        """The addresses of the plain variables that its line names, and of those that the compiler made up."""
        key = call.site, call.line, call.frame
        if key not in self._named:
            words = {"this", *re.findall(r"\w+", "".join(self._lines[call.line - 1 : call.line]))}
            self._named[key] = {
                address
                for each in (*self._symbols.globals, *self._symbols.locals(call.function))
                if (each.name in words or each.name.startswith("__")) and not each.is_indirect
                for address in _scalars(each.type, each.offset + call.frame * each.is_local)
            }
        return self._named[key]

    def _report_changes(self) -> None:
        """What `scanf`, `memcpy` and the like did to arrays becomes writes, with site 0."""
        changed, self._changed = self._changed, []
        if not self._calls:
            return
        call, arrays = self._calls[-1], list(self._arrays())
        writes, in_heap = list[tuple[int, int]](), list[tuple[int, int]]()
        for word, bits in changed:
            near = [(start, type) for start, type in arrays if start - 8 < word < start + type.size]
            if not near and self._is_on_stack(word):
                continue
            for address in range(word, word + 8):
                size = 0 if near else self._sizes.get(address, 0)
                for start, type in near:
                    if start <= address < start + type.size:
                        size = element_size(type, address - start, self._symbols)
                if size and address + size <= word + 8 and bits >> 8 * (address - word) & (1 << 8 * size) - 1:
                    value = int.from_bytes(self._memory.load(address, size), "little", signed=True)
                    if not (near and is_unset(value, size)):
                        (writes if near else in_heap).append((address, value))
        if all(value in LIKE_A_CELL for _, value in in_heap):  # or it is the allocator, using what was freed
            writes += in_heap
        if writes:
            self.history.append(Moment(len(self.events), call, call.site, False))
            self.events += (Event("write", call.line, self._place(address), value) for address, value in sorted(writes))

    def _arrays(self) -> Iterator[tuple[int, Type]]:
        """The variables that may hold cells, with their addresses."""
        yield from ((each.offset, each.type) for each in self._symbols.globals if each.type.kind in HOLDERS)
        for call in self._calls[:4] + self._calls[4:][-4:]:
            for each in self._symbols.locals(call.function):
                if each.type.kind in HOLDERS and not each.is_indirect and each.is_seen_from(call.site):
                    yield each.offset + call.frame * each.is_local, each.type


def _scalars(type: Type, address: int) -> Iterator[int]:
    if type.kind == "struct":
        for member in type.members:
            yield from _scalars(member.type, address + member.offset)
    elif type.kind == "vector":
        yield from range(address, address + type.size, type.size // 3)
    elif type.kind not in ("array", "string"):
        yield address
