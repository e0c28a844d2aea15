"""The record of a played game: a seed, and the moves of each block.

Version 1 fixes all that decides a replay: `BOARD`, `RULES`, `PIECES`, and how `deal` draws them.
To change any of these, add a version and keep this one.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ..board import Board
from ..dice import Dice
from ..game import DROP
from ..piece import Move, Piece
from ..problem import Case, Format
from ..rules import Rules
from ..settle import Result
from . import limits, typed
from .reading import Reading, shown

VERSION = 1
BOARD = Board.empty(15, 10)
RULES = Rules(entry="top", clears=True, top_row_ends=True, scores=(100, 300, 500, 800))
PICTURES = ("..../iiii/..../....", "oo/oo", ".t./ttt/...", ".ss/ss./...", "zz./.zz/...", "j../jjj/...", "..l/lll/...")
PIECES = [Piece(picture) for picture in PICTURES]

HEADER = re.compile(r"blockfall[ _-]+game[ ,;:]+v?([0-9]{1,9})(?![0-9])", re.IGNORECASE)
SEED = re.compile(r"\s*seed\s*([0-9]{1,18})(?!\S)", re.IGNORECASE)
RUN = re.compile(r"([LRTDX])([0-9]{1,6})?", re.IGNORECASE)
RUNS = re.compile(r"(?:[LRTDX][0-9]{0,6})++", re.IGNORECASE)


class Dealt(Case):
    """A case that remembers the seed of its blocks."""

    seed: int


def deal(seed: int) -> Iterator[Move]:
    """The blocks of a game, centred. Each seven are the seven shapes in a shuffled order."""
    dice = Dice(seed)
    while True:
        for piece in dice.shuffled(PIECES):
            yield Move(piece, (BOARD.width - piece.width) // 2, "")


def is_record(text: str) -> bool:
    return HEADER.search(typed.normalised(text[:100_000])) is not None


def read(reading: Reading) -> list[Case]:
    raw = reading.text.split("\n")
    lines = (typed.separated(typed.unmarked(line)[0]) for line in typed.without_gutter(raw) or raw)
    reading.text = text = "\n".join(lines)
    header = HEADER.search(text)
    if not header:
        raise reading.error(0, "input.no-record-header")
    if int(header[1]) != VERSION:
        raise reading.error(header.start(), "input.record-version", version=int(header[1]), known=VERSION)
    seed = SEED.match(text, header.end())
    if not seed:
        following = reading.words(header.end(), 1) or [header]
        raise reading.error(following[0].start(), "input.no-seed")
    letters, total = [], 0
    for word in re.compile(r"\S+").finditer(text, seed.end()):
        if word[0].lower() == "end":
            break
        if not RUNS.fullmatch(word[0]):
            raise reading.error(word.start(), "input.not-a-move", word=shown(word[0]))
        for run in RUN.finditer(word[0]):
            total += max(1, int(run[2] or 1))
            if total > limits.GAME_MOVES:
                raise reading.error(word.start(), "input.too-many-moves", limit=limits.GAME_MOVES)
            letters.append(run[1].upper() * int(run[2] or 1))
    return [played(int(seed[1]), "".join(letters))]


def played(seed: int, letters: str) -> Dealt:
    """The case of a game. Its last block is the one still falling, or the one that found no room."""
    *locked, falling = letters.split(DROP)
    paths = [path + DROP for path in locked] + [falling]
    case = Dealt(BOARD, tuple(move._replace(path=path) for path, move in zip(paths, deal(seed), strict=False)))
    case.seed = seed
    return case


def write_input(cases: Sequence[Case]) -> str:
    (case,) = cases
    assert isinstance(case, Dealt)
    lines = (" ".join(_runs(move.path)) + "\n" for move in case.moves if move.path)
    return f"blockfall game {VERSION}\nseed {case.seed}\n{''.join(lines)}end\n"


def _runs(path: str) -> Iterator[str]:
    for letter, run in groupby(path):
        count = len(list(run))
        yield letter + (str(count) if count > 1 else "")


def write_output(number: int, result: Result) -> str:
    return f"{result.board}\nscore {result.score}\nrows {result.rows}\n" + "game over\n" * result.ended


FORMAT = Format("game", RULES, read, lambda lines: 0, write_input, write_output, origin=1, lettered=True)
