"""For nthu:clears=yes. A grid with four spare rows on top; rows that stay are packed downward in place."""


def fits(grid, art, top, left):
    if top + len(art) > len(grid):
        return False
    for r in range(len(art)):
        for c in range(len(art[r])):
            if art[r][c] != "." and grid[top + r][left + c] != ".":
                return False
    return True


for _ in range(int(input())):
    height, width = map(int, input().split())
    grid = [["."] * width for _ in range(height + 4)]
    over = False
    while True:
        rows, columns, left = map(int, input().split())
        if rows == 0:
            break
        art = [input() for _ in range(rows)]
        top = 0
        while fits(grid, art, top + 1, left):
            top += 1
        if top < 4:
            over = True
        if over:
            continue
        for r in range(rows):
            for c in range(columns):
                if art[r][c] != ".":
                    grid[top + r][left + c] = art[r][c]
        to = height + 3
        for r in range(height + 3, 3, -1):
            if "." in grid[r]:
                grid[to] = grid[r]
                to -= 1
        for r in range(4, to + 1):
            grid[r] = ["."] * width
    for row in grid[4:]:
        print("".join(row))
    print()
