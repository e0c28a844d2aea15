"""A grid with four spare rows on top. The block falls a row at a time, and rows are copied down in place."""

SHAPES = {
    "T1": ["###", ".#."],
    "T2": [".#", "##", ".#"],
    "T3": [".#.", "###"],
    "T4": ["#.", "##", "#."],
    "L1": ["#.", "#.", "##"],
    "L2": ["###", "#.."],
    "L3": ["##", ".#", ".#"],
    "L4": ["..#", "###"],
    "J1": [".#", ".#", "##"],
    "J2": ["#..", "###"],
    "J3": ["##", "#.", "#."],
    "J4": ["###", "..#"],
    "S1": [".##", "##."],
    "S2": ["#.", "##", ".#"],
    "Z1": ["##.", ".##"],
    "Z2": [".#", "##", "#."],
    "I1": ["#", "#", "#", "#"],
    "I2": ["####"],
    "O": ["##", "##"],
}

rows, columns = map(int, input().split())
grid = [[0] * columns for _ in range(rows + 4)]


def fits(shape, top, left):
    if top + len(shape) > rows + 4:
        return False
    for r in range(len(shape)):
        for c in range(len(shape[r])):
            if shape[r][c] == "#" and grid[top + r][left + c] == 1:
                return False
    return True


while True:
    words = input().split()
    if words[0] == "End":
        break
    shape, left = SHAPES[words[0]], int(words[1]) - 1
    top = 0
    while fits(shape, top + 1, left):
        top += 1
    for r in range(len(shape)):
        for c in range(len(shape[r])):
            if shape[r][c] == "#":
                grid[top + r][left + c] = 1
    r = rows + 3
    while r >= 0:
        if sum(grid[r]) == columns:
            for i in range(r, 0, -1):
                for c in range(columns):
                    grid[i][c] = grid[i - 1][c]
            for c in range(columns):
                grid[0][c] = 0
        else:
            r -= 1
    over = False
    for r in range(4):
        if 1 in grid[r]:
            over = True
    if over:
        break

for r in range(4, rows + 4):
    for c in range(columns):
        print(grid[r][c], end="")
    print()
