"""Students' Python in its sandbox. One page serves all the tests, since it must go on working after any program."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.check_view import CheckView
from tests.browser.conftest import PATIENCE
from tests.check.programs import ccf, solution

BOX_FLOOR = ccf("top + r >= 15", "top + 3 >= 15")
DEEP = "import sys; sys.setrecursionlimit(10**9)\n"
SEVERAL = "# ==== file: queue.py ====\n{}\n# ==== file: a.py ====\nimport queue\nqueue.f()\n"


@pytest.fixture(scope="module")
def view(browser, site):
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.message))
        yield CheckView(page, site)
        assert faults == []


@pytest.mark.parametrize("name", ["ccf_bits.py", "ccf_gaps.py"])
def test_right_programs(view, name):
    assert view.check(solution(name)) == "accepted"


def test_a_problem_with_files(view):
    streams = solution("nthu_ds_bits.py")
    files = (
        f"import sys\nprint('Hello')\nsys.stdin, sys.stdout = open('tetris.data'), open('tetris.final', 'x')\n{streams}"
    )
    assert view.check(streams, "nthu-ds") == "accepted"
    assert view.check(files, "nthu-ds") == "accepted"
    assert view.check(files.replace("tetris.data", "in.txt"), "nthu-ds") == "runtime-error"
    expect(view.result).to_contain_text("read tetris.data and write tetris.final")


HABITS = {
    "readline": "import sys\ninput = sys.stdin.readline\n{program}",
    "builtins": "import builtins\nreal = input\nbuiltins.input = lambda: real() + ' '\n{program}",
    "os.read": "import io, os\ninput = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline\n{program}",
    "fileinput": "import fileinput\ninput = fileinput.input().readline\n{program}",
    "dev": "input = open('/dev/stdin').readline\n{program}",
    "rewrapped": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf8')\n{program}",
    "unclosed": "import functools\nprint = functools.partial(print, file=open(1, 'w'))\n{program}",
    "closed": "import sys\n{program}\nsys.stdout.close()\nsys.stdin.close()\nquit()",
    "atexit": "import atexit, io, os, sys\nsys.stdout = kept = io.StringIO()\n"
    "atexit.register(lambda: os.write(1, kept.getvalue().encode()))\n{program}",
    "os._exit": "import os, sys\n{program}\nsys.stdout.flush()\nos._exit(0)\nprint('more')",
    "thread": "import threading\nthreading.stack_size(2**26)\n"
    "threading.Thread(target=exec, args=({text}, dict())).start()",
    "modules": "import dataclasses, decimal, fractions, heapq, random, statistics, sys, typing, unittest\n"
    "@dataclasses.dataclass\nclass A:\n    x: int\nprint('debug', file=sys.stderr)\n{program}",
    "several files": SEVERAL.format("exec({text})\ndef f(): pass"),
    "deep calls": DEEP + "import functools\ndef f(n): return n and f(n - 1)\nf(10_000)\n"
    "f = functools.cache(f)\nf(100)\n{program}",
    "main": "if __name__ == '__main__':\n    exec({text})",
}


@pytest.mark.parametrize("variant", HABITS)
def test_ways_to_read_write_and_end(view, variant):
    # Naming the mistake takes dozens of runs, each with just the right output.
    verdict = view.check(HABITS[variant].format(program=BOX_FLOOR, text=repr(BOX_FLOOR)))
    assert (verdict, view.mistake()) == ("wrong-answer", "box-floor"), view.result.inner_text()


@pytest.mark.parametrize(
    ("source", "verdict", "said"),
    [
        ("x = 1\nif x\n", "compile-error", "on line 2"),
        ("x = []\nprint(x[1])", "runtime-error", "on line 2.\n\nIndexError: list index out of range"),
        ("import sys\nsys.exit(3)", "runtime-error", "exit status 3"),
        ("import numpy", "runtime-error", "only the standard library"),
        ("open('in.txt')", "runtime-error", "standard input"),
        ("def f():\n    f()\nf()", "runtime-error", "RecursionError"),
        (f"{DEEP}def f():\n    f()\nf()", "runtime-error", "on line 3.\n\nIts calls went too deep"),
        (f"{DEEP}def f(n):\n    max(map(f, [n]))\nf(0)", "runtime-error", "on line 3.\n\nIts calls went too deep"),
        ("x = 1\nprint x", "compile-error", "Line 2: This is Python 2"),
        ('x = 1\nf"{"".join([])}"', "wrong-answer", "needs Python 3.12"),
        (SEVERAL.format("def f():\n    1 / 0"), "runtime-error", "queue.py:2: Your program crashed"),
        ("import os\nos.abort()", "runtime-error", "the signal SIGABRT"),
        ("x = 1\nwhile x: x += 1", "time-limit", "on line 2"),
        ("while True:\n    try:\n        while True: pass\n    except: pass", "time-limit", "on line 3"),
        ("sum(range(10**15))", "time-limit", "did not finish"),
        ("x = 1\nwhile x: print('x' * 999)", "output-limit", "on line 2"),
        ("print('x' * 10**7)", "output-limit", "far too much"),
        ("x = []\nwhile True: x.append(bytes(10**7))", "memory-limit", "on line 2"),
        ("x = 1\nx = [0] * 10**10", "memory-limit", "on line 2"),
    ],
)
def test_faults(view, source, verdict, said):
    assert view.check(source) == verdict, view.result.inner_text()
    assert said in view.result.inner_text()
    assert view.mistake() is None


def test_the_page_works_on(view):
    assert view.check(ccf()) == "accepted"
    assert view.page.locator("iframe").count() == 1


def test_a_program_reaches_neither_network_nor_storage(view):
    heard = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.path)
            self.send_response(204)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Listener) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        view.check(f"""import js
def get():
    request = js.XMLHttpRequest.new()
    request.open("GET", "{address}/program", False)
    request.send()
for attempt in (get, lambda: js.indexedDB.open("a"), lambda: js.localStorage, lambda: js.document):
    try:
        attempt()
        print("reached")
    except Exception:
        print("refused")
print(js.origin)""")
        expect(view.result.get_by_role("group", name="Your output")).to_have_text("refused " * 4 + "null")
        view.page.evaluate("address => fetch(address + '/page').then(() => {})", address)
        server.shutdown()
    assert heard == ["/page"]
