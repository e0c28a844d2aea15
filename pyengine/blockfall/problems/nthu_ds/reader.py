"""Reading `tetris.data`: the field's size, a line for each block, and `End`."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from ...board import Board
from ...piece import Move
from ...text import limits
from ...text.line import NUMBER
from ...text.reading import WORD, Reading, Word, shown
from ..problem import Case
from .lines import BLOCK, END, NAME, OPENING, Line, lines, unnumbered
from .shapes import SHAPES

MOST_ROWS, MOST_COLUMNS, PROMISED_BLOCKS = 40, 15, 999
LISTED = "T1–T4, L1–L4, J1–J4, S1, S2, Z1, Z2, I1, I2, O"
COMMENTED = "\0"
"""Starts a block that is commented out, and so may or may not be meant. It cannot be in a text."""


def read(reading: Reading) -> list[Case]:
    if len(reading.source) > limits.BLOCKS:
        for block in islice(BLOCK.finditer(reading.source), limits.BLOCKS, None):
            raise reading.error(block.start(), "input.too-many-blocks", limit=limits.BLOCKS)
    reading.text = unnumbered(reading.source)
    size = _size_line(reading)
    reading.text = _data(reading.text, size)
    words = WORD.finditer(reading.text)
    board = _board(reading, words)
    return [Case(board, tuple(_moves(reading, words, board.width)))]


def _size_line(reading: Reading) -> Line:
    """It is found from the first block, as a heading may have numbers too."""
    found = list(takewhile(lambda line: line.at < OPENING, lines(reading.text)))
    if any(_has_block(line) and not line.commented for line in found):
        found = [line for line in found if not line.commented]
    numeric = [index for index, line in enumerate(found) if line.starts_with_number]
    blocks = [index for index, line in enumerate(found) if _has_block(line)]
    first = blocks[0] if blocks else next(iter(numeric), None)
    if first is None:
        raise reading.error(0, "input.no-data")
    above = [index for index in numeric if index <= first]
    if not above:
        line = found[first - 1] if first and found[first - 1].is_slip else found[first]
        at = line.at + len(line.text) - len(line.text.lstrip())
        if line is found[first]:
            raise reading.error(at, "input.no-size")
        raise reading.error(at, "input.not-data", word=shown(line.text.strip(), 24))
    index = above[-1]
    # Of lines of data that follow each other the first is the size: `11 5` may be a slip for `I1 5`.
    for before in reversed(range(index)):
        line = found[before]
        if not (line.is_data or (line.is_slip and not line.labelled and len(found[index].words) != 2)):
            break
        if line.labelled and not found[before + 1].labelled:
            break
        if line.starts_with_number:
            index = before
    return found[index]


def _has_block(line: Line) -> bool:
    if not (line.is_data or line.starts_with_number):
        return False
    return bool(BLOCK.search(line.text) or END.search(line.text)) or line.text.strip().upper() in SHAPES


def _data(text: str, size: Line) -> str:
    """The text with all but its data blanked."""
    parts, at = [], 0
    for line in lines(text):
        if line.at < size.at or not (line.is_data or line.is_slip):
            continue
        kept = line.text
        if line.commented and not size.commented:
            if not (line.is_data and BLOCK.search(kept)):
                continue
            kept = COMMENTED + kept[1:]
        parts += [_blank(text[at : line.at]), kept]
        at = line.at + len(kept)
    return "".join(parts) + _blank(text[at:])


def _blank(text: str) -> str:
    return text if text == "\n" else "\n".join(" " * len(line) for line in text.split("\n"))


def _board(reading: Reading, words: Iterator[Word]) -> Board:
    height, width = next(words), next(words, None)
    numbers = len(list(takewhile(NUMBER.fullmatch, (word[0] for word in reading.line_of(height)))))
    alone = width is not None and _apart(reading, height, width)
    if width is None or numbers > 2 or (alone and len(reading.line_of(width)) > 1) or (alone and NAME.match(width[0])):
        raise reading.error(height.start(), "input.field-size", count=numbers)
    board = reading.empty_board(height, width, 1, limits.SIDE)
    if board.height > MOST_ROWS or board.width > MOST_COLUMNS:
        sides = {"height": board.height, "width": board.width, "rows": MOST_ROWS, "columns": MOST_COLUMNS}
        reading.warn(height.start(), "warning.field-size", **sides)
    reading.whole_until = width.end()
    return board


def _moves(reading: Reading, words: Iterator[Word], width: int) -> Iterator[Move]:
    for count, name in enumerate(words, 1):
        if END.fullmatch(name[0]):
            return _after_end(reading, name.end())
        if (piece := SHAPES.get(name[0].upper())) is None:
            _expect_output(reading, name, width, first=count == 1)
            break
        column = next(words, None)
        if column is None or (not NUMBER.fullmatch(column[0]) and _is_next_block(reading, name, column)):
            raise reading.error(name.start(), "input.shape-alone", word=name[0])
        left = reading.number(column)
        if not 1 <= left <= width - piece.width + 1:
            reaches = left if left < 1 else left + piece.width - 1
            raise reading.error(column.start(), "input.block-outside", shift=left, reaches=reaches, first=1, last=width)
        if count > limits.BLOCKS:
            raise reading.error(name.start(), "input.too-many-blocks", limit=limits.BLOCKS)
        if count > PROMISED_BLOCKS:
            reading.warn(name.start(), "warning.many-blocks", count=count, limit=PROMISED_BLOCKS)
        reading.whole_until = column.end()
        yield Move(piece, left - 1)
    reading.warn(reading.whole_until - 1, "warning.no-end")


def _is_next_block(reading: Reading, name: Word, word: Word) -> bool:
    return _apart(reading, name, word) or word[0].upper() in (*SHAPES, "END")


def _apart(reading: Reading, one: Word, other: Word) -> bool:
    return reading.text.find("\n", one.end(), other.start()) >= 0


def _expect_output(reading: Reading, word: Word, width: int, first: bool) -> None:
    """Where no shape stands, `End` may have been left out before the pasted output. Raises for all else."""
    text, at = reading.text, word.start()
    if word[0].startswith(COMMENTED):
        raise reading.error(at, "input.ambiguous")
    starts_line = text.find("\n", reading.whole_until, at) >= 0
    row = "".join(each[0] for each in reading.words(at, width + 1, reading.line_below(reading.line_start(at) - 1)))
    is_last = not (BLOCK.search(text, at) or END.search(text, at))
    if starts_line and is_last and len(row) == width and not row.strip("01"):
        return
    if NUMBER.fullmatch(word[0]) and not starts_line and not first:
        raise reading.error(at, "input.after-block")
    raise reading.error(at, "input.unknown-shape", word=shown(word[0]), shapes=LISTED)


def _after_end(reading: Reading, at: int) -> None:
    """There may be the output or prose, but not another input."""
    rest = re.sub(f"{COMMENTED}.*", lambda line: " " * len(line[0]), reading.text[at : at + OPENING])
    if second := re.search(rf"(?<!\S)[0-9]{{1,3}} +[0-9]{{1,3}}\s+{BLOCK.pattern}", rest):
        raise reading.error(at + second.start(), "input.second-input")
    if block := re.search(rf"(?m)^ *{BLOCK.pattern} *$", rest):
        reading.warn(at + block.start(), "warning.after-end")
