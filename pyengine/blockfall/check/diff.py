"""Saying what can be seen in one wrong board, with no guess at the cause."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..board import Board
from ..cells import EMPTY, FILLED, Cell
from ..drop import Block
from ..messages import Message, message
from ..problems.format import Format
from .model import simulate
from .suite import TestCase


class Diff(NamedTuple):
    remarks: tuple[Message, ...]
    outline: tuple[Cell, ...] = ()
    """Where the program's block ended up, as far as can be told."""
    in_part: Block | None = None
    """A block that may have left the board in part, or may only have been drawn in part."""


def differing(right: Board, theirs: Board) -> list[Cell]:
    return [(r, c) for r in range(right.height) for c in range(right.width) if right.rows[r][c] != theirs.rows[r][c]]


def plain(board: Board) -> Board:
    """A program that adds its block to the board prints 2 where they overlap; that is a filled cell."""
    return Board(row.replace("2", FILLED) for row in board.rows)


def diff(test: TestCase, index: int, theirs: Board, draws_whole: bool | None = None) -> Diff:
    """What is wrong with a program's board for the test's case at `index`.

    `draws_whole` says whether the program draws all of a block that is on the board, if that is known.
    """
    format, case, digits, result = test.format, test.cases[index], test.checks.digits, test.results[index]
    (right,) = simulate(format, [case], ())
    odd = [(r, c) for r, c in theirs.cells if theirs.rows[r][c] != FILLED] if digits else []
    remarks = [message("check.seen.odd", **_place(format, odd[0]))] if odd else []
    theirs = plain(theirs) if digits else theirs
    cells = differing(right.board, theirs)
    if not cells:
        return Diff(tuple(remarks))

    if format.rules.clears and (full := theirs.full_rows()) and not right.board.full_rows():
        remarks.append(message("check.seen.full-row", row=full[-1] + format.origin))
    lost = [cell for cell in cells if not theirs.filled(*cell)]
    gained = [cell for cell in cells if not right.board.filled(*cell)]
    changed = [cell for cell in cells if theirs.filled(*cell) and right.board.filled(*cell) and cell not in odd]
    blocks = () if result.rows else right.blocks  # once rows have moved, no block is where it came to rest
    seen = Diff(_erased(format, case.board, blocks, lost) if lost == cells else ())
    if not seen.remarks:
        seen = _misplaced(format, right.board, blocks, theirs, draws_whole)
        if seen.remarks and not seen.in_part:
            return seen._replace(remarks=(*seen.remarks, *remarks))

    for key, group in (("lost", lost), ("gained", gained), ("changed", changed)):
        if group:
            remarks.append(message(f"check.seen.{key}", count=len(group), **_place(format, group[0])))
    remarks += seen.remarks
    added = [cell for cell in theirs.cells if not case.board.filled(*cell)]
    if len(blocks) == len(case.moves) == 1:
        remarks += _reshaped(blocks[0], added)
    if result.ended and gained:
        remarks.append(message("check.seen.ends-at", number=result.dropped + 1))
    outline = () if result.rows else tuple(added if format.one_block else gained + changed)
    return Diff(tuple(remarks), outline, seen.in_part)


def _erased(format: Format, before: Board, blocks: tuple[Block, ...], lost: list[Cell]) -> tuple[Message, ...]:
    """Whether every lost cell had settled already when the blank part of some block's box came to lie on it."""
    settled, covering = set(before.cells), {}
    for number, block in enumerate(blocks, 1):
        piece, top, left = block
        box = {(top + r, left + c) for r in range(piece.height) for c in range(piece.width)}
        covering.update(dict.fromkeys(box & settled, number))
        settled.update(block.cells)
    if not covering.keys() >= set(lost):
        return ()
    return (message(f"check.seen.{_which(format)}.erased", number=covering[lost[0]], count=len(lost)),)


def _misplaced(
    format: Format, right: Board, blocks: tuple[Block, ...], theirs: Board, draws_whole: bool | None
) -> Diff:
    """Whether all is well but for the place of one block."""
    before = right
    for number in range(len(blocks), 0, -1):
        block, key = blocks[number - 1], f"check.seen.{_which(format)}"
        others, before = right.painted(block.cells, EMPTY), before.painted(block.cells, EMPTY)
        if theirs == others:
            return Diff((message(f"{key}.missing", number=number), _stop(format, "belongs", before, block)))
        if not (moved := next((each for each in _places(block, others) if _drawn(others, each, theirs)), None)):
            continue
        rows, columns, visible = moved.top - block.top, moved.left - block.left, _inside(moved, others)
        if set(visible) < set(block.cells) and not draws_whole:
            maybe = draws_whole is None and rows > 0 and not columns
            return Diff((message("check.seen.maybe-sunk"),) * maybe, in_part=block)
        ways = (columns, "right", "left"), (rows, "low", "high")
        said = [
            message(f"{key}.{more if by > 0 else less}", number=number, count=abs(by)) for by, more, less in ways if by
        ]
        return Diff((*said, *_key_facts(format, before, block, moved)), visible)
    return Diff(())


