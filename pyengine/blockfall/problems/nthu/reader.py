"""Reading an NTHU input: cases of a field's size, then lettered blocks, ended by `0 0 0`."""

import re

from ...cells import EMPTY
from ...errors import InputError
from ...piece import Move, Piece
from ...text import limits
from ...text.line import ART, NUMBER
from ...text.reading import Reading, Word, shown
from ..problem import Case

PROMISED_CASES, LEAST_SIDE, MOST_SIDE = 5000, 4, 20

BLOCK = re.compile(r"\S++(?:\s++\S++){0,2}[^0-9-]*+")
"""Three words, and all up to the next number. Equal blocks give equal text, so each is checked only once."""
END = re.compile(r"0(?<=\s0)\s++0\s++0(?!\S)")  # a literal first character is found soonest
LONGEST_BLOCK = limits.BLOCK_SIDE**2 + 4
LONG_CASE = 100_000
"""Characters."""


def read(reading: Reading) -> list[Case]:
    count, word = reading.case_count(PROMISED_CASES, header=2)
    with reading.blaming_slips(word):
        return _cases(reading, count, word.end())


def _cases(reading: Reading, count: int, at: int) -> list[Case]:
    text = reading.text
    known: dict[int, _Moves] = {}  # by the field's width
    pieces: dict[tuple[str, ...], Piece] = {}
    cases = []
    for number in range(1, count + 1):
        reading.progress("read", at, len(text))
        size = reading.words(at, 2)
        if not size or (reading.is_art(size[0]) and not _starts_a_case(reading, size[0])):
            reading.case = None
            raise reading.error(at - 1, "input.missing-cases", count=count, found=number - 1)
        reading.case = number
        try:
            if len(size) < 2:
                raise reading.error(size[0].start(), "input.size-line", count=1)
            board = reading.empty_board(size[0], size[1], LEAST_SIDE, MOST_SIDE)
            start, end = size[1].end(), END.search(text, size[1].end())
            if text.find("\n", size[0].end(), start) < 0:
                reading.whole_until = start
            if board.width not in known:
                known[board.width] = _Moves(reading, board.width, pieces)
            moves = known[board.width].between(start, end.start() if end else len(text))
        except InputError:
            _blame_size_line(reading, at, size)
            raise
        if not end:
            raise reading.error(reading.end, "input.no-end-mark")
        cases.append(Case(board, moves))
        reading.whole_until = at = end.end()
    reading.expect_end(at, count)
    return cases


def _starts_a_case(reading: Reading, word: Word) -> bool:
    """A letter with a number soon after it is a slip in a size, not the first row of pasted output."""
    return any(NUMBER.fullmatch(each[0]) for each in reading.words(word.end(), 1))


def _blame_size_line(reading: Reading, at: int, size: list[Word]) -> None:
    """Where each header has a line, a size that has none of its own is the cause of whatever follows."""
    line = reading.line_of(size[0])
    if line[0].start() != size[0].start():
        return
    if len(line) == 3:
        reading.blame_slip(at, size[0].start(), numbers=1)
    if len(line) == 3 or (len(line) == 1 and len(reading.line_of(size[-1])) == 3):
        raise reading.error(size[0].start(), "input.size-line", count=len(line))


class _Moves(dict[str, Move]):
    """The move for each block's text, in fields of one width. A long input repeats a few thousand of them."""

    def __init__(self, reading: Reading, width: int, pieces: dict[tuple[str, ...], Piece]) -> None:
        self._reading, self._width, self._pieces = reading, width, pieces
        self._columns = {str(column): column for column in range(width)}

    def between(self, start: int, stop: int) -> tuple[Move, ...]:
        self._places = BLOCK.finditer(self._reading.text, start, stop)
        if stop - start > LONG_CASE:  # it may be no case at all, so don't list its blocks before looking at one
            return tuple(self[block[0]] for block in BLOCK.finditer(self._reading.text, start, stop))
        return tuple(map(self.__getitem__, BLOCK.findall(self._reading.text, start, stop)))

    def __missing__(self, text: str) -> Move:
        words = text.split(None, LONGEST_BLOCK)
        drawing = (*words[:2], *words[3:])
        piece = self._pieces.get(drawing)
        left = self._columns.get(words[2]) if piece else None
        if piece and left is not None and left + piece.width <= self._width:
            move = Move(piece, left)
        else:  # a new piece, or a fault: look at it in its place
            block = next(place for place in self._places if place[0] == text)
            placed = self._reading.words(block.start(), LONGEST_BLOCK, block.end())
            move = _move(self._reading, placed, self._width, block.end())
            self._pieces[drawing] = move.piece
        self[text] = move
        return move


