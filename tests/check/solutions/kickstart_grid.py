"""Pictures are turned and fall a row at a time. A full row is overwritten by the rows above it."""

TYPES = [
    ["x.", "xx", ".x"],
    [".x", "xx", "x."],
    ["x.", "x.", "xx"],
    [".x", ".x", "xx"],
    ["xx", "xx"],
    ["x", "x", "x", "x"],
    [".x.", "xxx"],
]


def turned(shape):
    rows, columns = len(shape), len(shape[0])
    return [[shape[r][columns - 1 - c] for r in range(rows)] for c in range(columns)]


def fits(grid, shape, top, left):
    if top + len(shape) > len(grid):
        return False
    for r in range(len(shape)):
        for c in range(len(shape[0])):
            if shape[r][c] == "x" and top + r >= 0 and grid[top + r][left + c] == "x":
                return False
    return True


for case in range(1, int(input()) + 1):
    width, height, count = map(int, input().split())
    grid = [["."] * width for _ in range(height)]
    over = False
    for _ in range(count):
        kind, turns, left = map(int, input().split())
        if over:
            continue
        shape = TYPES[kind - 1]
        for _ in range(turns):
            shape = turned(shape)
        top = -len(shape)
        while fits(grid, shape, top + 1, left):
            top += 1
        if top < 0:
            over = True
            continue
        for r in range(len(shape)):
            for c in range(len(shape[0])):
                if shape[r][c] == "x":
                    grid[top + r][left + c] = "x"
        for r in range(top, top + len(shape)):
            if "." not in grid[r]:
                for i in range(r, 0, -1):
                    grid[i] = grid[i - 1]
                grid[0] = ["."] * width
    print(f"Case #{case}:")
    if over:
        print("Game Over!")
    else:
        for row in grid:
            print("".join(row))
