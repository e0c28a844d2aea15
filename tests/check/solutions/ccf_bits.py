"""The board and the block as two big numbers. It reads by position, so it needs the judge's exact layout."""

with open(0) as file:
    text = file.read()
board = block = 0
for at in range(150):
    board |= int(text[2 * at]) << at
for at in range(16):
    block |= int(text[300 + 2 * at]) << at // 4 * 10 + at % 4
block <<= int(text[332]) - 1
solid = board | 1023 << 150
while not block << 10 & solid:
    block <<= 10
board |= block
for r in range(15):
    print(" ".join(str(board >> r * 10 + c & 1) for c in range(10)))
exit()
