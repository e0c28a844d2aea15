"""Inputs for `ccf`. Most are scenes: a block, the one thing that stops it, and clutter that must not matter."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from ...board import Board
from ...cells import EMPTY, FILLED, Cell
from ...piece import Move, Piece
from ...rng import Rng
from ..problem import Case
from .patterns import BOX, patterns

HEIGHT, WIDTH, LAST_COLUMN = 15, 10, 7
Recipe = Callable[[], tuple[Case]]

SEED = 201604
COLUMNS = range(LAST_COLUMN)
ROWS = range(BOX, HEIGHT)
"""The rows that may hold cells."""
FULL = 2**WIDTH - 1
CLUTTER = (0, 0, 12, 25, 25, 50, 75, 100)
"""Percentages of the harmless cells to fill."""

# The foot of the board, the pattern, and the box's column from 0. Each is the plainest input for some common mistake.
OPENING = (
    ("..........", "..../..../.#../###.", 2),
    ("...#......", "..../..../..##/..##", 1),
    ("..........", "####/..../..../....", 3),
    ("..#......./........../........../..........", "..../..../##../##..", 2),
    ("..#......./..........", "..../###./.#../....", 2),
    ("....#.....", "..../.##./.##./....", 3),
    ("#..#....../#..#....../#..#....../#..#......", "..../..../.##./.##.", 0),
    (".....#..../........../........../........../........../..........", "..../##../##../....", 2),
    ("######....", "..../..../..../####", 6),
    ("##########/#.#.#.#.#.", "..../..../#.../###.", 0),
    ("...#....../........../..........", "##../#.../#.../....", 2),
    ("/".join([".........#"] + [EMPTY * WIDTH] * 10), "...#/...#/...#/...#", 6),
)
TELLING = len(OPENING)


def recipes(thorough: bool) -> list[Recipe]:
    rng = Rng(SEED)
    usual = [*_each_pattern_in_each_column(rng), *_each_cell(rng), *_full_rows(rng), *_random(rng, 60)]
    listed: list[Recipe] = [partial(_drawn, *picture) for picture in OPENING]
    listed += rng.shuffled(usual)
    if thorough:
        listed += rng.shuffled([*_product(rng), *_random(rng, 2000)])
    return listed


def _each_pattern_in_each_column(rng: Rng) -> Iterator[Recipe]:
    """Across its seven columns a pattern meets the floor, lands on each blue cell, and stops just off the floor."""
    for piece in patterns():
        floor = _floor(piece)
        stops: list[tuple[int, Cell | None]] = [(floor, None), (floor - 1, rng.choice(piece.lowest))]
        stops += [(rng.choice(_tops(piece, blue)), blue) for blue in piece.lowest]
        blue = piece.lowest[rng.below(len(piece.lowest))]
        stops += [(_tops(piece, blue)[0], blue), (floor, None), (floor, blue), (floor - 2, blue)]
        for (top, touching), column in zip(stops, rng.shuffled(COLUMNS), strict=False):
            yield partial(_scene, piece, column, top, touching, rng.choice(CLUTTER), rng.below(2**32))


def _each_cell(rng: Rng) -> Iterator[Recipe]:
    """Each cell alone on the board, in the block's way; and each cell painted, the top four rows included."""
    for row in ROWS:
        for column in range(WIDTH):
            while True:
                piece = rng.choice(patterns())
                r, c = blue = rng.choice(piece.lowest)
                if column - c in COLUMNS and row - r - 1 in _tops(piece, blue):
                    yield partial(_scene, piece, column - c, row - r - 1, blue, 0, 0)
                    break
    for column in range(WIDTH):
        left = min(column, COLUMNS[-1])
        upright = Piece("#/#/#/#").boxed(BOX, 0, column - left)
        for top in (0, 4, 8):
            yield partial(_scene, upright, left, top, upright.lowest[0], 25, rng.below(2**32))
        yield partial(_scene, upright, left, _floor(upright), None, 0, 0)