def _move(reading: Reading, words: list[Word], width: int, end: int) -> Move:
    """`end` is where the next number stands."""
    header, art = words[:3], words[3:]
    at = header[0].start()
    _check_header(reading, header, drawn=bool(art))
    height, columns, left = map(reading.number, header)
    if not (1 <= height <= limits.BLOCK_SIDE and 1 <= columns <= limits.BLOCK_SIDE):
        raise reading.error(at, "input.block-size", height=height, width=columns, limit=limits.BLOCK_SIDE)
    rows = tuple(word[0] for word in art)
    if len(rows) == height * columns and set(map(len, rows)) == {1}:  # spaces or commas between the cells
        rows = tuple("".join(rows[first : first + columns]) for first in range(0, len(rows), columns))
    else:
        for word in art[:height]:
            if len(word[0]) != columns:
                raise reading.error(word.start(), "input.block-row", count=len(word[0]), needed=columns)
        if len(rows) < height:
            reading.blame_slip(header[-1].end(), end, numbers=0)
        if len(rows) > height and not reading.is_art(art[height]):
            reading.number(art[height])  # a slip in the next block's first number
        if len(rows) > height and end == len(reading.text):
            raise reading.error(art[height - 1].start(), "input.no-end-mark")
        if len(rows) != height:
            raise reading.error(at, "input.block-rows", count=len(rows), needed=height)
    piece = _piece(reading, at, rows)
    if not 0 <= left <= width - columns:
        reaches = left if left < 0 else left + columns - 1
        raise reading.error(at, "input.block-outside", shift=left, reaches=reaches, first=0, last=width - 1)
    return Move(piece, left)


def _check_header(reading: Reading, header: list[Word], drawn: bool) -> None:
    """Where three numbers and a drawing are not found, the line may show why."""
    at = header[0].start()
    if len(header) < 3:
        raise reading.error(at, "input.block-header", count=len(header))
    if drawn and all(NUMBER.fullmatch(word[0]) for word in header):
        return
    line = reading.line_of(header[0])
    numbers = sum(bool(NUMBER.fullmatch(word[0])) for word in line)
    if len(line) == numbers == 2 and header[2][0].isdigit():
        raise reading.error(at, "input.case-in-case")
    word_a_line = len(line) == len(reading.line_of(header[1])) == 1
    if len(line) == numbers != 3 and not word_a_line:
        raise reading.error(at, "input.block-header", count=numbers)


def _piece(reading: Reading, at: int, rows: tuple[str, ...]) -> Piece:
    letters = "".join(sorted(set("".join(rows)) - {EMPTY}))
    if not letters:
        raise reading.error(at, "input.empty-block")
    if not re.fullmatch("[a-zA-Z]", letters):
        raise reading.error(at, "input.block-letters", word=shown(letters))
    piece = Piece(rows)
    if not piece.is_tetromino() or piece != piece.trimmed() or letters.isupper():
        reading.warn(at, "warning.shape")
    return piece


def likeness(lines: list[list[str]]) -> float:
    if len(lines) <= 2:
        opening = "".join("a" if ART.fullmatch(word) else "n" for words in lines for word in words[:10])
        return 0.6 * bool(re.match("n{5,7}a", opening))
    # Art counts only ahead of a number: what trails the input may be another problem's output.
    shape = "".join("a" if all(map(ART.fullmatch, words)) else "n" for words in lines)
    if "nan" in re.sub("a+", "a", shape) and len(lines[0]) != 10:
        return 0.9
    return 0.8 * ([len(words) for words in lines[:3]] == [1, 2, 3] and (shape[3:4] != "n" or lines[2][0] == "0"))
