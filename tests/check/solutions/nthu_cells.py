"""One row at a time, from above the field."""

import sys

words = iter(sys.stdin.read().split())


def fits(grid, cells, top):
    for r, c, _ in cells:
        if top + r >= len(grid):
            return False
        if top + r >= 0 and grid[top + r][c] != ".":
            return False
    return True


for _ in range(int(next(words))):
    height, width = int(next(words)), int(next(words))
    grid = [["."] * width for _ in range(height)]
    over = False
    while True:
        rows, columns, left = int(next(words)), int(next(words)), int(next(words))
        if rows == 0:
            break
        art = [next(words) for _ in range(rows)]
        if over:
            continue
        cells = [(r, left + c, art[r][c]) for r in range(rows) for c in range(columns) if art[r][c] != "."]
        top = -rows
        while fits(grid, cells, top + 1):
            top += 1
        if top < 0:
            over = True
            continue
        for r, c, letter in cells:
            grid[top + r][c] = letter
    for row in grid:
        print("".join(row))
    print()
