"""Try the next row; move while the whole block fits."""

board = [list(map(int, input().split())) for _ in range(15)]
pattern = [list(map(int, input().split())) for _ in range(4)]
left = int(input()) - 1
cells = [(r, c) for r in range(4) for c in range(4) if pattern[r][c] == 1]


def fits(top):
    for r, c in cells:
        if top + r >= 15:
            return False
        if board[top + r][left + c] == 1:
            return False
    return True


top = 0
while fits(top + 1):
    top += 1
for r, c in cells:
    board[top + r][left + c] = 1
for row in board:
    print(*row)
