#include <iostream>

int G[17][11], low[5], cnt[5], shift;

int main() {
  for (int r = 1; r <= 15; r++)
    for (int c = 1; c <= 10; c++) std::cin >> G[r][c];
  // Row 16 is the sentinel.
  for (int c = 1; c <= 10; c++) G[16][c] = 1;

  for (int i = 1; i <= 4; i++)  // @set-up
    for (int j = 1; j <= 4; j++) {  // @set-up
      int cell;  // @set-up
      std::cin >> cell;  // @set-up
      if (cell) low[j] = i + 1, cnt[j]++;  // @set-up
    }  // @set-up
  std::cin >> shift;  // @set-up

  while (true) {
    bool hit = false;  // @look
    for (int j = 1; j <= 4; j++)  // @look
      if (cnt[j] > 0 && G[low[j]][shift + j - 1])  // @look
        hit = true;  // @look
    if (hit) break;  // @stop
    for (int j = 1; j <= 4; j++) low[j]++;  // @down
  }

  for (int j = 1; j <= 4; j++)  // @paint
    for (int k = 1; k <= cnt[j]; k++)  // @paint
      G[low[j] - k][shift + j - 1] = 1;  // @paint

  for (int r = 1; r <= 15; r++)  // @print
    for (int c = 1; c <= 10; c++)  // @print
      std::cout << G[r][c] << (c < 10 ? ' ' : '\n');  // @print
}
