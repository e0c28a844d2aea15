"""A simulator that shares nothing with the engine: it tries every cell of the block, with no blue or orange."""


def fits(grid, cells, top, left):
    return all(top + r < 0 or (top + r < len(grid) and grid[top + r][left + c] == ".") for r, c in cells)


def cells_of(rows):
    return [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "."]


def visits(grid, rows, top, left):
    """The top row of the box at each place that the block visits."""
    tops = [top]
    while fits(grid, cells_of(rows), tops[-1] + 1, left):
        tops.append(tops[-1] + 1)
    return tops


def play(board, blocks, from_above=True, clears=False, clears_first=False, draws_overflow=False):
    """The final rows, how many blocks settled, and whether one stuck out."""
    grid = [list(row) for row in board]
    for count, (rows, left) in enumerate(blocks):
        top = visits(grid, rows, -len(rows) if from_above else 0, left)[-1]
        spare = len(rows)
        tall = [["."] * len(grid[0]) for _ in range(spare)] + [row[:] for row in grid]
        for r, c in cells_of(rows):
            tall[spare + top + r][left + c] = rows[r][c]
        if clears and (clears_first or not cells_of(tall[:spare])):
            kept = [row for row in tall if "." in row]
            tall = [["."] * len(grid[0]) for _ in range(len(tall) - len(kept))] + kept
        if cells_of(tall[:spare]):
            return tuple(map("".join, tall[spare:] if draws_overflow else grid)), count, True
        grid = tall[spare:]
    return tuple(map("".join, grid)), len(blocks), False
