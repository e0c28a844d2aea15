"""Finds the 167 numbers of a CCF input, in rows or in one stream, and remembers where each one stands."""

from itertools import islice
from typing import NamedTuple

from ..picture import EMPTY, FILLED
from .reading import Reading, Word, shown

HEIGHT, WIDTH, BOX = 15, 10, 4
BOARD_CELLS = HEIGHT * WIDTH
CELLS = BOARD_CELLS + BOX * BOX
ENOUGH = 700
"""More words than two inputs and their outputs. Reading stops there, so a huge text is quickly refused."""

Line = list[Word]


class Sheet(NamedTuple):
    """An input as written, which need not make sense yet."""

    board: tuple[str, ...]
    pattern: tuple[str, ...]
    column: int
    places: list[int]
    """Where each cell of the board, then of the pattern, stands in the text."""
    column_span: tuple[int, int]


def find_sheet(reading: Reading) -> Sheet:
    lines: list[Line] = []
    total = 0
    for line in islice(reading.lines(ENOUGH), ENOUGH):
        lines.append(line)
        if (total := total + len(line)) > ENOUGH:
            break
    if not lines:
        raise reading.error(0, "input.no-data")
    widths = [_width(line) for line in lines]
    in_rows = widths.count(WIDTH) >= HEIGHT // 2
    stream = None if in_rows else _stream(reading, lines)
    if stream:
        places, column_at = stream
    elif in_rows or (max(widths) < 2 * WIDTH and max(widths) > 1):
        places, column_at = _rows(reading, lines)
    else:
        raise reading.error(reading.end, "input.number-count", count=sum(widths), needed=CELLS + 1)
    _check_cells(reading, lines, places, column_at)
    marks = "".join(FILLED if reading.text[place] == "1" else EMPTY for place in places)
    board = tuple(marks[at : at + WIDTH] for at in range(0, BOARD_CELLS, WIDTH))
    pattern = tuple(marks[at : at + BOX] for at in range(BOARD_CELLS, CELLS, BOX))
    (column,) = reading.words(column_at, 1)
    return Sheet(board, pattern, reading.number(column), places, column.span())


def _places(line: Line) -> list[int]:
    """Digits with nothing between them are a cell each, unless the rest of the line is spaced out."""
    spaced = sum(len(word[0]) == 1 for word in line) * 2 > len(line)
    if spaced:
        return [word.start() for word in line]
    return [place for word in line for place in range(word.start(), min(word.end(), word.start() + ENOUGH))]


def _width(line: Line) -> int:
    return len(_places(line))


def _is_cells(line: Line) -> bool:
    digits = "".join(word[0][:ENOUGH] for word in line)
    return digits.count("0") + digits.count("1") >= 0.7 * len(digits)


def _stream(reading: Reading, lines: list[Line]) -> tuple[list[int], int] | None:
    """Lines that are not rows: only the count can show that nothing is missing."""
    while (
        len(lines) > 1 and _width(lines[0]) < WIDTH and reading.prose_between(lines[0][-1].end(), lines[1][0].start())
    ):
        lines = lines[1:]  # a number in a heading
    places = [place for line in lines for place in _places(line)]
    if len(places) <= CELLS:
        return None
    (column,) = reading.words(places[CELLS], 1)
    rest = [place for place in places if place >= column.end()]
    own_word = reading.text[column.start() - 1].isspace()
    if (own_word or len(column[0]) == 1) and len(rest) in (0, BOARD_CELLS):
        return places[:CELLS], column.start()
    return None


def _rows(reading: Reading, lines: list[Line]) -> tuple[list[int], int]:
    # Above the board there may be a problem number, a size or a ruler.
    first = next((index for index, line in enumerate(lines) if _width(line) > BOX and _is_cells(line)), 0)
    rows = [_places(line) for line in lines[first:]]
    places: list[int] = []
    while len(places) < BOARD_CELLS:
        done = len(places) // WIDTH
        if not rows:
            raise reading.error(places[-1], "input.board-cut-short", count=done)
        row = rows.pop(0)
        if len(row) == BOX and done >= HEIGHT // 2 and not (rows and len(rows[0]) == WIDTH):
            if first and _is_cells(above := lines[first - 1]) and not reading.prose_between(above[0].end(), places[0]):
                raise reading.error(above[0].start(), "input.board-row", count=_width(above))  # it was no heading
            raise reading.error(row[0], "input.board-rows", count=done)
        if len(row) % WIDTH or len(places) + len(row) > BOARD_CELLS:
            raise reading.error(row[0], "input.board-row", count=len(row))
        places += row
    while len(places) < CELLS:
        done = (len(places) - BOARD_CELLS) // BOX
        if not rows:
            raise reading.error(places[-1], "input.pattern-cut-short", count=done)
        row = rows.pop(0)
        missing = CELLS - len(places)
        if len(row) == missing + 1 and not (rows and len(rows[0]) < BOX):  # the column ends this line
            row, rows = row[:-1], [row[-1:], *rows]
        if len(row) == WIDTH and not done:
            raise reading.error(row[0], "input.extra-board-row")
        if len(row) == 1 and done and not (rows and len(rows[0]) == BOX):
            raise reading.error(row[0], "input.pattern-rows", count=done)
        if len(row) % BOX or len(row) > missing:
            raise reading.error(row[0], "input.pattern-row", count=len(row))
        places += row
    return places, _column(reading, places[-1], rows)


def _column(reading: Reading, pattern_end: int, rows: list[list[int]]) -> int:
    cells = bool(rows) and all(reading.text[place] in "01" for place in rows[0])
    if not rows or (cells and len(rows[0]) >= WIDTH):
        if (worded := reading.next_worded_number(pattern_end)) is not None:
            raise reading.error(worded, "input.worded-column")
        raise reading.error(pattern_end, "input.no-column")
    at, rest = rows[0][0], rows[1:]
    if (cells and len(rows[0]) >= BOX) or reading.words(at, 1)[0].end() <= rows[0][-1]:
        raise reading.error(at, "input.one-column", count=len(rows[0]))
    if rest and len(rest[0]) < WIDTH and not reading.prose_between(pattern_end, rest[0][0]):
        raise reading.error(rest[0][0], "input.after-column")
    widths = [len(row) for row in rest]
    for index in range(HEIGHT, len(rest)):
        if widths[index - HEIGHT : index + BOX] == [WIDTH] * HEIGHT + [BOX] * BOX:
            raise reading.error(rest[index - HEIGHT][0], "input.second-input")
    return at


def _check_cells(reading: Reading, lines: list[Line], places: list[int], column_at: int) -> None:
    cells = set(places)
    for word in (word for line in lines for word in line if word.start() in cells):
        for place in range(word.start(), min(word.end(), column_at)):
            if place not in cells or reading.text[place] not in "01":
                spaced = word.start() + 1 not in cells
                raise reading.error(place, "input.not-a-cell", word=shown(word[0] if spaced else reading.text[place]))
