"""The frames of a replay on the board: the right drop, with what the program did over it."""

from collections.abc import Sequence
from itertools import pairwise

from ..board import Board
from ..cells import EMPTY, Cell
from ..draw.frames import Frame, Part, frame, said
from ..messages import Message, message
from ..step import Step, named
from ..timeline import Timeline
from .accesses import Access, changed, inside
from .line_steps import part, traced
from .moments import Moments
from .parting import Drop, Fact
from .rounds import Round
from .trace import Event

MOST_PARTS = 400


def board_frames(drop: Drop, fact: Fact | None, timeline: Timeline, ending: Message) -> list[Frame]:
    """One for each round. One more follows where the last does not tell how the program ended."""
    board, stop, trace, actions, rounds = drop
    format, moments, origin = timeline.format, Moments(trace), timeline.format.origin
    frames: list[Frame] = []
    painted: dict[Cell, None] = {}
    before = earlier = None
    spans = _spans(rounds, trace.events)
    for at, (each, span) in enumerate(zip(rounds, spans, strict=True)):
        parts = []
        for access in each.accesses[:MOST_PARTS]:
            now = moments.values(access.at)
            parts.append(_part(access, board, origin, part(access.line, moments.marked(now, earlier))))
            earlier = now
        for access in each.accesses:
            if access.kind == "paint":
                painted[access.cell] = None
            elif access.kind == "erase":
                painted.pop(access.cell, None)
                board = board.painted([access.cell] * inside(access.cell, board), EMPTY)

        parts_here = fact is not None and fact.step == at
        words = (
            fact.sentence(origin)
            if fact and parts_here
            else _sentence(each, origin, not fact and at == len(rounds) - 1)
        )
        depth = stop.top if each.depth is None else max(0, min(each.depth, stop.top))
        if fact and parts_here and fact.kind not in ("beside", "erased") and not fact.kind.startswith("crash"):
            depth = stop.top
        step = timeline[depth]._replace(board=board, message=words)
        if each.kind == "after":  # rows have moved, so no block is where it came to rest
            board, painted = changed(drop.board, actions.accesses), {}
            step = Step("end", board, words, 1)
        now, last = moments.values(each.accesses[-1].at), each.accesses[-1].line
        shown = traced(
            moments.lines(*span), fact.line or last if fact and parts_here else last, moments.marked(now, before), parts
        )
        shown.update({"looks": each.cells("look"), "paints": each.cells("paint"), "erases": each.cells("erase")})
        shown["painted"] = list(painted)
        frames.append({**frame(step, format), "table": (), "lit": (), "traced": shown})
        before = now

    if (
        (fact and fact.step == len(rounds))
        or actions.printed
        or not rounds
        or ((trace.cut or trace.run.fault) and not (fact and fact.kind.startswith("crash-")))
    ):
        words = message("replay.printed", cells=named(tuple(actions.printed), origin)) if actions.printed else ending
        words = fact.sentence(origin) if fact and fact.step == len(rounds) else words
        first, end = spans[-1][1] if spans else 0, len(trace.events)
        lines = (
            [trace.run.line]
            if trace.run.line
            else moments.lines(max(first, end - 200), end) or moments.lines(end - 1, end)
        )
        last_frame = (
            frames[-1]
            if frames and rounds[-1].kind == "after"
            else frame(timeline[stop.top]._replace(board=board), format)
        )
        shown = traced(lines, lines[-1] if lines else None, moments.marked(moments.values(end), before), [])
        shown.update({"paints": actions.printed, "painted": [*painted, *actions.printed]})
        frames.append({**last_frame, "message": said(words), "table": (), "lit": (), "traced": shown})
    return frames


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


def _sentence(each: Round, origin: int, right: bool) -> Message:
    """`right` is for the last round of a program whose output is."""
    looks, paints, erases = (tuple(each.cells(kind)) for kind in ("look", "paint", "erase"))
    filled = tuple(dict.fromkeys(access.cell for access in each.accesses if access.kind == "look" and access.filled))
    if each.kind == "after":
        return message("replay.after.right" if right else "replay.after", count=len({*paints, *erases}))
    if paints or erases:
        key = "replay.moves" if paints and erases else "replay.erases" if erases else "replay.paints"
        key += ".right" * (right and not erases)
        return message(key, cells=named(paints, origin), erased=named(erases, origin))
    failed = any(access.value is None for access in each.accesses)
    key = "replay.looks.filled" if filled else "replay.looks" if failed else "replay.looks.empty"
    return message(key, cells=named(looks, origin), count=len(looks), filled=named(filled, origin))


def _part(access: Access, board: Board, origin: int, made: Part) -> Part:
    where = "" if inside(access.cell, board) else ".beneath" if access.cell[0] >= board.height else ".outside"
    if access.value is None:
        key = f"replay.fact.crash-{'look' if access.kind == 'look' else 'paint'}{where or '.outside'}"
    elif access.kind == "look":
        key = f"replay.look{where or ('.filled' if access.filled else '.empty')}"
    else:
        key = f"replay.{access.kind}{where and '.outside'}"
    value = "" if access.value is None else repr(chr(access.value)) if access.value in (48, 49) else access.value
    made["message"] = said(message(key, line=access.line, cells=named((access.cell,), origin), value=value))
    cells = [access.cell]
    made["looks" if access.kind == "look" else "paints" if access.kind == "paint" else "erases"] = cells
    return made
