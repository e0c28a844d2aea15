# CCF CSP 201604-2: drop one block. Rows and columns count from 1, so index 0 is not used.
board = [[0] * 11]
for _ in range(15):
    board.append([0] + [int(word) for word in input().split()])
sentinel = [1] * 11  # a full row 16 beneath the board, so the floor needs no special case
board.append(sentinel)
low = [0] * 5  # low[j]: the row just beneath the lowest cell in column j of the pattern
cnt = [0] * 5  # cnt[j]: how many cells that column has
for i in range(1, 5):
    words = input().split()
    for j in range(1, 5):
        if words[j - 1] == "1":
            low[j] = i + 1
            cnt[j] += 1
shift = int(input())  # the board column of the pattern's left edge

stopped = False
while not stopped:  # look beneath each column; if nothing is there, move down one row
    for j in range(1, 5):
        if cnt[j] > 0 and board[low[j]][shift + j - 1] == 1:
            stopped = True
    if not stopped:
        for j in range(1, 5):
            low[j] += 1

for j in range(1, 5):  # paint cnt[j] cells upward from the row above low[j]
    for k in range(1, cnt[j] + 1):
        board[low[j] - k][shift + j - 1] = 1
for i in range(1, 16):
    print(" ".join(str(cell) for cell in board[i][1:]))
