# This program passes the official sample. Is it right?
board = [list(map(int, input().split())) for _ in range(15)]
box = [list(map(int, input().split())) for _ in range(4)]
left = int(input()) - 1
cells = [(r, c) for r in range(4) for c in range(4) if box[r][c]]


def fits(top):
    return all(top + r < 15 and not board[top + r][left + c] for r, c in cells)


top = 14
while not fits(top):
    top -= 1
for r, c in cells:
    board[top + r][left + c] = 1
for row in board:
    print(*row)
