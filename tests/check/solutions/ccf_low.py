"""The classic analysis: `low`, `cnt` and a sentinel row, all counted from 1."""

import sys

numbers = iter(map(int, sys.stdin.read().split()))
grid = [[0] * 11 for _ in range(17)]
for i in range(1, 16):
    for j in range(1, 11):
        grid[i][j] = next(numbers)
grid[16] = [1] * 11
low, cnt = [0] * 5, [0] * 5
for i in range(1, 5):
    for j in range(1, 5):
        if next(numbers):
            low[j] = i + 1
            cnt[j] += 1
shift = next(numbers)
while not any(cnt[j] > 0 and grid[low[j]][shift + j - 1] for j in range(1, 5)):
    for j in range(1, 5):
        low[j] += 1
for j in range(1, 5):
    for k in range(cnt[j]):
        grid[low[j] - 1 - k][shift + j - 1] = 1
for i in range(1, 16):
    for j in range(1, 11):
        print(grid[i][j], end=" ")
    print()
