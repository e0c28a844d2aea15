"""The frames of a replay on the board: the right drop, with what the program did over it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ..cells import EMPTY, Cell
from ..draw.frames import Frame, Part, Traced, frame, said
from ..messages import Message, message
from ..step import Step, named
from ..timeline import Timeline
from .accesses import Access, Round, inside
from .line_steps import part, traced
from .moments import Moments, Variables
from .parting import Drop, Fact
from .sentences import access_sentence, round_sentence
from .trace import Event

MOST_PARTS = 400
LAST_EVENTS = 200
"""The last step lights the lines of so many events."""


def board_frames(drop: Drop, fact: Fact | None, timeline: Timeline, ending: Message) -> list[Frame]:
    """One for each round. One more follows where the last does not tell how the program ended."""
    rounds, origin = drop.rounds, timeline.format.origin
    spans, maker = _spans(rounds, drop.trace.events), Frames(drop, timeline)
    has_end = _needs_end(drop, fact)
    frames = []
    for at, (each, span) in enumerate(zip(rounds, spans, strict=True)):
        if fact and fact.step == at:
            # These facts are about the program's own place; the others are about the right block's.
            depth = each.depth if fact.kind.startswith(("beside", "erased", "crash")) else None
            frames.append(maker.round(each._replace(depth=depth), span, fact.sentence(origin), fact.line))
        else:
            right = not fact and not has_end and at == len(rounds) - 1
            frames.append(maker.round(each, span, round_sentence(each, origin, right)))
    if has_end:
        if fact and fact.step == len(rounds):
            ending = fact.sentence(origin)
        elif drop.actions.printed:
            ending = message("replay.printed", cells=named(tuple(drop.actions.printed), origin))
        frames.append(maker.end(spans[-1][1] if spans else 0, ending))
    return frames


def _needs_end(drop: Drop, fact: Fact | None) -> bool:
    if not drop.rounds or (fact and fact.step == len(drop.rounds)):
        return True
    if not drop.finished:
        return not (fact and fact.kind.startswith("crash-"))
    writes = [each.copy for each in drop.rounds[-1].accesses if each.kind != "look"]
    return writes[-1:] != [drop.actions.main]


class Frames:
    """Makes the frames in order, and keeps what each copy of the board holds."""

    def __init__(self, drop: Drop, timeline: Timeline) -> None:
        self._drop, self._timeline, self._moments = drop, timeline, Moments(drop.trace)
        self._written: defaultdict[int, dict[Cell, bool]] = defaultdict(dict)
        self._copy = drop.actions.main
        self._cleared = False
        self._last_step: dict[str, str] | None = None
        self._last_part: dict[str, str] | None = None

    def round(self, each: Round, span: tuple[int, int], words: Message, line: int = 0) -> Frame:
        parts = [self._part(access) for access in each.shown[:MOST_PARTS]]
        for access in each.accesses:
            if access.kind != "look":
                self._copy = access.copy
                self._written[access.copy][access.cell] = access.kind == "paint"
        self._cleared |= each.kind == "after"
        last = each.accesses[-1]
        shown = traced(self._moments.lines(*span), line or last.line, self._variables(last.at), parts)
        shown.update({"looks": each.looks, "paints": each.written("paint"), "erases": each.written("erase")})
        return self._frame(each.depth, words, shown)

    def end(self, first: int, words: Message) -> Frame:
        """`first` is the event after the last round."""
        trace, actions = self._drop.trace, self._drop.actions
        end = len(trace.events)
        lines = (
            [trace.run.line]
            if trace.run.line
            else self._moments.lines(min(max(first, end - LAST_EVENTS), end - 1), end)
        )
        shown = traced(lines, lines[-1] if lines else None, self._variables(end), [])
        shown["paints"] = actions.printed
        if self._drop.finished:
            self._copy = actions.main
        self._written[self._copy].update(dict.fromkeys(actions.printed, True))
        return self._frame(None, words, shown)

    def _frame(self, depth: int | None, words: Message, shown: Traced) -> Frame:
        board, stop, written = self._drop.board, self._drop.stop, self._written[self._copy]
        if self._cleared:  # rows have moved, so no block is where it came to rest
            step = Step("end", self._drop.actions.final(board), words, 1)
        else:
            erased = (cell for cell, filled in written.items() if not filled and inside(cell, board))
            step = self._timeline[stop.top if depth is None else max(0, min(depth, stop.top))]
            step = step._replace(board=board.painted(erased, EMPTY), message=words)
            shown["painted"] = [cell for cell, filled in written.items() if filled]
        return {**frame(step, self._timeline.format), "table": (), "lit": (), "traced": shown}

    def _variables(self, at: int) -> Variables:
        before, self._last_step = self._last_step, self._moments.values(at)
        return self._moments.marked(self._last_step, before)

    def _part(self, access: Access) -> Part:
        before, self._last_part = self._last_part, self._moments.values(access.at)
        made = part(access.line, self._moments.marked(self._last_part, before))
        made["message"] = said(access_sentence(access, self._drop.board, self._timeline.format.origin))
        made["looks" if access.kind == "look" else "paints" if access.kind == "paint" else "erases"] = [access.cell]
        return made


def _spans(rounds: Sequence[Round], events: Sequence[Event]) -> list[tuple[int, int]]:
    """Each round's events. It keeps the lines that follow its last access, up to where a loop goes round again."""
    if not rounds:
        return []
    cuts = []
    for this, following in pairwise(rounds):
        first, last = following.accesses[0].at, following.accesses[-1].at
        theirs = {event.line for event in events[first : last + 1]} if following.kind != this.kind else set()
        cut = this.accesses[-1].at + 1
        while cut < first and events[cut - 1].line <= events[cut].line and events[cut].line not in theirs:
            if events[cut].kind == "line" and events[cut].line == events[first].line:
                break
            cut += 1
        cuts.append(cut)
    # The first round begins with its loop, not with the reading.
    start, end = rounds[0].accesses[0].at, rounds[-1].accesses[-1].at + 1
    own = {event.line for event in events[start : cuts[min(1, len(cuts) - 1)] if cuts else end]}
    while start and events[start - 1].line in own:
        start -= 1
    return list(pairwise([start, *cuts, end]))
