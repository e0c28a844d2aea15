"""Reading a Kick Start input: cases of a field's size and blocks given by type, turns and column."""

import re
from itertools import islice

from ...piece import Move, Piece
from ...text.line import ART
from ...text.reading import DATA_LINE, Reading, Word
from ..problem import Case

PROMISED_CASES, MOST_SIDE, PROMISED_BLOCKS = 100, 100, 5000

TYPES = [Piece(picture) for picture in ["x./xx/.x", ".x/xx/x.", "x./x./xx", ".x/.x/xx", "xx/xx", "x/x/x/x", ".x./xxx"]]
PIECES = {(kind, turns): piece.turned(-turns) for kind, piece in enumerate(TYPES, 1) for turns in range(4)}
CODES = {piece: code for code, piece in reversed(PIECES.items())}

THREE = re.compile(r"\S++(?:\s++\S++){0,2}")


def read(reading: Reading) -> list[Case]:
    count, word = reading.case_count(PROMISED_CASES, header=3)
    with reading.blaming_slips(word):
        return _cases(reading, count, word.end())


def _cases(reading: Reading, count: int, at: int) -> list[Case]:
    # Where the numbers come three to a line, a line with more or fewer is a slip, not a different layout.
    widths = [len(line) for line in islice(reading.lines(4, at), 20) if not ART.fullmatch(line[0][0])]
    triples = (DATA_LINE if widths.count(3) * 2 >= len(widths) else THREE).finditer(reading.text, at)
    known: dict[int, dict[str, Move]] = {}  # by the field's width
    cases = []
    for number in range(1, count + 1):
        reading.progress("read", at, len(reading.text))
        header = next(triples, None)
        if not header or reading.is_art(reading.words(header.start(), 1)[0]):
            reading.case = None
            raise reading.error(at - 1, "input.missing-cases", count=count, found=number - 1)
        reading.case, at = number, header.end()
        width, height, blocks = _three(reading, header, "input.case-header")
        board = reading.empty_board(height, width, 1, MOST_SIDE)
        wanted = reading.number(blocks)
        if wanted < 0:
            raise reading.error(blocks.start(), "input.negative-blocks", count=wanted)
        if wanted > PROMISED_BLOCKS:
            reading.warn(blocks.start(), "warning.blocks", count=wanted, limit=PROMISED_BLOCKS)
        seen, moves = known.setdefault(board.width, {}), []
        for line in islice(triples, min(wanted, len(reading.text))):
            if line[0] not in seen:
                if not re.match("[-0-9]", line[0]) and len(line[0].split()) == 1:
                    break  # the output, pasted after the input
                seen[line[0]] = _move(reading, line, board.width)
            moves.append(seen[line[0]])
            at = line.end()
        if len(moves) < wanted:
            raise reading.error(at - 1, "input.missing-blocks", count=wanted, found=len(moves))
        cases.append(Case(board, tuple(moves)))
    reading.expect_end(at, count)
    return cases


def _three(reading: Reading, line: Word, key: str) -> list[Word]:
    words = reading.words(line.start(), 100, line.end())
    if len(words) != 3:
        raise reading.error(line.start(), key, count=len(words))
    return words


def _move(reading: Reading, line: Word, width: int) -> Move:
    words = _three(reading, line, "input.block-line")
    if reading.prose_between(words[0].end(), words[2].start()):  # a number from the page around is no part of a block
        count = 1 + (not reading.prose_between(words[0].end(), words[1].start()))
        raise reading.error(line.start(), "input.block-line", count=count)
    kind, turns, left = map(reading.number, words)
    if not 1 <= kind <= len(TYPES):
        raise reading.error(line.start(), "input.block-type", type=kind)
    if not 0 <= turns <= 3:
        reading.warn(line.start(), "warning.turns", count=turns)
    piece = PIECES[kind, turns % 4]
    if not 0 <= left <= width - piece.width:
        reaches = left if left < 0 else left + piece.width - 1
        raise reading.error(line.start(), "input.block-outside", shift=left, reaches=reaches, first=0, last=width - 1)
    return Move(piece, left)


def likeness(lines: list[list[str]]) -> float:
    numeric = [words for words in lines if words[0].isdigit()]
    if len(lines) == 1:
        return 0.3 * (len(lines[0]) >= 4 and all(word.isdigit() for word in lines[0]))
    if len(numeric) == len(lines) >= 7 and all(len(words) == 1 for words in lines):
        return 0.3
    return 0.7 * sum(len(words) == 3 for words in numeric[1:]) / max(1, len(numeric) - 1)
