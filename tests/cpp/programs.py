"""C and C++ programs for the page's tests and the CLI's."""

from tests.check.programs import SOLUTIONS

C, CPP = ((SOLUTIONS / f"ccf.{suffix}").read_text(encoding="utf-8") for suffix in ("c", "cpp"))


def changed(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new, 1)
    return source


def program(body, cpp=False):
    start = "#include <iostream>\nusing namespace std;" if cpp else "#include <stdio.h>\n#include <stdlib.h>"
    return f"{start}\nint main() {{\n{body}\n}}\n"


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1


def _peeking(source, before, access):
    """A right program that, for the last column alone, also reads something that it does not use."""
    column, last = ("left", "left--;") if source is C else ("shift", "int top = 0;")
    return changed(source, last, f"{before}\nif ({column} == 7) {{ volatile int seen = {access}; }} // here\n{last}")


# Right programs that read out of bounds, and what the warning says of each.
OUTSIDE = {
    "row.c": (_peeking(C, "", "board[left + 8][0]"), "index 15, but the indexes there run from 0 to 14"),
    "column.c": (_peeking(C, "", "board[3][left - 8]"), "index -1, but the indexes there run from 0 to 9"),
    "pointer.c": (_peeking(C, "int (*rows)[10] = board;", "rows[left + 8][0]"), "just beyond"),
    "local.c": (_peeking(C, "int own[7] = {0}, *items = own;", "items[left]"), "just beyond"),
    "new.cpp": (_peeking(CPP, "int *items = new int[7];", "items[shift]"), "just beyond"),
    "string.cpp": (_peeking(CPP, 'string word = "abc";', "word[shift]"), "an item that is not there"),
}
