#include <stdio.h>

int board[15][10], pattern[4][4], left;

int fits(int top) {
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++)
            if (pattern[r][c] && (top + r >= 15 || board[top + r][left + c])) return 0;
    return 1;
}

int main(void) {
    int top = 0;
    for (int at = 0; at < 150; at++) scanf("%d", &board[at / 10][at % 10]);
    for (int at = 0; at < 16; at++) scanf("%d", &pattern[at / 4][at % 4]);
    scanf("%d", &left);
    left--;
    while (fits(top + 1)) top++;
    for (int at = 0; at < 16; at++)
        if (pattern[at / 4][at % 4]) board[top + at / 4][left + at % 4] = 1;
    for (int at = 0; at < 150; at++) printf("%d %s", board[at / 10][at % 10], at % 10 == 9 ? "\n" : "");
    return 0;
}
