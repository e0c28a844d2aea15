package csp.april;

import java.io.*;

class Helper {
    public static class Reader {
        StreamTokenizer words = new StreamTokenizer(new BufferedInputStream(System.in));

        int next() throws IOException {
            words.nextToken();
            return (int) words.nval;
        }
    }
}

// public class Main
public class Tetris {
    static int[][] board = new int[15][10], pattern = new int[4][4];
    static int left;

    static boolean fits(int top) {
        for (int r = 0; r < 4; r++)
            for (int c = 0; c < 4; c++)
                if (pattern[r][c] == 1 && (top + r >= 15 || board[top + r][left + c] == 1)) return false;
        return true;
    }

    public static void main(String[] args) throws IOException {
        Helper.Reader in = new Helper.Reader();
        for (int[] row : board) for (int c = 0; c < 10; c++) row[c] = in.next();
        for (int[] row : pattern) for (int c = 0; c < 4; c++) row[c] = in.next();
        left = in.next() - 1;
        int top = 0;
        while (fits(top + 1)) top++;
        for (int at = 0; at < 16; at++) if (pattern[at / 4][at % 4] == 1) board[top + at / 4][left + at % 4] = 1;
        StringBuilder out = new StringBuilder();
        for (int[] row : board) for (int c = 0; c < 10; c++) out.append(row[c]).append(c < 9 ? ' ' : '\n');
        System.out.print(out);
    }
}
