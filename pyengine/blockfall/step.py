"""Steps: one for each place that a block visits, one for the lock, one for a clear, one for the end."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from .board import Board
from .drop import Block
from .game import DOWN, DROP, LEFT, RIGHT, TURN, Game
from .messages import Message, message
from .picture import Cell
from .piece import Move

Kind = Literal["fall", "stop", "lock", "clear", "end"]

STEERED = {LEFT: "step.left", RIGHT: "step.right", TURN: "step.turn"}


class Step(NamedTuple):
    kind: Kind
    board: Board
    """The settled cells, without the falling block."""
    message: Message
    number: int
    """Which block, from 1."""
    block: Block | None = None
    """The falling block; at the end, the block that did not fit."""
    placed: Block | None = None
    """The block that has just settled."""
    full: tuple[int, ...] = ()
    """At a lock, the rows about to vanish; at a clear, where they were."""
    entering: bool = False

    @property
    def piece(self) -> tuple[Cell, ...]:
        return self.block.cells if self.block else ()

    @property
    def blue(self) -> tuple[Cell, ...]:
        return self.block.blue if self.block and self.kind != "end" else ()

    @property
    def orange(self) -> tuple[Cell, ...]:
        return self.block.orange if self.block and self.kind != "end" else ()

    @property
    def hits(self) -> tuple[Cell, ...]:
        return self.block.hits(self.board) if self.block and self.kind != "end" else ()


def named(cells: tuple[Cell, ...], origin: int) -> str:
    """Cells as the problem numbers them; a long list is cut short."""
    return ", ".join(f"({r + origin},\xa0{c + origin})" for r, c in cells[:6]) + ", …" * (len(cells) > 6)


def block_steps(game: Game, move: Move, origin: int) -> Iterator[Step]:
    """Play one block. `origin` is the number of the first row and column, for the messages."""
    if not game.enter(move.piece, move.column):
        return
    yield look(game, origin, entering=True)
    for letter in DROP if move.path is None else move.path:
        if letter == DROP:
            while game.fall():
                yield look(game, origin, DOWN if move.path else None)
            yield from lock(game, origin)
        elif game.act(letter):
            yield look(game, origin, letter)


def look(game: Game, origin: int, steered: str | None = None, entering: bool = False) -> Step:
    """The step that looks at the orange cells."""
    board, block = game.board, game.block
    assert block
    hits = block.hits(board)
    cells = named(hits or block.orange, origin)
    count = len(hits or block.orange)
    if steered in STEERED:
        said = message(STEERED[steered] + (".blocked" if hits else ".free"), cells=cells, count=count)
    elif not hits:
        boxed = game.rules.entry == "top" and not game.rules.clears  # only there does the problem speak of `shift`
        key = "step.fall" if not entering else "step.enter" if boxed else "step.enter-at"
        said = message(key, cells=cells, count=count, shift=block.left + origin)
    elif all(row == board.height for row, _ in hits):
        said = message("step.floor", cells=cells, count=count, row=board.height + origin)
    else:
        said = message("step.stop-at-once" if entering else "step.stop", cells=cells, count=count)
    return Step("stop" if hits else "fall", board, said, game.count + 1, block, entering=entering)


def lock(game: Game, origin: int) -> Iterator[Step]:
    """Settle a block that has stopped."""
    before, block = game.board, game.block
    assert block
    if not game.lock():
        return
    merged = before.merged(block)
    full = merged.full_rows()
    rows = ", ".join(str(row + origin) for row in full)
    key = "step.lock" if not full else "step.lock-full" if game.rules.clears else "step.lock-stays"
    said = message(key, cells=named(block.cells, origin), rows=rows, count=len(full))
    vanishing = full if game.rules.clears else ()
    yield Step("lock", merged, said, game.count, placed=block, full=vanishing)
    if vanishing:
        yield Step("clear", game.board, message("step.clear", rows=rows, count=len(full)), game.count, full=full)


def end(game: Game, blocks: int, single: bool) -> Step:
    """The last step of a case that had so many blocks."""
    key = f"step.end-{game.ending}" if game.over else "step.end-single" if single else "step.end"
    if game.rules.scores:  # a played game has no set number of blocks
        key, blocks = key if game.over else "step.end-record", game.count
    misfit = game.block if game.over else None
    said = message(key, count=game.count, total=blocks, number=game.count + 1)
    return Step("end", game.board, said, game.count + (misfit is not None), misfit)
