"""For ccf:height=12,width=8,clears=yes. The board is a list of columns; the smallest gap beneath is the fall."""

import sys

HEIGHT, WIDTH = 12, 8

numbers = list(map(int, sys.stdin.read().split()))
size = HEIGHT * WIDTH
columns = [numbers[c:size:WIDTH] for c in range(WIDTH)]
cells = [(k // 4, k % 4 + numbers[-1] - 1) for k in range(16) if numbers[size + k]]
fall = HEIGHT
for r, c in cells:
    beneath = [*columns[c][r + 1 :], 1]
    fall = min(fall, beneath.index(1))
for r, c in cells:
    columns[c][r + fall] = 1
kept = [r for r in range(HEIGHT) if not all(column[r] for column in columns)]
columns = [[0] * (HEIGHT - len(kept)) + [column[r] for r in kept] for column in columns]
for r in range(HEIGHT):
    print(" ".join(str(column[r]) for column in columns))
