"""For nthu:clears=yes. Only the filled cells are kept, by place. Rows count upward."""

import sys

words = iter(sys.stdin.read().split())


def read_blocks():
    blocks = []
    while True:
        rows, columns, left = int(next(words)), int(next(words)), int(next(words))
        if rows == 0:
            return blocks
        art = [next(words) for _ in range(rows)]
        places = [(r, c) for r in range(rows) for c in range(columns) if art[r][c] != "."]
        blocks.append([(rows - 1 - r, left + c, art[r][c]) for r, c in places])


for _ in range(int(next(words))):
    height, width = int(next(words)), int(next(words))
    field = {}
    for block in read_blocks():
        base = 0
        for y, x, _ in block:
            for r in range(height):
                if (r, x) in field:
                    base = max(base, r + 1 - y)
        if any(base + y >= height for y, _, _ in block):
            break
        for y, x, letter in block:
            field[base + y, x] = letter
        full = [r for r in range(height) if all((r, c) in field for c in range(width))]
        if full:
            field = {(r - sum(i < r for i in full), c): letter for (r, c), letter in field.items() if r not in full}
    for r in reversed(range(height)):
        print("".join(field.get((r, c), ".") for c in range(width)))
    print()
