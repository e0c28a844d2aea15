"""What a step says that the program did, and what a single look or paint says."""

from ..board import Board
from ..messages import Message, message
from ..step import named
from .accesses import Access, Round, inside

MOST_NAMED = 6
DIGITS = {ord("0"): "'0'", ord("1"): "'1'"}


def round_sentence(each: Round, origin: int, right: bool) -> Message:
    """`right` is for the last round of a program whose output is."""
    looks, paints, erases = (*each.looks,), (*each.written("paint"),), (*each.written("erase"),)
    if each.kind == "after":
        return message("replay.after.right" if right else "replay.after", count=len(paints) + len(erases))
    if each.kind == "search" and paints:  # the old place is wiped as a matter of course
        erases = ()
    if paints or erases:
        key = "replay.moves" if paints and erases else "replay.erases" if erases else "replay.paints"
        return message(
            key + ".right" * (right and not erases), cells=named(paints, origin), erased=named(erases, origin)
        )
    filled = (*dict.fromkeys(access.cell for access in each.accesses if access.filled),)
    failed = any(access.value is None for access in each.accesses)
    key = "replay.looks.filled" if filled else "replay.looks" if failed else "replay.looks.empty"
    key += ".many" * (len(looks) > MOST_NAMED)
    return message(key, cells=named(looks, origin), count=len(looks), filled=named(filled, origin))


def access_sentence(access: Access, board: Board, origin: int) -> Message:
    where = "" if inside(access.cell, board) else ".beneath" if access.cell[0] >= board.height else ".outside"
    if access.value is None:
        key = f"replay.fact.crash-{'look' if access.kind == 'look' else 'paint'}{where or '.outside'}"
    elif access.kind == "look":
        key = f"replay.look{where or ('.filled' if access.filled else '.empty')}"
    else:
        key = f"replay.{access.kind}{where and '.outside'}"
    value = DIGITS.get(access.value or 0, access.value or 0)
    return message(key, line=access.line, cells=named((access.cell,), origin), value=value)
