"""Finds the numbers of a CCF input, in rows or in one stream, and remembers where each one stands."""

from collections import deque
from typing import NamedTuple

from ...cells import EMPTY, FILLED
from ...text.reading import Reading, Word, shown
from ..format import Size
from . import column as ccf_column
from .patterns import BOX


class Sheet(NamedTuple):
    """An input as written, which need not make sense yet."""

    board: tuple[str, ...]
    pattern: tuple[str, ...]
    column: int
    places: list[int]
    """Where each cell of the board, then of the pattern, stands in the text."""
    column_span: tuple[int, int]


class Cell(NamedTuple):
    """What stands where a cell may."""

    at: int
    word: str


Row = list[Cell]


def find_sheet(reading: Reading, size: Size) -> Sheet:
    height, width = size
    area = height * width
    enough = 4 * area + 100  # more than two inputs and their outputs; stopping there, a huge text is quickly refused
    rows: list[Row] = []
    total = 0
    for line in reading.lines(enough):
        rows.append(_row(line, enough))
        if (total := total + len(rows[-1])) > enough:
            break
    if not rows:
        raise reading.error(0, "input.no-data")
    widths = [len(row) for row in rows]
    in_rows = widths.count(width) >= height // 2
    if stream := None if in_rows else _stream(reading, size, rows):
        cells, column_at = stream
    elif in_rows or 1 < max(widths) < 2 * width or total > enough:
        cells, column_at = _in_rows(reading, size, rows)
    else:
        if len(rows) > 1:
            reading.blame_slip(reading.line_above(rows[0][0].at), rows[0][0].at, numbers=BOX)
            reading.blame_slip(rows[0][0].at, reading.line_below(reading.end), numbers=0)
        raise reading.error(reading.end, "input.number-count", count=total, needed=area + BOX * BOX + 1)
    marks = "".join(FILLED if cell.word == "1" else EMPTY for cell in cells)
    board = tuple(marks[at : at + width] for at in range(0, area, width))
    pattern = tuple(marks[at : at + BOX] for at in range(area, len(marks), BOX))
    (column,) = reading.words(column_at, 1)
    return Sheet(board, pattern, reading.number(column), [cell.at for cell in cells], column.span())


def _row(line: list[Word], enough: int) -> Row:
    """Digits with nothing between them are a cell each, unless the rest of the line is spaced out."""
    if sum(len(word[0]) == 1 for word in line) * 2 > len(line):
        return [Cell(word.start(), word[0]) for word in line]
    return [Cell(at, mark) for word in line for at, mark in enumerate(word[0][:enough], word.start())]


def _is_cells(row: Row) -> bool:
    return sum(cell.word in ("0", "1") for cell in row) >= 0.7 * len(row)


def _checked(reading: Reading, cells: Row) -> Row:
    for at, word in cells:
        if word not in ("0", "1"):
            raise reading.error(at, "input.not-a-cell", word=shown(word))
    return cells


def _stream(reading: Reading, size: Size, rows: list[Row]) -> tuple[Row, int] | None:
    """Lines that are not rows: only the count can show that nothing is missing."""
    area, width = size.height * size.width, size.width
    needed = area + BOX * BOX
    while len(rows) > 1 and len(rows[0]) < width:
        if not (len(rows[0]) < BOX < width < len(rows[1]) or reading.prose_between(rows[0][-1].at, rows[1][0].at)):
            break
        rows = rows[1:]  # a number in a heading
    cells = [cell for row in rows for cell in row]
    if len(cells) <= needed:
        return None
    (column,) = reading.words(cells[needed].at, 1)
    rest = [cell for cell in cells if cell.at >= column.end()]
    own_word = reading.text[column.start() - 1].isspace()
    if not (own_word or len(column[0]) == 1) or len(rest) not in (0, area):
        return None
    _checked(reading, cells[:needed])
    if rival := ccf_column.rival(reading, column.start()):
        raise reading.error(rival, "input.ambiguous")
    return cells[:needed], ccf_column.placed(reading, cells[needed - 1].at, column.start())


def _in_rows(reading: Reading, size: Size, rows: list[Row]) -> tuple[Row, int]:
    # Above the board there may be a problem number, a size or a ruler.
    first = next(
        (index for index, row in enumerate(rows) if len(row) >= min(size.width, BOX + 1) and _is_cells(row)), 0
    )
    rest = deque(rows[first:])
    board = _board(reading, size, rest, rows[first - 1] if first else None)
    pattern = _pattern(reading, size, rest, board[-1].at)
    return board + pattern, _column(reading, size, list(rest), pattern[-1].at)


