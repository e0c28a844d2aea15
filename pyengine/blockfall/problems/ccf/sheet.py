"""Finds the numbers of a CCF input, in rows or in one stream, and remembers where each one stands."""

from collections import deque
from typing import NamedTuple

from ...cells import EMPTY, FILLED
from ...errors import InputError
from ...text.reading import Reading, shown
from ..format import Size
from .column import ColumnFinder
from .patterns import BOX, last_column
from .rows import Row, drawn_board, is_cells, rows_of_cells

PATTERN = BOX * BOX
"""Cells."""


class Sheet(NamedTuple):
    """An input as written, which need not make sense yet."""

    board: tuple[str, ...]
    pattern: tuple[str, ...]
    column: int
    places: list[int]
    """Where each cell of the board, then of the pattern, stands in the text."""
    column_span: tuple[int, int]


def find_sheet(reading: Reading, size: Size) -> Sheet:
    cells, column_at = _Finder(reading, size).find()
    area, width = size.height * size.width, size.width
    marks = "".join(FILLED if cell.word == "1" else EMPTY for cell in cells)
    board = tuple(marks[at : at + width] for at in range(0, area, width))
    pattern = tuple(marks[at : at + BOX] for at in range(area, len(marks), BOX))
    (column,) = reading.words(column_at, 1)
    return Sheet(board, pattern, reading.number(column), [cell.at for cell in cells], column.span())


