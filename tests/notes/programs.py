"""Programs to replay in figures, and an input on which the wrong one fails."""

from tests.helpers import SAMPLE

RIGHT = """\
board = [list(map(int, input().split())) for _ in range(15)]
box = [list(map(int, input().split())) for _ in range(4)]
left = int(input()) - 1
cells = [(r, c) for r in range(4) for c in range(4) if box[r][c]]


def fits(top):
    for r, c in cells:
        if top + r > 14 or board[top + r][left + c]:  # <b>a look</b> & </script>
            return False
    return True


top = 0
while fits(top + 1):
    top += 1
for r, c in cells:
    board[top + r][left + c] = 1
for row in board:
    print(*row)
"""
LOOKING, PAINTING = 9, 18
"""The lines that look at the board, and that paint it."""

WRONG = RIGHT.replace("    for r, c in cells:\n        if", "    for r, c in cells[1:]:\n        if")
"""It never looks beneath the block's first cell, and so passes through `STOPPER` in `BLOCKED`."""
STOPPER = [6, 3]
BLOCKED = "".join(
    "0 0 0 1 0 0 0 0 0 0\n" if number == STOPPER[0] else line
    for number, line in enumerate(SAMPLE.splitlines(keepends=True))
)

BOARDLESS = "total = 0\nfor number in range(3):\n    total += number\nprint(total)\n"

IN_C = """\
#include <stdio.h>
int board[19][10], box[4][4], left, top;
int fits(int top) {
  for (int r = 0; r < 4; r++)
    for (int c = 0; c < 4; c++)
      if (box[r][c] && (top + r > 14 || board[top + r][left - 1 + c])) return 0;
  return 1;
}
int main(void) {
  for (int i = 0; i < 150; i++) scanf("%d", &board[i / 10][i % 10]);
  for (int i = 0; i < 16; i++) scanf("%d", &box[i / 4][i % 4]);
  scanf("%d", &left);
  while (fits(top + 1)) top++;
  for (int i = 0; i < 16; i++)
    if (box[i / 4][i % 4]) board[top + i / 4][left - 1 + i % 4] = 1;
  for (int i = 0; i < 150; i++) printf("%d%c", board[i / 10][i % 10], i % 10 == 9 ? '\\n' : ' ');
}
"""
