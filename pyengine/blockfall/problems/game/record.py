"""The record of a played game: a seed, and the moves of each block.

Version 1 fixes all that decides a replay: `BOARD`, `RULES`, `PIECES`, `seed_number`, and how `deal` draws.
To change any of these, add a version and keep this one.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, filterfalse

from ...board import Board
from ...game import Game
from ...piece import Move, Piece
from ...rng import Rng
from ...rules import Rules
from ...steer import DROP, REPEATED, paths
from ...text import limits, typed
from ...text.line import normalised, separated, unmarked
from ...text.reading import WORD, Reading, Word, shown
from ..problem import Case

VERSION = 1
BOARD = Board.empty(15, 10)
RULES = Rules(entry="top", clears=True, top_row_ends=True, scores=(100, 300, 500, 800))
PICTURES = ("..../iiii/..../....", "oo/oo", ".t./ttt/...", ".ss/ss./...", "zz./.zz/...", "j../jjj/...", "..l/lll/...")
PIECES = [Piece(picture) for picture in PICTURES]

HEADING = re.compile(r"blockfall[ _,;|-]+game[ ,;:|]+v?[0-9]", re.IGNORECASE)
"""Enough to tell a record by. `HEADER` is for the text without its separators."""
HEADER = re.compile(r"blockfall[\s-]+game\s+v?([0-9]{1,9})(?![0-9])", re.IGNORECASE)
SEED = re.compile(r"\s*seed\s*([0-9]{1,18})(?!\S)", re.IGNORECASE)
RUN = re.compile(r"([LRTDX])([0-9]{1,6})?", re.IGNORECASE)
RUNS = re.compile(r"(?:[LRTDX][0-9]{0,6})++", re.IGNORECASE)
SEEDED = re.compile(r"\bseed\W{0,9}[0-9]{1,18}[\W\d]{1,40}?[LRTDX][0-9]*\b", re.IGNORECASE)
COMMENT = "\0"
"""It cannot be in a text."""
OPENING = 100_000
"""Characters, in which a record must start."""


class Dealt(Case):
    """A case that remembers the seed of its blocks."""

    seed: int


def seed_number(seed: str) -> int:
    """The number of the game that the option `seed` names. A word, such as a class's name, names one too."""
    if re.fullmatch(r"[0-9]{1,15}", seed):
        return int(seed)
    return zlib.crc32(re.sub(r"[\t-\r \ufeff]", "", seed).encode("utf-8", "replace"))


def deal(seed: int) -> Iterator[Move]:
    """The blocks of a game, centred. Each seven are the seven shapes in a shuffled order."""
    rng = Rng(seed)
    while True:
        for piece in rng.shuffled(PIECES):
            yield Move(piece, (BOARD.width - piece.width) // 2, "")


def is_record(text: str) -> bool:
    opening = _opening(text)
    return "blockfall" in opening.lower() and HEADING.search(opening) is not None  # the first test is far quicker


def resembles(text: str) -> bool:
    """Whether the text has a seed and moves, so that it is a record with a slip in its first line."""
    return SEEDED.search(_opening(text)) is not None


def _opening(text: str) -> str:
    return normalised(text[:OPENING]).replace("&nbsp;", " ")


def read(reading: Reading) -> list[Case]:
    lines = list(map(cache(_bare), typed.unnumbered(reading.source).split("\n")))
    reading.text = text = "\n".join(line for line, _ in lines)
    header = HEADER.search(text)
    if not header:
        seed = re.search(r"(?i)\bseed\b", text)
        raise reading.error(reading.line_above(seed.start()) if seed else 0, "input.no-record-header")
    if int(header[1]) != VERSION:
        raise reading.error(header.start(), "input.record-version", version=int(header[1]), known=VERSION)
    seed = SEED.match(text, header.end())
    _, all_commented = lines[text.count("\n", 0, (seed or header).end())]
    if not all_commented:
        reading.text = text = "\n".join(_unless_remark(line) if commented else line for line, commented in lines)
        seed = SEED.match(text, header.end())
    if not seed:
        following = reading.words(header.end(), 1) or [header]
        raise reading.error(following[0].start(), "input.no-seed")
    return [played(int(seed[1]), "".join(_letters(reading, seed.end())))]


def _bare(line: str) -> tuple[str, bool]:
    line, commented = unmarked(line)
    return separated(line), commented


def _unless_remark(comment: str) -> str:
    """Moves that are commented out are kept with a mark, as they may or may not be meant."""
    moves = comment.split()
    return COMMENT + comment[1:] if moves and all(map(RUNS.fullmatch, moves)) else " " * len(comment)


def _letters(reading: Reading, start: int) -> Iterator[str]:
    total = 0
    for word in WORD.finditer(reading.text, start):
        if word[0].lower() == "end":
            return _expect_end(reading, word)
        if word[0].startswith(COMMENT):
            raise reading.error(word.start(), "input.ambiguous")
        if not RUNS.fullmatch(word[0]):
            raise reading.error(word.start(), "input.not-a-move", word=shown(word[0]))
        for run in RUN.finditer(word[0]):
            total += max(1, int(run[2] or 1))
            if total > limits.GAME_MOVES:
                raise reading.error(word.start(), "input.too-many-moves", limit=limits.GAME_MOVES)
            yield run[1].upper() * int(run[2] or 1)


def _expect_end(reading: Reading, end: Word) -> None:
    """After the record there may be its output or prose, but neither more of it nor another."""
    if second := HEADER.search(reading.text, end.end()):
        raise reading.error(second.start(), "input.second-input")
    rest = (word[0] for word in WORD.finditer(reading.text, end.end()))
    if RUNS.fullmatch(next(rest, "")) and next(filterfalse(RUNS.fullmatch, rest), "").lower() == "end":
        raise reading.error(end.start(), "input.early-end")


def played(seed: int, letters: str) -> Dealt:
    """The case of a game. Its last block is the one still falling, or the one that ended the game."""
    game, moves = Game(BOARD, RULES), []
    for path, move in zip(chain(paths(letters), [""]), deal(seed), strict=False):
        moves.append(move._replace(path=path))
        if not path.endswith(DROP):
            break
        game.play(moves[-1])
        if game.over:
            break
    case = Dealt(BOARD, tuple(moves))
    case.seed = seed
    return case


def write(seed: int, paths: Iterable[str]) -> str:
    return write_lines(seed, "".join(map(line, paths)))


def write_lines(seed: int, lines: str) -> str:
    return f"blockfall game {VERSION}\nseed {seed}\n{lines}end\n"


def line(path: str) -> str:
    """One block's moves."""
    return " ".join(map(_counted, REPEATED.findall(path))) + "\n"


def _counted(letters: str) -> str:
    return letters[0] + (str(len(letters)) if len(letters) > 1 else "")