def _full_rows(rng: Rng) -> Iterator[Recipe]:
    """Each row full from the start, and each row made full by the block."""
    flat_footed = [piece for piece in patterns() if len({r for r, _ in piece.lowest}) == 1]
    for row in ROWS:
        piece = rng.choice(patterns())
        r, _ = blue = max(piece.lowest)
        yield partial(_scene, piece, rng.choice(COLUMNS), row - r - 1, blue, 12, rng.below(2**32), full=row)
        piece = rng.choice(flat_footed)
        r, _ = blue = max(piece.lowest)
        touching = blue if row < HEIGHT - 1 else None
        yield partial(_scene, piece, rng.choice(COLUMNS), row - r, touching, 12, rng.below(2**32), full=row)


def _product(rng: Rng) -> Iterator[Recipe]:
    """Every pattern, in every column, stopped by the floor and by every cell that each blue cell can meet."""
    for piece in patterns():
        stops: list[tuple[int, Cell | None]] = [(_floor(piece), None)]
        stops += [(top, blue) for blue in piece.lowest for top in _tops(piece, blue)]
        for column in COLUMNS:
            for top, touching in stops:
                bits = rng.below(2**32)
                yield partial(_scene, piece, column, top, touching, CLUTTER[bits % len(CLUTTER)], bits)


def _random(rng: Rng, count: int) -> Iterator[Recipe]:
    for _ in range(count):
        yield partial(_crowded, rng.below(2**32))


def _floor(piece: Piece) -> int:
    """The row of the box when the block is on the floor."""
    return HEIGHT - 1 - piece.cells[-1][0]


def _tops(piece: Piece, blue: Cell) -> range:
    """The rows of the box at which a cell beneath `blue`, and nothing else, can stop the block."""
    return range(BOX - 1 - blue[0], _floor(piece))


def _scene(
    piece: Piece, left: int, top: int, touching: Cell | None, clutter: int, seed: int, full: int | None = None
) -> tuple[Case]:
    rows = _scattered(Rng(seed), clutter)
    if full is not None:
        rows[full] = FULL
    for r, c in piece.lowest:
        keep = ~(1 << left + c)
        for row in range(BOX, min(top + r + 2, HEIGHT)):  # the way down, and the orange cell
            rows[row] &= keep
    if touching and (row := top + touching[0] + 1) < HEIGHT:
        rows[row] |= 1 << left + touching[1]
    if full is not None and full > top + piece.cells[-1][0]:
        rows[full] = FULL
    return _case(rows, piece, left)


def _crowded(seed: int) -> tuple[Case]:
    """A board with no plan: cells at random up to some height, or the ragged stack of a real game."""
    rng = Rng(seed)
    rows = _scattered(rng, rng.choice((12, 25, 50, 75, 75)))
    level = rng.chance(50)
    summits = [rng.between(BOX, HEIGHT)] * WIDTH if level else [rng.between(BOX, HEIGHT) for _ in range(WIDTH)]
    for row in ROWS:
        rows[row] &= sum(1 << c for c, summit in enumerate(summits) if row >= summit)
    return _case(rows, rng.choice(patterns()), rng.choice(COLUMNS))


def _scattered(rng: Rng, percent: int) -> list[int]:
    """A board as a number a row, with a bit a cell."""

    def half() -> int:
        return rng.below(2**64) << 64 | rng.below(2**64)

    if percent in (0, 100):
        bits = -1 if percent else 0
    elif percent > 50:
        bits = half() | half()
    else:
        bits = half()
        for _ in range(50 // percent // 2):
            bits &= half()
    return [0] * BOX + [bits >> shift & FULL for shift in range(0, len(ROWS) * WIDTH, WIDTH)]


@cache
def _row(bits: int) -> str:
    return f"{bits:0{WIDTH}b}"[::-1].replace("0", EMPTY).replace("1", FILLED)


def _case(rows: list[int], piece: Piece, left: int) -> tuple[Case]:
    return (Case(Board(map(_row, rows)), (Move(piece, left),)),)


def _drawn(foot: str, pattern: str, left: int) -> tuple[Case]:
    rows = foot.split("/")
    return (Case(Board([EMPTY * WIDTH] * (HEIGHT - len(rows)) + rows), (Move(Piece(pattern), left),)),)
