"""The lines that a trace points to. A true fact can point to an innocent line, so these are only places to look."""

from collections import Counter

from .parting import Drop, Fact

OF_PAINTING = ("erased", "elsewhere", "left", "right", "crash-paint")
AFTER_THE_SEARCH = ("no-paint", "clearing", "printing")


def suspects(drop: Drop, fact: Fact | None) -> tuple[int, ...]:
    """The likeliest first."""
    if not fact:
        return ()
    looking = [look.line for _, look in drop.looks[-1:]]
    painting = [each.line for _, each in drop.changes[-1:]]
    deciding = deciding_line(drop)
    kind = fact.kind.partition(".")[0]
    if kind == "clearing":
        lines = _following(drop)
    elif kind in AFTER_THE_SEARCH:
        lines = [*painting, *_following(drop)[:2], deciding]
    elif kind in OF_PAINTING:
        lines = [fact.line, *painting, deciding, *looking]
    elif kind in ("saw-cell", "saw-floor", "high"):
        lines = [deciding, fact.line, *looking, *painting]
    else:
        lines = [fact.line, *looking, deciding]
    return tuple(dict.fromkeys(filter(None, lines)))


def search_lines(drop: Drop, fact: Fact | None) -> Counter[int]:
    """How often each line ran during the search. Empty if it was not the search that went wrong."""
    looks = drop.looks
    if not (fact and looks) or fact.kind.partition(".")[0] in (*OF_PAINTING, *AFTER_THE_SEARCH):
        return Counter()
    return Counter(each.line for each in drop.trace.events[looks[0][1].at : looks[-1][1].at] if each.kind == "line")


def deciding_line(drop: Drop) -> int:
    """The last line before the painting that also ran during the search, or 0."""
    events, looks = drop.trace.events, drop.looks
    if not looks:
        return 0
    first, last = looks[0][1].at, looks[-1][1].at
    searching = {event.line for event in events[first : last + 1]}
    end = next((each.at for _, each in drop.changes if each.at > last), len(events))
    return next((event.line for event in reversed(events[last:end]) if event.line in searching), 0)


def _following(drop: Drop) -> list[int]:
    """The lines that first ran once the search and the painting were over, in order."""
    end = max((each.at for _, each in (*drop.looks, *drop.changes)), default=len(drop.trace.events))
    earlier = {event.line for event in drop.trace.events[: end + 1]}
    return [*dict.fromkeys(event.line for event in drop.trace.events[end:] if event.line not in earlier)]
