"""Input as people bring it gives the same problem as a clean file."""

import json

import pytest

import blockfall
from blockfall.text.encoding import decode
from tests.helpers import SAMPLE, SAMPLE_OUTPUT

NTHU = "2\n5 4\n1 4 0\niiii\n2 3 1\nttt\n.t.\n0 0 0\n4 6\n4 1 5\ni\ni\ni\ni\n3 2 0\naa\na.\na.\n0 0 0\n"
KICKSTART = "2\n8 6 7\n1 0 0\n2 1 3\n3 2 6\n4 3 0\n5 0 4\n6 1 0\n7 0 5\n5 4 1\n1 1 1\n"
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {32: 0x3000}


def each_line(template, start=1):
    return lambda text: "".join(
        template.format(line=line, n=n) + "\n" for n, line in enumerate(text.splitlines(), start)
    )


def with_output(template):
    return lambda text: template.format(input=text, output=blockfall.solve(text))


def numbers(text):
    return "".join(f"{n}\n" for n in range(1, text.count("\n") + 1))


ANY_FORMAT = {
    "no last line end": str.rstrip,
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "indented, trailing spaces": each_line("\t  {line}  "),
    "one line": lambda text: " ".join(text.split()),
    "a word a line": lambda text: "\n".join(text.split()),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "cr cr lf": lambda text: text.replace("\n", "\r\r\n"),
    "unicode line ends": lambda text: text.replace("\n", "\u2028"),
    "ctrl-z": lambda text: text + "\x1a",
    "escaped line ends": lambda text: json.dumps(text),
    **{f"separator {s!r}": lambda text, s=s: text.replace(" ", s) for s in [*",;\t|，、\xa0\u2009", ", ", "&nbsp;"]},
    "zero-width": lambda text: text.replace(" ", "\u200b ").replace("\n", "\u200e\n"),
    "full-width": lambda text: text.translate(WIDE),
    **{f"marked {m}": each_line(m + "{line}") for m in ["//", "# ", "#", " * ", "-- ", "% ", "> ", ">>> ", "- ", "; "]},
    "each line in a comment": each_line("/* {line} */"),
    "remarks": each_line("{line}  // step {n} of 20"),
    "hash remarks": each_line("{line} # {n}"),
    "quoted": each_line('"{line}\\n"'),
    "html": lambda text: "<pre><code>" + text.replace("\n", "<br>\n") + "</code></pre>",
    "fence": "```text\n{}```\n".format,
    "c fence": "```c\n{}```\n".format,
    "tilde fence": "~~~\n{}~~~\n".format,
    "block comment": "/*\ninput:\n{}*/".format,
    "docstring": "'''\n样例输入\n{}'''".format,
    "string literal": 'data = """{}"""'.format,
    "label on the first line": "输入：{}".format,
    "a listing on a page": lambda text: f"样例输入\n{numbers(text)}{text}点赞\n2\n收藏\n5\n",
    "listed output": lambda text: f"{text}样例输出\n{numbers(SAMPLE_OUTPUT)}{blockfall.solve(text)}",
    "label joined to the first line": "样例输入{}".format,
    "english label joined to the first line": "Sample Input{}".format,
    "heading": "Sample Input 1\n--------\n{}".format,
    "prose": "CCF 201604-2, test 3 of 10\nTime limit: 1.0s\nMemory: 256\nI got 10 points on 2016-04-10.\n{}".format,
    "chinese prose": "试题编号： 201604-2\n时间限制：1.0s\n前15行每行10个\n样例输入1\n{}第2次提交得了90分".format,
    "a number in a heading": "14322\nSample input\n{}".format,
    "an ellipsis": "Problem\nA\n...\n{}".format,
    "prose after": "{}\nWhy does it print 3 rows?\nScore: 90\n".format,
    "output after": with_output("{input}{output}"),
    "labelled output after": with_output("Sample Input\n{input}\nSample Output 1\n{output}"),
    "gutter": each_line("{n} {line}"),
    "gutter from 37": each_line("{n:>4}\t{line}", 37),
    "gutter from 0": each_line("{n:02}: {line}", 0),
    "dotted gutter": each_line("{n}. {line}"),
    "named gutter": each_line("Line {n}: {line}"),
    "a prefix on each line": each_line("[10:32] me: {line}"),
    "barred gutter": each_line("{n:>3} | {line}"),
    "gutter over a comment": lambda text: each_line("{n} {line}", 52)(f"/* input\n\n{text}*/"),
    "gutter beneath": lambda text: text + numbers(text),
    "gutter above": lambda text: numbers(text) + text,
    "table": each_line("| {line} |"),
    **{
        name: lambda text, name=name: f"样例输入：\n{text.translate(WIDE)}".replace("\n", "\r\n").encode(name)
        for name in ["utf-8", "utf-8-sig", "gbk", "gb18030", "utf-16", "utf-32"]
    },
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian": lambda text: text.encode("utf-16-be"),
    "big5": lambda text: f"範例輸入：\n{text.translate(WIDE)}".encode("cp950"),
    "latin": lambda text: f"Entrée\n{text}".replace(" ", "\xa0").encode("cp1252"),
}


@pytest.mark.parametrize("name", ANY_FORMAT)
@pytest.mark.parametrize("clean", [SAMPLE, NTHU, KICKSTART], ids=["ccf", "nthu", "kickstart"])
def test_any_format(clean, name):
    assert blockfall.read(ANY_FORMAT[name](clean)) == blockfall.read(clean)


