// It uses the course's files, and prints a word of its own.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

map<string, vector<string>> shapes = {
    {"T1", {"111", "010"}}, {"T2", {"01", "11", "01"}}, {"T3", {"010", "111"}}, {"T4", {"10", "11", "10"}},
    {"L1", {"10", "10", "11"}}, {"L2", {"111", "100"}}, {"L3", {"11", "01", "01"}}, {"L4", {"001", "111"}},
    {"J1", {"01", "01", "11"}}, {"J2", {"100", "111"}}, {"J3", {"11", "10", "10"}}, {"J4", {"111", "001"}},
    {"S1", {"011", "110"}}, {"S2", {"10", "11", "01"}}, {"Z1", {"110", "011"}}, {"Z2", {"01", "11", "10"}},
    {"I1", {"1", "1", "1", "1"}}, {"I2", {"1111"}}, {"O", {"11", "11"}},
};
vector<string> grid;

bool fits(const vector<string> &shape, int top, int left) {
    if (top + shape.size() > grid.size()) return false;
    for (int r = 0; r < shape.size(); r++)
        for (int c = 0; c < shape[r].size(); c++)
            if (shape[r][c] == '1' && grid[top + r][left + c] == '1') return false;
    return true;
}

int main(int argc, char **argv) {
    fstream in("tetris.data");
    ofstream out("tetris.final");
    int rows, columns, column;
    in >> rows >> columns;
    string empty(columns, '0'), full(columns, '1'), name;
    grid.assign(rows + 4, empty);
    while (grid[3] == empty && in >> name >> column) {
        const vector<string> &shape = shapes[name];
        int top = 0;
        while (fits(shape, top + 1, column - 1)) top++;
        for (int r = 0; r < shape.size(); r++)
            for (int c = 0; c < shape[r].size(); c++)
                if (shape[r][c] == '1') grid[top + r][column - 1 + c] = '1';
        grid.erase(remove(grid.begin(), grid.end(), full), grid.end());
        grid.insert(grid.begin(), rows + 4 - grid.size(), empty);
    }
    for (int r = 4; r < rows + 4; r++) out << grid[r] << '\n';
    cout << "Done\n";
}
