"""Steps as JSON: what the front end draws, and what an embed stores to do without Python.

The types are mirrored in web/player/reel.ts. Raise `VERSION` when their meaning changes: an element that meets
another version computes the steps again from the input.
"""

import json
import re
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from typing import Any

from .drop import Block
from .errors import Remark
from .messages import Message, message
from .picture import EMPTY
from .problem import Problem
from .step import Step
from .timeline import Timeline

VERSION = 1
UPCOMING = 5

Json = dict[str, Any]


def reel(problem: Problem, number: int, timeline: Timeline, steps: Iterable[Step], start: int = 0) -> Json:
    """A case's outline, with the frames of `steps`, the first of which is step `start`."""
    format, moves, result = problem.format, timeline.case.moves, timeline.result
    rules = format.rules
    entered = moves[: len(timeline.starts) - 1]
    if rules.scores:
        summary = message("summary.game", score=result.score, rows=result.rows)
    else:
        summary = message("summary.blocks", count=result.dropped, total=len(moves))
    return {
        "version": VERSION,
        "format": format.name,
        "case": number,
        "cases": len(problem.cases),
        "length": len(timeline),
        "output": format.write_output(number, result),
        "summary": None if format.single else said(summary),
        "warnings": [remarked(warning) for warning in problem.warnings],
        "layout": layout(timeline),
        "listing": ["set-up", "repeat", "look", "stop", "down"]
        + ["overflow"] * (rules.entry == "above")
        + ["paint"]
        + ["clear"] * rules.clears
        + ["print"],
        "blocks": len(moves),
        "starts": timeline.starts[: len(entered)],
        "start": start,
        "frames": frames(timeline, steps),
    }


def layout(timeline: Timeline) -> Json:
    format, (board, moves) = timeline.format, timeline.case
    above = format.rules.entry == "above"
    return {
        "height": board.height,
        "width": board.width,
        "origin": format.origin,
        "lettered": format.lettered,
        "boxed": format.single,
        # Room above the board for entering blocks, and beneath the sentinel for a box's blank rows.
        "sky": max((move.piece.height for move in moves), default=1) if above else 0,
        "cellar": max(0, moves[0].piece.height - moves[0].piece.cells[-1][0] - 2) if format.single else 0,
    }


def frames(timeline: Timeline, steps: Iterable[Step]) -> list[Json]:
    """Each frame holds only the fields that differ from the one before."""
    changes, before = [], dict[str, Any]()
    for step in steps:
        now = frame(step, timeline.format.origin)
        upcoming = () if timeline.format.single else timeline.case.moves[step.number : step.number + UPCOMING]
        now["upcoming"] = [move.piece.rows for move in upcoming]
        changes.append({name: value for name, value in now.items() if name not in before or before[name] != value})
        before = now
    return changes


def frame(step: Step, origin: int) -> Json:
    block = step.block or step.placed
    return {
        "kind": step.kind,
        "board": step.board.rows,
        "piece": step.piece,
        "blue": step.blue,
        "orange": step.orange,
        "hits": step.hits,
        "placed": step.placed.cells if step.placed else (),
        "full": step.full,
        "letter": block.piece.letter if block else "",
        "box": [block.top, block.left, block.piece.height, block.piece.width] if block else None,
        "number": step.number,
        "message": said(step.message),
        "table": _table(step, block, origin) if block else [],
        "lit": _lit(step),
    }


def _table(step: Step, block: Block, origin: int) -> list[list[int | None]]:
    """`j`, `low[j]`, `cnt[j]`, the column looked at, and what is there. A gap splits a column's line in two."""
    piece, top, left = block
    lines: list[list[int | None]] = []
    for c in range(piece.width):
        column = "".join(row[c] for row in piece.rows)
        for part in re.finditer(f"[^{EMPTY}]+", column):
            low = top + part.end()
            lines.append([c + 1, low + origin, len(part[0]), left + c + origin, int(step.board.filled(low, left + c))])
        if not column.strip(EMPTY):
            lines.append([c + 1, None, 0, None, None])
    return lines


def _lit(step: Step) -> list[str]:
    """The lines of the listing that this step carries out."""
    lines = {
        "fall": ["look", "down"],
        "stop": ["look", "stop"],
        "lock": ["paint"],
        "clear": ["clear"],
        "end": ["overflow", "print"] if step.block else ["print"],
    }
    return ["set-up"] * step.entering + lines[step.kind]


def said(words: Message) -> Json:
    return {"key": words.key, "args": words.args}


def remarked(remark: Remark) -> Json:
    return {**said(remark.message), "line": remark.line, "column": remark.column, "case": remark.case}


def digest(text: str) -> int:
    """Ties stored steps to their input. It ignores spacing, which editors and minifiers change."""
    return zlib.crc32(re.sub(r"[\t-\r \ufeff]", "", text).encode("utf-8", "replace"))


def stored(text: str, problem: Problem, number: int = 1, others: Iterable[int] = ()) -> str:
    """The `steps` attribute for a case of `text`, and any `others`: whole reels, deflated, in URL-safe Base64."""
    timelines = ((each, Timeline(problem.case(each), problem.format)) for each in (number, *others))
    shown, *rest = (reel(problem, each, timeline, timeline) for each, timeline in timelines)
    whole = {**shown, "digest": digest(text)} | ({"others": rest} if rest else {})
    packed = zlib.compress(json.dumps(whole, separators=(",", ":")).encode(), 9)
    return urlsafe_b64encode(packed).decode().rstrip("=")
