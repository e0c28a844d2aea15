"""Inputs for `nthu`. A field starts empty, so whatever a block must meet is built from other blocks."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from string import ascii_lowercase

from ...board import Board
from ...cells import EMPTY
from ...piece import TETROMINOES, Move, Piece
from ...rng import Rng
from ...rules import Rules
from ...settle import Pile
from ..problem import Case
from .reader import LEAST_SIDE, MOST_SIDE, PROMISED_CASES

Recipe = Callable[[], tuple[Case, ...]]

SEED = 14322
SIDES = range(LEAST_SIDE, MOST_SIDE + 1)
SHAPES = tuple(shape for tetromino in TETROMINOES.values() for shape in tetromino.turns())
UPRIGHT, FLAT = Piece("#/#/#/#"), Piece("####")

# A field's size, then each block and its column. Each is the plainest game for some common mistake.
GAMES = {
    "floor": "6 5  .t./ttt 1",
    "stack": "9 5  i/i/i/i 1  oo/oo 1  l./l./ll 2",
    "overhang": "8 5  i/i/i/i 0  jjjj 0  oo/oo 2",
    "arm": "6 6  oo/oo 0  ss/.s/.s 1  ttt/.t. 3",
    "last step": "5 5  zzzz 0  tt/.t/.t 3",
    "hollow": "6 5  zzzz 0  ss/.s/.s 3  .tt/tt. 0",
    "full row": "6 4  iiii 0  oo/oo 0  kk/kk 2",
    "top row": "4 4  i/i/i/i 0  oo/oo 2",
    "overflow": "5 4  i/i/i/i 0  oo/oo 0",
    "after the end": "5 4  i/i/i/i 0  oo/oo 0  kk/kk 2",
    "entry": "4 4  aa/a./a. 0  .b/.b/bb 1",
    "rim": "4 5  oo/oo 0  kk/kk 0  ..l/lll 1",
}
OPENING = (
    *((name,) for name in GAMES),
    ("stack", "floor"),
    ("overflow", "floor"),
    ("after the end", "stack", "top row"),
)


def recipes(thorough: bool) -> list[Recipe]:
    rng = Rng(SEED)
    usual = [*_each_shape(rng, (LEAST_SIDE, MOST_SIDE)), *_each_size(rng), *_random(rng, 120)]
    listed: list[Recipe] = [partial(_drawn, *names) for names in OPENING]
    listed += [*rng.shuffled(usual), _brim_full, _most_cases]
    if thorough:
        more = [*_each_shape(rng, SIDES), *_random(rng, 4000)]
        listed += rng.shuffled(more + [each for _ in range(35) for each in _each_size(rng)])
    return listed


def by_hand() -> list[tuple[Case, ...]]:
    """One paste can answer for many cases."""
    rng = Rng(SEED)
    return [_drawn(*GAMES), *(_games(rng.below(2**32), 6) for _ in range(4))]


def _each_shape(rng: Rng, widths: Sequence[int]) -> Iterator[Recipe]:
    """Each shape in each column; and on each of its blue cells, with room, in the top row and one row too high."""
    for shape in SHAPES:
        for width in widths:
            for column in range(width - shape.width + 1):
                yield partial(_in_column, shape, width, column, rng.below(2**32))
        for blue in shape.lowest:
            for spare in (-1, 0, 1, 3):
                yield partial(_on_pillar, shape, blue, spare, rng.below(2**32))
        for side in (0, -1):
            if shape.rows[0][side] == EMPTY:
                yield from (partial(_under_eaves, shape, side, pillars, rng.below(2**32)) for pillars in (1, 2))


def _each_size(rng: Rng) -> Iterator[Recipe]:
    for height in SIDES:
        for width in SIDES:
            yield partial(_of_size, height, width, rng.below(2**32))


def _random(rng: Rng, count: int) -> Iterator[Recipe]:
    for _ in range(count):
        yield partial(_games, rng.below(2**32), rng.between(2, 4))


def _in_column(shape: Piece, width: int, column: int, seed: int) -> tuple[Case]:
    """On the floor, and then on itself."""
    rng = Rng(seed)
    moves = tuple(_move(rng, shape, column) for _ in range(2))
    return (Case(_empty(rng.between(LEAST_SIDE, 12), width), moves),)


def _on_pillar(shape: Piece, blue: tuple[int, int], spare: int, seed: int) -> tuple[Case]:
    """`spare` rows are left above the block. One more block shows whether the game went on."""
    rng = Rng(seed)
    width, pillars = rng.between(shape.width + 3, 12), rng.between(1, 3)
    left = rng.below(width - shape.width)
    moves = [_move(rng, UPRIGHT, left + blue[1]) for _ in range(pillars)]
    moves += [_move(rng, shape, left), _move(rng, UPRIGHT, width - 1)]
    return (Case(_empty(min(4 * pillars + blue[0] + 1 + spare, MOST_SIDE), width), tuple(moves)),)


def _under_eaves(shape: Piece, side: int, pillars: int, seed: int) -> tuple[Case]:
    """The block would fit beneath a ledge in the top row, on its left (`side` 0) or right, but cannot get past it."""
    rng, width = Rng(seed), shape.width + 3
    pillar, ledge, left = (width - 1, width - 4, 0) if side else (0, 0, 3)
    moves = [_move(rng, UPRIGHT, pillar) for _ in range(pillars)]
    return (Case(_empty(4 * pillars + 1, width), (*moves, _move(rng, FLAT, ledge), _move(rng, shape, left))),)


def _of_size(height: int, width: int, seed: int) -> tuple[Case]:
    return (_game(Rng(seed), height, width),)


def _games(seed: int, count: int) -> tuple[Case, ...]:
    rng = Rng(seed)
    return tuple(_game(rng, rng.between(LEAST_SIDE, 9), rng.between(LEAST_SIDE, 9)) for _ in range(count))


def _game(rng: Rng, height: int, width: int) -> Case:
    """Random blocks, mostly until the game ends and a little beyond. Some games are tidy, and so fill rows."""
    board, moves = _empty(height, width), list[Move]()
    pile, style = Pile(board, Rules()), rng.below(8)
    shapes = {0: (UPRIGHT,), 1: (FLAT, TETROMINOES["O"], UPRIGHT)}.get(style, SHAPES)
    if style == 2:  # a comb of pillars reaches the cells that random play leaves empty
        moves += [_move(rng, UPRIGHT, c) for _ in range((height - 1) // 4) for c in range(width)]
        pile.drop(moves)
    most, beyond = rng.between(3, 12) if style == 3 else 10**6, rng.choice((0, 0, 1, 2, 5))
    while len(moves) < most:
        shape = rng.choice(shapes)
        moves.append(_move(rng, shape, rng.below(width - shape.width + 1)))
        if not pile.over:
            pile.drop(moves[-1:])
            most = len(moves) + beyond if pile.over else most
    return Case(board, tuple(moves))


def _brim_full() -> tuple[Case]:
    """Every cell of the largest field."""
    rng = Rng(SEED)
    moves = (_move(rng, UPRIGHT, column) for _ in range(MOST_SIDE // 4) for column in range(MOST_SIDE))
    return (Case(_empty(MOST_SIDE, MOST_SIDE), tuple(moves)),)


def _most_cases() -> tuple[Case, ...]:
    return _drawn("floor") * PROMISED_CASES


def _move(rng: Rng, shape: Piece, column: int) -> Move:
    return Move(_lettered(shape, rng.choice(ascii_lowercase)), column)


_lettered = cache(Piece.lettered)
_empty = cache(Board.empty)


def _drawn(*names: str) -> tuple[Case, ...]:
    cases = []
    for name in names:
        height, width, *blocks = GAMES[name].split()
        moves = (Move(Piece(art), int(column)) for art, column in zip(blocks[::2], blocks[1::2], strict=True))
        cases.append(Case(_empty(int(height), int(width)), tuple(moves)))
    return tuple(cases)