def _board(reading: Reading, size: Size, rows: deque[Row], above: Row | None) -> Row:
    height, width = size
    area = height * width
    cells: Row = []
    while len(cells) < area:
        done = len(cells) // width
        if not rows:
            _blame_lost_row(reading, cells, reading.line_below(cells[-1].at), width)
            raise reading.error(cells[-1].at, "input.board-cut-short", count=done)
        row = rows.popleft()
        if len(row) == BOX != width and done >= height // 2 and not (rows and len(rows[0]) == width):
            _blame_lost_row(reading, cells, row[0].at, width)
            if above and _is_cells(above) and not reading.prose_between(above[0].at, cells[0].at):
                raise reading.error(above[0].at, "input.board-row", count=len(above))  # it was no heading
            raise reading.error(row[0].at, "input.board-rows", count=done)
        if len(row) % width or len(cells) + len(row) > area:
            if len(row) in (BOX * BOX, BOX * BOX + 1):  # the pattern, on one line
                _blame_lost_row(reading, cells, row[0].at, width)
            raise reading.error(row[0].at, "input.board-row", count=len(row))
        cells += _checked(reading, row)
    return cells


def _pattern(reading: Reading, size: Size, rows: deque[Row], board_end: int) -> Row:
    width = size.width
    cells: Row = []
    while missing := BOX * BOX - len(cells):
        done, last = len(cells) // BOX, cells[-1].at if cells else board_end
        if not rows or (done and len(rows[0]) >= width and len(rows[0]) % BOX > 1):  # the output may follow
            _blame_lost_row(reading, cells, reading.line_below(last), BOX)
            raise reading.error(last, "input.pattern-cut-short", count=done)
        row = rows.popleft()
        if len(row) == missing + 1 and not (rows and len(rows[0]) <= BOX) and not ccf_column.rival(reading, row[-1].at):
            rows.appendleft([row.pop()])  # the column ends this line
        if len(row) == width != BOX and not done:
            raise reading.error(row[0].at, "input.extra-board-row")
        if len(row) == 1 and done and not (rows and len(rows[0]) == BOX):
            _blame_lost_row(reading, cells, row[0].at, BOX)
            raise reading.error(row[0].at, "input.pattern-rows", count=done)
        if len(row) % BOX or len(row) > missing:
            reading.blame_slip(cells[0].at if cells else board_end, row[0].at, numbers=BOX - 1 if done else BOX * 3)
            raise reading.error(row[0].at, "input.pattern-row", count=len(row))
        cells += _checked(reading, row)
    if reading.prose_between(reading.line_start(cells[0].at), cells[0].at):  # its first row may be a label's example
        reading.blame_slip(cells[0].at, cells[-1].at, numbers=BOX - 1)
    return cells


def _blame_lost_row(reading: Reading, cells: Row, end: int, width: int) -> None:
    """Above or beneath the rows a heading is usual, so there a lost row must still look like one."""
    if cells:
        reading.blame_slip(reading.line_above(cells[0].at), end, numbers=width // 2 + 1)
        reading.blame_slip(cells[0].at, cells[-1].at, numbers=0)


def _column(reading: Reading, size: Size, rows: list[Row], pattern_end: int) -> int:
    height, width = size
    row, *rest = rows or [[]]
    if not row or (len(row) >= width and _is_cells(row)):
        raise ccf_column.missing(reading, pattern_end, row[0].at if row else len(reading.text))
    at = ccf_column.placed(reading, pattern_end, row[0].at)
    if (len(row) >= BOX and _is_cells(row)) or reading.words(at, 1)[0].end() <= row[-1].at:
        raise reading.error(at, "input.one-column", count=len(row))
    if rest and len(rest[0]) < width and not reading.prose_between(at, rest[0][0].at):
        reading.number(reading.words(at, 1)[0])
        if reading.prose_between(reading.line_start(at), at):
            raise reading.error(at, "input.ambiguous")
        raise reading.error(rest[0][0].at, "input.after-column")
    widths = [len(each) for each in rest]
    for index in range(height, len(rest)):
        if widths[index - height : index + BOX] == [width] * height + [BOX] * BOX:
            raise reading.error(rest[index - height][0].at, "input.second-input")
    return at
