"""Inputs for blocks that fall from above. A field starts empty, so whatever a block must meet is built of blocks."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from string import ascii_lowercase
from typing import TYPE_CHECKING

from ..cells import EMPTY, Cell
from ..piece import TETROMINOES, Move, Piece
from ..problems.problem import Case
from ..rng import Rng
from ..settle import Pile
from . import clearing_games

if TYPE_CHECKING:
    from .checks import Checks, Input, Recipe

SEED = 14322
UPRIGHT, FLAT = Piece("#/#/#/#"), Piece("####")
SMALL, USUAL = 4, 20
"""Most fields have sides between these. Other sizes get a few inputs each."""
WORK = 200_000
"""The most blocks times cells in a game, so that a program which scans the field for each block is not too slow."""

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


class Inputs:
    def __init__(self, checks: "Checks") -> None:
        self._checks, self._rules, self._shapes = checks, checks.format.rules, checks.shapes
        self._widths = [width for width in checks.widths if SMALL <= width <= USUAL] or [checks.widths[0]]

    def recipes(self, thorough: bool) -> list["Recipe"]:
        rng, checks, ends = Rng(SEED), self._checks, sorted({self._widths[0], self._widths[-1]})
        usual = [*self._each_shape(rng, ends), *self._each_size(rng), *self._random(rng, 120), *self._clearing(rng, 6)]
        listed: list[Recipe] = [partial(self._drawn, *names) for names in OPENING if len(names) <= checks.most_cases]
        listed += [*self._plain_clears(), *rng.shuffled(usual), self._brim_full]
        listed += [self._most_blocks] * bool(checks.most_blocks) + [self._most_cases] * (checks.most_cases > 1)
        if thorough:
            more = [*self._each_shape(rng, self._widths), *self._random(rng, 4000), *self._clearing(rng, 50)]
            listed += rng.shuffled(more + [each for _ in range(35) for each in self._each_size(rng)])
        return listed

    def by_hand(self) -> list["Input"]:
        """Where it may, one paste answers for many cases."""
        rng, most = Rng(SEED), self._checks.most_cases
        cases = (*self._drawn(*GAMES), *(case for recipe in self._plain_clears() for case in recipe()))
        plain = [cases[first : first + most] for first in range(0, len(cases), most)]
        return [*plain, *(self._games(rng.below(2**32), 6) for _ in range(4))]

    def _each_shape(self, rng: Rng, widths: Sequence[int]) -> Iterator["Recipe"]:
        """Each shape in each column; and on each of its blue cells, with room, in the top row and one row too high."""
        for shape in self._shapes:
            for width in widths:
                for column in range(width - shape.width + 1):
                    yield partial(self._in_column, shape, width, column, rng.below(2**32))
            for blue in shape.lowest:
                for spare in (-1, 0, 1, 3):
                    yield partial(self._on_pillar, shape, blue, spare, rng.below(2**32))
            for side in (0, -1):
                if shape.rows[0][side] == EMPTY:
                    yield from (partial(self._under_eaves, shape, side, count, rng.below(2**32)) for count in (1, 2))

    def _each_size(self, rng: Rng) -> Iterator["Recipe"]:
        """Every size; or where there are too many, every height, every width and the four extremes."""
        heights, widths = self._checks.heights, self._checks.widths
        sizes = [(height, width) for height in heights for width in widths]
        if len(sizes) > 300:
            sizes = [(height, width) for height in (heights[0], heights[-1]) for width in (widths[0], widths[-1])]
            sizes += [(height, rng.choice(self._widths)) for height in heights]
            sizes += [(rng.between(SMALL, 12), width) for width in widths]
        for height, width in sizes:
            yield partial(self._of_size, height, width, rng.below(2**32))

    def _random(self, rng: Rng, count: int) -> Iterator["Recipe"]:
        for _ in range(count):
            yield partial(self._games, rng.below(2**32), rng.between(2, 4))

    def _plain_clears(self) -> list["Recipe"]:
        plans = clearing_games.PLAINEST if self._rules.clears else ()
        return [partial(self._planned, plan, self._widths[0] + 1, int(plan.over > 0), SEED) for plan in plans]

    def _clearing(self, rng: Rng, rounds: int) -> Iterator["Recipe"]:
        """Random play almost never fills a row, so these games are planned. Half of them go on after the clear."""
        for round in range(rounds if self._rules.clears else 0):
            for plan in (*clearing_games.PLANS, *clearing_games.SAVING):
                width = rng.choice(self._widths if plan.over <= -3 else self._widths[:4])
                yield partial(self._planned, plan, width, round % 2 * rng.between(1, 6), rng.below(2**32))
            for _ in range(12):
                yield partial(self._tidy, rng.below(2**32))
        if self._rules.clears:
            yield partial(self._planned, clearing_games.Plan((0, 1), -3), self._checks.widths[-1], 3, SEED)

    def _in_column(self, shape: Piece, width: int, column: int, seed: int) -> "Input":
        """On the floor, and then on itself."""
        rng = Rng(seed)
        moves = [self._move(rng, shape, column) for _ in range(2)]
        return (self._checks.case(rng.between(SMALL, 12), width, moves),)

    def _on_pillar(self, shape: Piece, blue: Cell, spare: int, seed: int) -> "Input":
        """`spare` rows are left above the block. One more block shows whether the game went on."""
        rng = Rng(seed)
        width, pillars = rng.between(shape.width + 3, 12), rng.between(1, 3)
        left = rng.below(width - shape.width)
        moves = [self._move(rng, UPRIGHT, left + blue[1]) for _ in range(pillars)]
        moves += [self._move(rng, shape, left), self._move(rng, UPRIGHT, width - 1)]
        return (self._checks.case(4 * pillars + blue[0] + 1 + spare, width, moves),)

    def _under_eaves(self, shape: Piece, side: int, pillars: int, seed: int) -> "Input":
        """The block would fit beneath a ledge in the top row, on its left (`side` 0) or right, but cannot pass it."""
        rng, width = Rng(seed), shape.width + 3
        pillar, ledge, left = (width - 1, width - 4, 0) if side else (0, 0, 3)
        moves = [self._move(rng, UPRIGHT, pillar) for _ in range(pillars)]
        moves += [self._move(rng, FLAT, ledge), self._move(rng, shape, left)]
        return (self._checks.case(4 * pillars + 1, width, moves),)

    def _of_size(self, height: int, width: int, seed: int) -> "Input":
        return (self._game(Rng(seed), height, width),)

    def _games(self, seed: int, count: int) -> "Input":
        rng, count = Rng(seed), min(count, self._checks.most_cases)
        return tuple(self._game(rng, rng.between(SMALL, 9), rng.between(SMALL, 9)) for _ in range(count))

    def _game(self, rng: Rng, height: int, width: int) -> Case:
        """Random blocks, mostly until the game ends and a little beyond. Some games are tidy, and so fill rows."""
        board, moves = self._checks.case(height, width, ()).board, list[Move]()
        height, width, pile, style = board.height, board.width, Pile(board, self._rules), rng.below(8)
        liked = {0: (UPRIGHT,), 1: (FLAT, TETROMINOES["O"], UPRIGHT)}.get(style, self._shapes)
        shapes = [shape for shape in liked if shape.width <= width]
        longest = min(max(WORK // (height * width), 20), 200 if width >= SMALL else 20)
        if style == 2 and height * width <= USUAL**2:  # a comb of pillars reaches the cells that random play misses
            moves += [self._move(rng, UPRIGHT, c) for _ in range((height - 1) // 4) for c in range(width)]
            pile.drop(moves)
        most, beyond = rng.between(3, 12) if style == 3 else longest, rng.choice((0, 0, 1, 2, 5))
        while shapes and len(moves) < most:
            shape = rng.choice(shapes)
            moves.append(self._move(rng, shape, rng.below(width - shape.width + 1)))
            if not pile.over:
                pile.drop(moves[-1:])
                most = len(moves) + beyond if pile.over else most
        if self._checks.format.game_over and rng.chance(60):  # or the output would say next to nothing
            del moves[pile.count :]
        return self._checks.case(height, width, moves)

    def _planned(self, plan: clearing_games.Plan, width: int, more: int, seed: int) -> "Input":
        """A game whose block clears the rows of the plan, and then `more` blocks fall."""
        rng, checks = Rng(seed), self._checks
        width = checks.case(SMALL, width, ()).board.width
        shapes = [shape for shape in self._shapes if shape.width <= width]
        least = min(max(SMALL, checks.heights[0]), checks.heights[-1])
        height, moves = clearing_games.planned(rng, shapes, width, least, plan, plain=seed == SEED)
        moves += [Move(shape := rng.choice(shapes), rng.below(width - shape.width + 1)) for _ in range(more)]
        return (checks.case(height, width, (self._move(rng, shape, column) for shape, column, _ in moves)),)

    def _tidy(self, seed: int) -> "Input":
        rng = Rng(seed)
        board = self._checks.case(rng.between(SMALL, 14), rng.choice(self._widths[:5]), ()).board
        moves = clearing_games.tidy(rng, self._shapes, board, self._rules, rng.between(8, 40))
        return (self._checks.case(board.height, board.width, (self._move(rng, each, left) for each, left, _ in moves)),)

    def _brim_full(self) -> "Input":
        """Every cell of the largest field, but for a column where rows would vanish. Of a huge one, the two sides."""
        rng, height, width = Rng(SEED), self._checks.heights[-1], self._checks.widths[-1]
        columns = range(self._rules.clears, width) if height * width <= 1000 else (0, width - 1)
        moves = (self._move(rng, UPRIGHT, column) for _ in range(height // 4) for column in columns)
        return (self._checks.case(height, width, moves),)

    def _most_blocks(self) -> "Input":
        """Where rows vanish, the game never ends, and the last blocks still show."""
        rng, width, most = Rng(SEED), self._widths[0] + 1, self._checks.most_blocks or 0
        moves = [self._move(rng, UPRIGHT, index % width) for index in range(most - 1)]
        return (self._checks.case(8, width, [*moves, self._move(rng, FLAT, 0)]),)

    def _most_cases(self) -> "Input":
        return self._drawn("floor") * self._checks.most_cases

    def _move(self, rng: Rng, shape: Piece, column: int) -> Move:
        letter = rng.choice(ascii_lowercase)
        return Move(_lettered(shape, self._checks.mark or letter), column)

    def _drawn(self, *names: str) -> "Input":
        cases, mark = [], self._checks.mark
        for name in names:
            height, width, *blocks = GAMES[name].split()
            pieces = (Piece(art).lettered(mark) if mark else Piece(art) for art in blocks[::2])
            cases.append(self._checks.case(int(height), int(width), map(Move, pieces, map(int, blocks[1::2]))))
        return tuple(cases)


_lettered = cache(Piece.lettered)
