"""Cells are (x, y), with y upward. The columns' heights say where a block rests; a row is a set of columns."""

import sys

TYPES = {
    1: [(1, 0), (0, 1), (1, 1), (0, 2)],
    2: [(0, 0), (0, 1), (1, 1), (1, 2)],
    3: [(0, 0), (1, 0), (0, 1), (0, 2)],
    4: [(0, 0), (1, 0), (1, 1), (1, 2)],
    5: [(0, 0), (1, 0), (0, 1), (1, 1)],
    6: [(0, 0), (0, 1), (0, 2), (0, 3)],
    7: [(0, 0), (1, 0), (2, 0), (1, 1)],
}


def play(width, height, blocks):
    field, tall = [set() for _ in range(height)], [0] * width
    for kind, turns, left in blocks:
        cells = TYPES[kind]
        for _ in range(turns):
            highest = max(y for _, y in cells)
            cells = [(highest - y, x) for x, y in cells]
        base = max(tall[left + x] - y for x, y in cells)
        for x, y in cells:
            if base + y >= height:
                return "Game Over!"
            field[base + y].add(left + x)
            tall[left + x] = max(tall[left + x], base + y + 1)
        field = [row for row in field if len(row) < width]
        if len(field) < height:
            field += [set() for _ in range(height - len(field))]
            tall = [0] * width
            for y, row in enumerate(field):
                for x in row:
                    tall[x] = y + 1
    return "\n".join("".join("x" if x in row else "." for x in range(width)) for row in reversed(field))


numbers = iter(map(int, sys.stdin.read().split()))
for case in range(next(numbers)):
    width, height, count = next(numbers), next(numbers), next(numbers)
    blocks = [(next(numbers), next(numbers), next(numbers)) for _ in range(count)]
    print(f"Case #{case + 1}:")
    print(play(width, height, blocks))
