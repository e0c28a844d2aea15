"""How the model of a program makes full rows vanish: rightly, or in one of the wrong ways."""

from ..cells import EMPTY
from .variants import Variant

CLEARING = (
    Variant.KEEPS_ROWS,
    Variant.BLANKS_ROWS,
    Variant.CLEARS_NEW_ROWS,
    Variant.LOWEST_ROW_GOES,
    Variant.HIGHEST_ROW_GOES,
    Variant.SKIPS_ROW_ABOVE,
    Variant.SKIPS_ROW_BELOW,
    Variant.TOP_ROW_COPIED,
    Variant.CELLS_ABOVE_FALL,
    Variant.CELLS_FILL_ROW,
    Variant.ALL_CELLS_FALL,
    Variant.CLEARS_ROWS,
)


def cleared(rows: list[str], before: list[str], variant: Variant | None) -> list[str]:
    """`rows` has a full row, and `before` is how they were without the block."""
    full = [r for r, row in enumerate(rows) if EMPTY not in row]
    blank = EMPTY * len(rows[0])
    blanked = [row if EMPTY in row else blank for row in rows]
    match variant:
        case Variant.KEEPS_ROWS:
            return rows
        case Variant.BLANKS_ROWS:
            return blanked
        case Variant.ALL_CELLS_FALL:
            return _packed(blanked)
        case Variant.CELLS_FILL_ROW:
            return _packed(blanked[: full[-1] + 1]) + rows[full[-1] + 1 :]
        case Variant.CELLS_ABOVE_FALL:
            return _fallen(blanked, full[-1])
        case Variant.CLEARS_NEW_ROWS:
            full = [r for r in full if rows[r] != before[r]]
        case Variant.LOWEST_ROW_GOES:
            full = full[-1:]
        case Variant.HIGHEST_ROW_GOES:
            full = full[:1]
        case Variant.SKIPS_ROW_ABOVE:
            full = _without_neighbours(full[::-1])
        case Variant.SKIPS_ROW_BELOW:
            full = _without_neighbours(full)
    top = rows[0] if variant is Variant.TOP_ROW_COPIED else blank
    return [top] * len(full) + [row for r, row in enumerate(rows) if r not in full]


def _without_neighbours(full: list[int]) -> list[int]:
    """Each row that goes hides the next one in the scan."""
    gone: list[int] = []
    for row in full:
        if not gone or abs(row - gone[-1]) > 1:
            gone.append(row)
    return gone


def _packed(rows: list[str]) -> list[str]:
    """With each column's cells at its foot."""
    return _turned([column.replace(EMPTY, "").rjust(len(rows), EMPTY) for column in _turned(rows)])


def _fallen(rows: list[str], lowest: int) -> list[str]:
    """The cells above the row `lowest` fall until they land on a cell beneath it, or on the floor."""
    columns = []
    for column in _turned(rows):
        rest = column[lowest:].lstrip(EMPTY)
        columns.append((column[:lowest].replace(EMPTY, "") + rest).rjust(len(rows), EMPTY))
    return _turned(columns)


def _turned(rows: list[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]
