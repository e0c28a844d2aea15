"""The lines that a trace points to. A true fact can point to an innocent line, so these are only places to look."""

from .parting import Drop, Fact


def suspects(drop: Drop, fact: Fact | None) -> tuple[int, ...]:
    """The likeliest first."""
    if not fact:
        return ()
    looking = [look.line for _, look in drop.looks[-1:]]
    painting = [each.line for _, each in drop.changes[-1:]]
    deciding = deciding_line(drop)
    kind = fact.kind.partition(".")[0]
    if kind in ("erased", "elsewhere", "left", "right", "no-paint", "clearing"):
        lines = [fact.line, *painting, deciding, *looking]
    elif kind in ("saw-cell", "saw-floor", "high"):
        lines = [deciding, fact.line, *looking, *painting]
    else:
        lines = [fact.line, *looking, deciding, *painting]
    return tuple(dict.fromkeys(filter(None, lines)))


def deciding_line(drop: Drop) -> int:
    """The last line before the painting that also ran during the search, or 0."""
    events, looks = drop.trace.events, drop.looks
    if not looks:
        return 0
    first, last = looks[0][1].at, looks[-1][1].at
    searching = {event.line for event in events[first : last + 1]}
    end = next((each.at for _, each in drop.changes if each.at > last), len(events))
    return next((event.line for event in reversed(events[last:end]) if event.line in searching), 0)