def _key_facts(format: Format, before: Board, block: Block, moved: Block) -> Iterator[Message]:
    """What a block met, or did not meet, on its way to `moved`. Its right place is `block`."""
    overlaps = [cell for cell in _inside(moved, before) if before.filled(*cell)]
    hits = [cell for cell in block.hits(before) if cell[0] < before.height]
    if moved.left == block.left and moved.top < block.top:
        yield _stop(format, "free", before, block)
        if beside := _beside(before, moved):
            yield message("check.seen.beside", **_place(format, beside))
        return
    if moved.left == block.left and hits:
        key = "overlaps-stop" if hits[0] in overlaps else "passed"
        yield message(f"check.seen.{key}", **_place(format, hits[0]))
    elif overlaps:
        yield message("check.seen.overlaps", **_place(format, overlaps[0]))
    if beneath := sum(r >= before.height for r, _ in moved.cells):
        yield message("check.seen.sunk", count=beneath)


def _stop(format: Format, key: str, before: Board, block: Block) -> Message:
    """A sentence that ends with what the block lands on."""
    hit = min(block.hits(before))
    if hit[0] == before.height:
        return message(f"check.seen.{key}.floor")
    return message(f"check.seen.{key}.cell", **_place(format, hit))


def _beside(board: Board, block: Block) -> Cell | None:
    """The nearest filled cell that is in or around a block's box, but in none of the block's own columns."""
    (piece, top, left), own = block, {c for _, c in block.cells}
    near = [
        (r, c)
        for r in range(max(top, 0), min(top + piece.height + 1, board.height))
        for c in range(max(left - 1, 0), min(left + piece.width + 1, board.width))
        if c not in own and board.filled(r, c)
    ]
    return min(near, key=lambda cell: min(abs(cell[0] - r) + abs(cell[1] - c) for r, c in block.orange), default=None)


def _reshaped(block: Block, added: list[Cell]) -> list[Message]:
    """Whether the cells that the program added are the block's shape, turned over."""
    shapes = {
        "": block.cells,
        "upside-down": [(-r, c) for r, c in block.cells],
        "mirrored": [(r, -c) for r, c in block.cells],
        "transposed": [(c, r) for r, c in block.cells],
        "half-turn": [(-r, -c) for r, c in block.cells],
    }
    found = [name for name, cells in shapes.items() if _shape(cells) == _shape(added)]
    return [message("check.whole.block", how=f"check.whole.{name}") for name in found[:1] if name]


def _shape(cells: Iterable[Cell]) -> list[Cell]:
    ordered = sorted(cells)
    return [(r - ordered[0][0], c - ordered[0][1]) for r, c in ordered]


def _which(format: Format) -> str:
    return "block" if format.one_block else "numbered"


def _place(format: Format, cell: Cell) -> dict[str, int]:
    return {"row": cell[0] + format.origin, "column": cell[1] + format.origin}


def _places(block: Block, board: Board) -> Iterator[Block]:
    """Other places for a block: in its own columns first, and the nearest first."""
    for columns in sorted(range(-board.width, board.width + 1), key=abs):
        for rows in sorted(range(-board.height, board.height + 1), key=abs):
            if rows or columns:
                yield block.moved(rows, columns)


def _inside(block: Block, board: Board) -> tuple[Cell, ...]:
    return tuple((r, c) for r, c in block.cells if 0 <= r < board.height and 0 <= c < board.width)


def _drawn(others: Board, block: Block, theirs: Board) -> bool:
    """Whether `theirs` is `others` with this block on it. One cell at the side could be anything."""
    cells, letter = _inside(block, others), block.piece.letter
    if any(theirs.rows[r][c] != letter for r, c in cells) or not cells:
        return False
    whole_width = all(0 <= c < others.width for _, c in block.cells)
    return (whole_width or len(cells) > 1) and others.painted(cells, letter) == theirs
