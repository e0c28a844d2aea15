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


def play(board, blocks, from_above=True, clears=False):
    """The final rows, how many blocks settled, and whether one stuck out."""
    grid = [list(row) for row in board]
    for count, (rows, left) in enumerate(blocks):
        top = visits(grid, rows, -len(rows) if from_above else 0, left)[-1]
        if any(top + r < 0 for r, _ in cells_of(rows)):
            return tuple(map("".join, grid)), count, True
        for r, c in cells_of(rows):
            grid[top + r][left + c] = rows[r][c]
        if clears:
            kept = [row for row in grid if "." in row]
            grid = [["."] * len(grid[0]) for _ in range(len(grid) - len(kept))] + kept
    return tuple(map("".join, grid)), len(blocks), False
