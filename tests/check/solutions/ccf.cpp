#include <iostream>
using namespace std;

int board[19][10], pattern[4][4], shift;

bool blocked(int top) {
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++)
            if (pattern[r][c] && board[top + r][shift - 1 + c]) return true;
    return false;
}

int main() {
    for (int r = 0; r < 15; r++)
        for (int c = 0; c < 10; c++) cin >> board[r][c];
    for (int c = 0; c < 10; c++) board[15][c] = 1;
    for (auto& row : pattern)
        for (int& cell : row) cin >> cell;
    cin >> shift;
    int top = 0;
    while (!blocked(top + 1)) top++;
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++) board[top + r][shift - 1 + c] |= pattern[r][c];
    for (int r = 0; r < 15; r++)
        for (int c = 0; c < 10; c++) cout << board[r][c] << (c < 9 ? ' ' : '\n');
}