class _Finder:
    """Finds the cells of the board and of the pattern, and the place of the column."""

    def __init__(self, reading: Reading, size: Size) -> None:
        self.reading, (self.height, self.width) = reading, size
        self.area = self.height * self.width
        self.column = ColumnFinder(reading, last_column(self.width))

    def find(self) -> tuple[Row, int]:
        reading, width = self.reading, self.width
        enough = 4 * self.area + 100  # more than two inputs and their outputs, so a huge text is quickly refused
        rows = rows_of_cells(reading, enough)
        if len(rows) > 1 and [word[0] for word in next(reading.lines(3))] == [str(self.height), str(width)]:
            del rows[0]  # the board's size, whose digits may pass for cells
        if not rows:
            raise reading.error(0, "input.no-data")
        widths = [len(row) for row in rows]
        if widths.count(width) >= self.height // 2:
            return self._in_rows(rows)
        if (drawn := drawn_board(rows)) and len(drawn[0]) != width:  # 8 rows of 12 have the count of 12 rows of 8
            raise self._not_a_row(drawn[0])
        if stream := self._stream(rows):
            return stream
        if sum(widths) > enough:
            return self._in_rows(rows)
        reading.reached = len(reading.text)  # more numbers might have made a stream
        if len(str(self.column.last)) < max(widths) < 2 * width:
            return self._in_rows(rows)
        if len(rows) > 1:
            reading.blame_slip(reading.line_above(rows[0][0].at), rows[0][0].at, numbers=BOX)
            reading.blame_slip(rows[0][0].at, reading.line_below(reading.end), numbers=0)
        raise reading.error(reading.end, "input.number-count", count=sum(widths), needed=self.area + PATTERN + 1)

    def _stream(self, rows: list[Row]) -> tuple[Row, int] | None:
        """Lines that are not rows: only the count can show that nothing is missing."""
        reading, needed = self.reading, self.area + PATTERN
        while len(rows) > 1 and len(rows[0]) < self.width:
            short = len(rows[0]) < BOX and self.width < len(rows[1])
            if not (short or reading.prose_between(rows[0][-1].at, rows[1][0].at)):
                break
            rows = rows[1:]  # a number in a heading
        cells = [cell for row in rows for cell in row]
        if len(cells) <= needed:
            return None
        (column,) = reading.words(cells[needed].at, 1)
        rest = [cell for cell in cells if cell.at >= column.end()]
        own_word = reading.text[column.start() - 1].isspace()
        if not (own_word or len(column[0]) == 1) or len(rest) not in (0, self.area):
            return None
        self._checked(cells[:needed])
        if rival := self.column.rival(column.start()):
            raise reading.error(rival, "input.ambiguous")
        return cells[:needed], self.column.placed(cells[needed - 1].at, column.start())

    def _in_rows(self, rows: list[Row]) -> tuple[Row, int]:
        # Above the board there may be a problem number, a size or a ruler.
        least = min(self.width, BOX + 1)
        first = next((index for index, row in enumerate(rows) if len(row) >= least and is_cells(row)), 0)
        rest = deque(rows[first:])
        board = self._board(rest, rows[first - 1] if first else None)
        pattern = self._pattern(rest, board[-1].at)
        return board + pattern, self._column(list(rest), pattern[-1].at)

    def _board(self, rows: deque[Row], above: Row | None) -> Row:
        reading, height, width = self.reading, self.height, self.width
        cells: Row = []
        while len(cells) < self.area:
            done = len(cells) // width
            if not rows:
                self._blame_lost_row(cells, reading.line_below(cells[-1].at), width)
                raise reading.error(cells[-1].at, "input.board-cut-short", count=done, height=height)
            row = rows.popleft()
            if len(row) == BOX != width and done >= min(height // 2, BOX) and not (rows and len(rows[0]) == width):
                self._blame_lost_row(cells, row[0].at, width)
                if above and is_cells(above) and not reading.prose_between(above[0].at, cells[0].at):
                    raise self._not_a_row(above)  # it was no heading
                raise reading.error(row[0].at, "input.board-rows", count=done, height=height)
            if len(row) % width or len(cells) + len(row) > self.area:
                if len(row) in (PATTERN, PATTERN + 1):  # the pattern, on one line
                    self._blame_lost_row(cells, row[0].at, width)
                raise self._not_a_row(row)
            cells += self._checked(row)
        return cells

    def _pattern(self, rows: deque[Row], board_end: int) -> Row:
        reading, width = self.reading, self.width
        cells: Row = []
        while missing := PATTERN - len(cells):
            done, last = len(cells) // BOX, cells[-1].at if cells else board_end
            row = rows.popleft() if rows else []
            if self._ends_with_column(row, missing, rows):
                rows.appendleft(row[missing:])
                del row[missing:]
            elif not row or (done and len(row) >= width != BOX and len(row) % BOX):  # the output may follow
                self._blame_lost_row(cells, reading.line_below(last), BOX)
                raise reading.error(last, "input.pattern-cut-short", count=done)
            elif len(row) == width != BOX and not done and not (width == PATTERN and rows and len(rows[0]) < BOX):
                raise reading.error(row[0].at, "input.extra-board-row", row=self.height + 1, height=self.height)
            if len(row) < BOX and self._is_one_word(row) and done and not (rows and len(rows[0]) == BOX):
                self._blame_lost_row(cells, row[0].at, BOX)
                if len(row) <= len(str(self.column.last)):
                    raise reading.error(row[0].at, "input.pattern-rows", count=done)
            if len(row) % BOX or len(row) > missing:
                reading.blame_slip(cells[0].at if cells else board_end, row[0].at, numbers=BOX - 1 if done else BOX * 3)
                raise reading.error(row[0].at, "input.pattern-row", count=len(row))
            cells += self._checked(row)
        if reading.prose_between(reading.line_start(cells[0].at), cells[0].at):  # that row may be a label's example
            reading.blame_slip(cells[0].at, cells[-1].at, numbers=BOX - 1)
        return cells

    def _ends_with_column(self, row: Row, missing: int, below: deque[Row]) -> bool:
        """Whether the row has the pattern's `missing` cells, and then the column."""
        tail = row[missing:]
        if not tail or self.column.rival(row[-1].at):
            return False
        if len(tail) > 1 and not (self._is_one_word(tail) and self.reading.text[tail[0].at - 1].isspace()):
            return False
        if len(row) == self.width and is_cells(tail):  # it may be the first row of the output, but not if all follow
            return not below or [len(each) for each in below][: self.height] == [self.width] * self.height
        return not below or len(below[0]) > BOX or len(below[0]) == self.width

    def _column(self, rows: list[Row], pattern_end: int) -> int:
        reading, height, width = self.reading, self.height, self.width
        row, *rest = rows or [[]]
        if not row or (len(row) >= width and is_cells(row) and not (width == BOX and rest and len(rest[0]) < BOX)):
            raise self.column.missing(pattern_end, row[0].at if row else len(reading.text))
        at = self.column.placed(pattern_end, row[0].at)
        if (len(row) >= BOX and is_cells(row)) or not self._is_one_word(row):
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

    def _is_one_word(self, row: Row) -> bool:
        """A number of two digits that is alone on its line has been taken for two cells."""
        return self.reading.words(row[0].at, 1)[0].end() > row[-1].at

    def _checked(self, cells: Row) -> Row:
        for at, word in cells:
            if word not in ("0", "1"):
                raise self.reading.error(at, "input.not-a-cell", word=shown(word))
        return cells

    def _not_a_row(self, row: Row) -> InputError:
        return self.reading.error(row[0].at, "input.board-row", count=len(row), width=self.width)

    def _blame_lost_row(self, cells: Row, end: int, width: int) -> None:
        """Above or beneath the rows a heading is usual, so there a lost row must still look like one."""
        if cells:
            self.reading.blame_slip(self.reading.line_above(cells[0].at), end, numbers=width // 2 + 1)
            self.reading.blame_slip(cells[0].at, cells[-1].at, numbers=0)
