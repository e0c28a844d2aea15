"""No simulation: the fall is the smallest gap beneath any column of the block."""

import sys

rows = [line.split() for line in sys.stdin.buffer]
board, pattern, left = rows[:15], rows[15:19], int(rows[19][0]) - 1
fall = 14
for c in range(4):
    own = [r for r in range(4) if pattern[r][c] != b"0"]
    if own:
        stop = 4
        while stop < 15 and board[stop][left + c] == b"0":
            stop += 1
        fall = min(fall, stop - own[-1] - 1)
for r in range(4):
    for c in range(4):
        if pattern[r][c] == b"1":
            board[r + fall][left + c] = b"1"
sys.stdout.buffer.write(b"\n".join(b" ".join(row) for row in board))
