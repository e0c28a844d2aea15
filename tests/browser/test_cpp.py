"""C and C++ programs in the Check view, with the real compiler. They share a page, which keeps the headers."""

import re

import pytest
from playwright.sync_api import expect

from blockfall.check.source_files import File, Source
from blockfall.problems import nthu
from blockfall.problems.solutions import solutions
from tests.browser.conftest import PATIENCE
from tests.browser.cpp_view import CppView, copy_site
from tests.browser.helpers import axe_violations, serving
from tests.check.programs import solution
from tests.cpp.programs import CPP, OUTSIDE, C, changed, line_of, program


@pytest.fixture(scope="module")
def opened(browser, tmp_path_factory):
    site = copy_site(tmp_path_factory.mktemp("cpp") / "site", pack=True)
    with serving(site.parent) as address, browser.new_context() as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(2 * PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.stack))
        local = (address, "data:", "blob:", "about:")
        page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
        yield CppView(page, f"{address}site/").download(), faults


@pytest.fixture
def view(opened):
    view, faults = opened
    yield view
    assert faults == []


def test_a_right_program_is_accepted_with_no_warning(view):
    assert view.check(CPP) == "accepted"
    assert view.languages.input_value() == "cpp"
    assert "not the judge’s verdict" in view.result.inner_text()
    assert view.warning() == ""


def test_a_wrong_program_has_its_mistake_named_and_shown(view):
    assert view.check(changed(CPP, "|= pattern", "= pattern")) == "wrong-answer"
    assert view.mistake() == "erases-board"
    expect(view.result.locator(".boards figure")).to_have_count(2)


def test_a_program_for_the_other_problem(view):
    assert view.check(solutions(nthu.FORMAT)["C++"].read_text(encoding="utf-8"), "nthu") == "accepted"


@pytest.mark.parametrize(
    "changes",
    [
        (),
        (
            *('fstream in("tetris.data");', 'freopen(argv[1], "r", stdin);\nauto &in = cin;'),
            *('ofstream out("tetris.final");', 'freopen("tetris.final", "a", stdout);\nauto &out = cout;'),
            *('cout << "Done\\n";', ""),
        ),
    ],
    ids=["fstream", "freopen"],
)
def test_a_problem_with_files(view, changes):
    assert view.check(solution("nthu_ds.cpp", *changes), "nthu-ds") == "accepted"
    assert view.warning() == ""


def test_a_file_as_students_write_it_for_gcc_on_windows(view):
    habits = """
    // 俄罗斯方块：先读入方格图，再让板块下落
    int map[2], stack[2], array[2], y1, floor, index, size, count;
    #define TOP stack[0]
    int nothing_returned() {}
    main() {
    #ifndef ONLINE_JUDGE
        freopen("in.txt", "r", stdin);
    #endif
        if (fopen("in.txt", "r")) freopen("in.txt", "r", stdin);
        int large[2000][2000];
        register int n = 3;
        int sized[n] = {0}, square[n][n] = {{0}};
        char narrowed[] = {n};
        large[1999][1999] = large[0][0] = map[0] = TOP = array[0] = y1 = floor = index = size = count =
            nothing_returned() * 0;
        if (sized[2] || square[2][2]) return 1;
    """
    source = changed(CPP, "int main() {", habits, "cin >> shift", 'scanf("%d", &shift)')
    source = source.rstrip().removesuffix("}") + 'system("pause");\ngetchar();\n}\n'
    view.paste("print(1)")
    file = {"name": "俄罗斯方块.CPP", "mimeType": "text/plain", "buffer": source.replace("\n", "\r\n").encode("gbk")}
    view.formats.select_option("ccf")
    view.page.locator(".form input[type=file]").set_input_files(file)
    expect(view.editor).to_contain_text("俄罗斯方块")
    expect(view.languages).to_have_value("cpp")
    view.button("Check").click()
    assert view.verdict() == "accepted", view.headline()


def test_bits_stdcxx_has_the_library_and_gccs_helpers(view):
    uses = """ios::sync_with_stdio(false);
    vector<int> v{3, 1}; sort(v.begin(), v.end()); map<int, string> m{{1, "a"}}; deque<int> d(3); bitset<9> b;
    auto [one, two] = pair(v[0], __gcd(4, 6)); clock();
    if (one + two + __lg(8) != 6) return 1;
    int top = 0;"""
    assert view.check(changed(CPP, "iostream", "bits/stdc++.h", "int top = 0;", uses)) == "accepted", view.headline()
    assert view.warning() == ""


def test_old_c(view):
    own = "int write;\nint read() { return 0; }\nvoid main() { write = read(); srand(time(0));"
    source = changed(C, "#include <stdio.h>", "", "int main(void) {", own)
    assert view.check(changed(source, "    return 0;\n}", '    system("pause");\n}')) == "accepted", view.headline()
    assert view.languages.input_value() == "c"


