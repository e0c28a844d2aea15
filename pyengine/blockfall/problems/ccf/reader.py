"""Reading a CCF input: the board's rows, a 4×4 pattern, and the column of the pattern's box."""

from ...board import Board
from ...cells import FILLED
from ...drop import Block
from ...piece import Move, Piece
from ...text.reading import Reading
from ..format import Size
from ..problem import Case
from .patterns import BOX, last_column
from .sheet import find_sheet


def read(reading: Reading, size: Size) -> list[Case]:
    sheet, (height, width) = find_sheet(reading, size), size
    board, column = Board(sheet.board), sheet.column
    pattern_at, column_at = sheet.places[height * width], sheet.column_span[0]
    if FILLED not in "".join(sheet.pattern):
        raise reading.error(pattern_at, "input.empty-pattern")
    block = Block(Piece(sheet.pattern), 0, column - 1)
    for _, c in block.cells:
        if not 0 <= c < width:
            raise reading.error(column_at, "input.block-outside", shift=column, reaches=c + 1, first=1, last=width)
    for r, c in block.cells:
        if board.filled(r, c):
            raise reading.error(sheet.places[r * width + c], "input.starts-on-cell", row=r + 1, cell=c + 1)

    if board.stack_height > height - BOX:
        r, c = board.cells[0]
        reading.warn(sheet.places[r * width + c], "warning.top-rows")
    if not block.piece.is_tetromino():
        count = len(block.cells)
        reading.warn(pattern_at, "warning.apart" if count == 4 else "warning.cell-count", count=count)
    if not 1 <= column <= last_column(width):
        reading.warn(column_at, "warning.column", shift=column, last=last_column(width))
    return [Case(board, (Move(block.piece, block.left),))]


def likeness(lines: list[list[str]]) -> float:
    digits = ["".join(words) for words in lines]
    cells = "".join(digits)[:100]
    if len(cells) > 50 and cells.count("0") + cells.count("1") >= len(cells) - 2:
        return 1
    return sum(len(row) >= BOX and row.count("0") + row.count("1") > 0.7 * len(row) for row in digits) / len(digits)
