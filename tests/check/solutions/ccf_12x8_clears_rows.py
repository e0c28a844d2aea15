"""For ccf:height=12,width=8,clears=yes. The block falls a row at a time, and rows are copied down in place."""

board = [list(map(int, input().split())) for _ in range(12)]
pattern = [list(map(int, input().split())) for _ in range(4)]
left = int(input()) - 1


def fits(top):
    for r in range(4):
        for c in range(4):
            if pattern[r][c] == 1 and (top + r >= 12 or board[top + r][left + c] == 1):
                return False
    return True


top = 0
while fits(top + 1):
    top += 1
for r in range(4):
    for c in range(4):
        if pattern[r][c] == 1:
            board[top + r][left + c] = 1
r = 11
while r >= 0:
    if sum(board[r]) == 8:
        for i in range(r, 0, -1):
            for c in range(8):
                board[i][c] = board[i - 1][c]
        for c in range(8):
            board[0][c] = 0
    else:
        r -= 1
for row in board:
    print(*row)