def test_compiler_errors_are_marked_at_their_lines(view):
    source = program('cout << "中文中文中文" << first;\n\nsecond("<img src=x>");', cpp=True)
    assert view.check(source) == "compile-error"
    assert view.marked_lines() == [line_of(source, "first"), line_of(source, "second")]
    assert view.editor.locator(".cm-lintRange-error").first.inner_text().startswith("first")
    assert "undeclared identifier 'first'" in view.headline()
    assert view.result.locator("img").count() == 0


def test_an_error_quotes_the_students_own_text_where_ours_was_repaired(view):
    line = "int n = 3, row[n] = {0}; floor = flor;"
    source = changed(program(line, cpp=True), "int main", "int floor;\nmain")
    assert view.check(source) == "compile-error"
    assert view.marked_lines() == [line_of(source, line)]
    assert line in view.headline()
    assert not re.search("floor_|zeroed|memset", view.headline())


def several_files(body):
    files = {
        "main.c": '#include "lib/start.h"\nstatic int own(void) { return 0; }\nint main() { return start() + own(); }',
        "start.h": "int start(void);",
        "start.c": changed(C, "int main(void) {", f"static int own = 1;\nint start(void) {{\n{body}"),
    }
    return Source.joined("c", [File(*each) for each in files.items()]).text


@pytest.mark.parametrize(
    ("body", "verdict"),
    [("", "accepted"), ("own = none; // here", "compile-error"), ("own /= own - 1; // here", "runtime-error")],
)
def test_several_files_are_compiled_apart_and_have_the_editors_lines(view, body, verdict):
    source = several_files(body)
    assert view.check(source) == verdict, view.headline()
    assert view.marked_lines() == ([line_of(source, "// here")] if body else [])


@pytest.mark.parametrize("unset", ["int unset[2];", "int *unset = malloc(8);"])
def test_an_answer_that_depends_on_unset_memory_fails_and_is_said_to(view, unset):
    source = "#include <stdlib.h>\n" + changed(C, "left--;", f"left--;\n{unset}\nif (unset[1]) return 0;")
    assert view.check(source) == "wrong-answer"
    assert "depends on uninitialised memory" in view.warning()


def test_an_error_inside_the_library_is_marked_where_the_program_caused_it(view):
    source = program("struct P { int x; } a, b;\nmax(a, b);", cpp=True)
    assert view.check(source) == "compile-error"
    assert view.marked_lines() == [line_of(source, "max(")]


@pytest.mark.parametrize(
    ("body", "verdict", "words"),
    [
        ("try { throw 1; } catch (...) {} // here", "compile-error", "Exceptions"),
        ("#include <windows.h> // here", "compile-error", "windows.h exists only on Windows"),
        ('#include "stdafx.h" // here', "compile-error", "Visual Studio"),
        ('#include "function.h" // here', "compile-error", "no header “function.h”"),
        ('int n; scanf_s("%d", &n); // here', "compile-error", "without the _s"),
        ("int n； // here", "compile-error", "full-width"),
        ("void missing(); missing();", "compile-error", "missing() is used, but defined nowhere"),
        ('freopen("in.txt", "r", stdin); // here', "runtime-error", "#ifndef ONLINE_JUDGE"),
        ('FILE *in = fopen("in.txt", "r");', "runtime-error", "no files here"),
        ("for (;;) {} // here", "time-limit", "did not finish"),
        ('for (;;) cout << "flood"; // here', "output-limit", "far too much"),
        ("for (;;) new int[1 << 20]; // here", "memory-limit", "too much memory"),
        ("string s; for (;;) s.push_back(1), s += s.substr(0, 99); // here", "memory-limit", "too much memory"),
        ("static int huge[30000][30000]; huge[1][1] = 1;", "memory-limit", "arrays alone"),
        ("int *p = 0;\n*p = 1; // here", "runtime-error", "null pointer"),
        ("int zero = 0;\nreturn 1 / zero; // here", "runtime-error", "divided by zero"),
        ("int a[1], far = 1 << 28;\na[far] = 1; // here", "runtime-error", "memory that is not its own"),
        ("struct R { static int f(int n) { return f(n) + 1; } }; // here\nR::f(1);", "runtime-error", "recursion"),
        ("struct R { static int f() { int a[9000]; return f(); } }; // here\nR::f();", "runtime-error", "too deep"),
        ("struct S { static int show(int n) { if (n) return n; } }; // here\nS::show(0);", "runtime-error", "return"),
        ('static int n;\nscanf("%d", n); // here', "runtime-error", "&"),
        ("string s;\ns.at(3); // here", "runtime-error", "out_of_range"),
        ('cerr << "last words"; return 3;', "runtime-error", "exit status 3"),
    ],
)
def test_what_goes_wrong_is_said_with_its_line(view, body, verdict, words):
    source = program(body, cpp=True)
    assert view.check(source) == verdict
    assert words in view.headline()
    assert view.marked_lines() == ([line_of(source, "// here")] if "// here" in source else [])