LINES = SAMPLE.splitlines()
ROWS = [[int(word) for word in line.split()] for line in LINES]
BOARD, PATTERN = "\n".join(LINES[:15]), "\n".join(LINES[15:19])
PACKED = SAMPLE.replace(" ", "")
WORDS = SAMPLE.split()

CCF = {
    "no separators": PACKED,
    "no separators, one line": PACKED.replace("\n", " "),
    "nothing but digits": PACKED.replace("\n", ""),
    "no separators, gutter": each_line("{n} {line}")(PACKED),
    "no separators, output after": PACKED + SAMPLE_OUTPUT.replace(" ", ""),
    "dashes": SAMPLE.replace(" ", "-"),
    "json": json.dumps({"board": ROWS[:15], "pattern": ROWS[15:19], "column": 3}),
    "indented json": json.dumps({"board": ROWS[:15], "pattern": ROWS[15:19], "column": 3}, indent=2),
    "lists": f"board = {ROWS[:15]}\npattern = {ROWS[15:19]}\nshift = 3".replace("], ", "],\n"),
    "one list": str(ROWS),
    "c arrays": f"int G[15][10] = {ROWS[:15]};\nint p[4][4] = {ROWS[15:19]};\nint c = 3;".replace("], ", "],\n"),
    "numpy floats": "\n".join("[" + " ".join(f"{cell}." for cell in row) + "]" for row in ROWS),
    "spreadsheet": "\n".join(",".join([f"{cell}.0" for cell in row] + [""] * (10 - len(row))) for row in ROWS),
    "labels between": f"Board (15 x 10):\n{BOARD}\nPattern (4 x 4), e.g. 0 1 1 1\n{PATTERN}\nColumn, from 1 to 7:\n3",
    "labelled column": f"{BOARD}\n{PATTERN}\ncolumn: 3\nOutput:\n{SAMPLE_OUTPUT}",
    "named column": f"{BOARD}\n{PATTERN}\ncolumn 3",
    "chinese column": f"{BOARD}\n板块（4×4）\n{PATTERN}\n起始列：3",
    "remark on the column": f"{BOARD}\n{PATTERN}\n3 (the column, 1-7)",
    "labelled rows": each_line("第{n}行：{line}")(SAMPLE),
    "size above": f"15 10\n{SAMPLE}",
    "ruler above": f"1 2 3 4 5 6 7 8 9 10\n{SAMPLE}",
    "csv header": "a,b,c,d,e,f,g,h,i,j\n" + SAMPLE.replace(" ", ","),
    "pattern on one line": f"{BOARD}\n{' '.join(PATTERN.split())}\n3",
    "column on the pattern's line": f"{BOARD}\n{PATTERN} 3",
    "wrapped": "\n".join(" ".join(WORDS[at : at + 38]) for at in range(0, 167, 38)),
    "one line with labels": f"样例输入 {' '.join(WORDS)} 样例输出 {' '.join(SAMPLE_OUTPUT.split())}",
    "a heading glued on": f"{SAMPLE.rstrip()}样例输出{SAMPLE_OUTPUT}",
    "an english heading glued on": f"{SAMPLE.rstrip()} Sample Output\n{SAMPLE_OUTPUT}",
    "code after": f"{SAMPLE}a[i][0]=1;\n",
    "code after the output": f"{SAMPLE}样例输出\n{SAMPLE_OUTPUT}a[i][0]=1;\nint d[4] = {{0, 1, 0, 1}};",
    "a chat log": f"[12/03/2024, 10:32] me: {SAMPLE}",
    "another word joined to the first row": f"Data{SAMPLE}",
    "a label of two lines": f"{BOARD}\n{PATTERN}\nAnd last of all,\nwhere it starts\n3",
    "a comment before the column": f"{BOARD}\n{PATTERN}\n// drop it here\n3",
    "one line with a label in it": f"样例输入1\n{' '.join(BOARD.split())} pattern {' '.join(PATTERN.split())} 3",
    "a remark on the pattern": f"{BOARD}\n{PATTERN} pattern\ncolumn: 3",
    "a labelled column, then a labelled count": f"{BOARD}\n{PATTERN}\n列号：3\n点赞：2",
    "a likes count after": f"{SAMPLE}点赞\n12\n",
}


@pytest.mark.parametrize("name", CCF)
def test_ccf(name):
    assert blockfall.solve(CCF[name]) == SAMPLE_OUTPUT


@pytest.mark.parametrize("between", ["从第3列开始", "// 5", "# it was 5", "// 1 1 0 0\n// 1 1 0 0\n// 7"])
def test_what_may_come_before_the_column(between):
    assert blockfall.solve(f"{BOARD}\n{PATTERN}\n{between}\n3") == SAMPLE_OUTPUT


def test_nthu_with_spaces_between_cells_or_an_ellipsis():
    assert blockfall.read(NTHU.replace("ttt\n.t.", "t t t\n. t .")) == blockfall.read(NTHU)
    assert blockfall.solve("1\n4 4\n2 4 0\na…\naaaa\n0 0 0") == "....\n....\na...\naaaa\n"


def test_a_quoted_row_is_not_a_strings_prefix():
    text = "1\n4 4\n3 2 0\n.b\n.b\nbb\n0 0 0\n"
    assert blockfall.read(each_line('"{line}",')(text)) == blockfall.read(text)


@pytest.mark.parametrize(("words", "name"), [("王堃的程序：方块下落", "gbk"), ("範例輸入：方塊落下的位置", "cp950")])
def test_chinese_remarks_keep_their_characters(words, name):
    assert decode(words.encode(name)) == words