def test_the_program_has_only_its_standard_streams(view):
    attempts = """
    char byte;
    int reached = open("/usr/include/stdio.h", O_RDONLY) >= 0 || opendir("/") || getenv("PATH");
    for (int other = 3; other < 9; other++) reached |= read(other, &byte, 1) >= 0 || write(other, "x", 1) >= 0;
    return reached + page() == 52 ? 40 : 41;  // the call is unsupported
    """
    headers = "".join(f"#include <{name}.h>\n" for name in ("dirent", "fcntl", "unistd"))
    imported = '__attribute__((import_module("__proto__"), import_name("constructor"))) int page(void);\n'
    assert view.check(headers + imported + program(attempts)) == "runtime-error"
    assert "exit status 40" in view.headline()


@pytest.mark.parametrize("name", OUTSIDE)
def test_a_harmless_access_outside_an_array_is_a_warning_with_its_line_and_least_input(view, name):
    source, words = OUTSIDE[name]
    line = line_of(source, "// here")
    assert view.check(source) == "accepted"
    warning = view.warning()
    assert f"On line {line}," in warning and words in warning
    assert view.verdict() == "accepted" and view.marked_lines("warning") == [line]
    board = view.result.locator(".caution pre").first.text_content().split()[:150]
    assert board == ["0"] * 150


def test_a_program_with_no_floor_is_wrong_and_warned_of(view):
    assert view.check(changed(C, "top + r >= 15 || ", "")) != "accepted"
    assert view.mistake() == "no-floor"
    assert "index 15, but the indexes there run from 0 to 14" in view.warning()
    for scheme in ("dark", "light"):
        view.page.emulate_media(color_scheme=scheme)
        assert axe_violations(view.page) == []


@pytest.mark.parametrize(
    ("doing", "body"),
    [("Compiling", "#include <regex>"), ("Trying inputs|smaller", "int main() { for (;;); }")],
)
def test_stop_ends_the_check_and_the_next_one_works(view, doing, body):
    view.choose("C++").start(f"{body}\nusing namespace std; // main" if "main" in body else f"{body}\nint main() {{}}")
    expect(view.result.locator(".progress")).to_contain_text(re.compile(doing))
    view.button("Stop").click()
    expect(view.result).to_contain_text("Stopped")
    assert view.check(changed(C, "left--;", "")) == "wrong-answer"


def test_a_program_in_the_other_language_is_recognised(view):
    view.paste(CPP)
    view.choose("C").button("Check").click()
    expect(view.button("Switch to C++")).to_be_visible()
    assert view.verdict() == "compile-error"
    assert "Choose C++" in view.headline()


VECTORS = """#include <iostream>
#include <vector>
using namespace std;
vector<vector<int>> board(15, vector<int>(10)), block(4, vector<int>(4));
bool fits(int top, int column) {
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++)
            if (block[r][c] && (top + r >= 15 || board[top + r][column + c])) return false;
    return true;
}
int main() {
    int column, top = 0;
    for (auto &row : board) for (int &cell : row) cin >> cell;
    for (auto &row : block) for (int &cell : row) cin >> cell;
    cin >> column;
    while (fits(top + 1, column - 1)) top++;
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++)
            if (block[r][c]) board[top + r][column - 1 + c] = 1;
    for (auto &row : board)
        for (int c = 0; c < 10; c++) cout << row[c] << (c < 9 ? " " : "\\n");
}
"""


@pytest.mark.parametrize("right", [C, VECTORS], ids=["c", "vectors"])
def test_a_wrong_program_is_hinted_at_and_replayed_with_its_looks_and_variables(view, right):
    source = changed(right, "top + r >= 15", "top + r >= 14")
    line = line_of(source, ">= 14")
    assert view.check(source) == "wrong-answer"
    assert line in view.hinted_lines()
    view.button("Replay my program").click()
    view.replayed()
    view.inputs.select_option("sample")
    board = view.replayed()
    board.evaluate("el => { el.step = 5 }")
    expect(board.locator(f".code [aria-current][data-line='{line}']")).to_be_visible()
    # The sample's block has three cells in its second row and one in its third, from the board's column 4.
    # `top` is the parameter of `fits`, and counts from 0.
    looks = board.locator(".parts button").all_inner_texts()[1:]
    top = int(re.search(r"\btop = (\d+)", board.locator(".variables").inner_text())[1])
    assert looks == [f"({top + 2}, 4)", f"({top + 2}, 5)", f"({top + 2}, 6)", f"({top + 3}, 6)"]
