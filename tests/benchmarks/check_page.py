"""From the click on Check to the verdict, with Python warm, counted in bare runs of the same program.

A bare run is the compiled program with fresh globals and streams in memory, in stock Pyodide in the same browser.
Warm means as the view leaves things while the student pastes: both Pythons started, and the inputs made.
Each figure is the median of three rounds, and a round times the bare runs and then the check.
"""

import statistics
import sys

sys.path.insert(0, "pyengine")

from playwright.sync_api import sync_playwright

from blockfall.check.suite import suite
from scripts import browser
from scripts.setup import build_site
from tests.browser.check_view import CheckView
from tests.browser.helpers import serving
from tests.check.programs import WRONG, solution
from tests.helpers import DIST, ROOT

WRONG_TARGET, RIGHT_TARGET = 3000, 6000
PYODIDE = ROOT / "node_modules" / "pyodide"

BARE = """
import io, sys, time
def bare(source, inputs):
    code, inputs = compile(source, "program.py", "exec"), [text.encode() for text in inputs]
    began = time.perf_counter()
    for data in inputs:
        sys.stdin, sys.stdout = io.TextIOWrapper(io.BytesIO(data)), io.TextIOWrapper(io.BytesIO())
        try:
            exec(code, {"open": lambda _: sys.stdin, "exit": sys.stdout.flush})
            sys.stdout.flush()
        except Exception:
            pass
    return (time.perf_counter() - began) / len(inputs)
bare
"""
CLICK = """() => new Promise((ended) => {
  const result = document.querySelector(".result"), began = performance.now();
  document.querySelector(".actions .primary").click();
  new MutationObserver(() => result.dataset.verdict && ended((performance.now() - began) / 1000))
    .observe(result, { attributes: true });
})"""


def as_script(route):
    route.fulfill(path=PYODIDE / route.request.url.rpartition("/")[2], content_type="text/javascript")


def main():
    build_site()
    programs = [
        (name.partition("_")[0], name, solution(name))
        for name in ("ccf_cells.py", "ccf_low.py", "ccf_gaps.py", "nthu_cells.py")
    ]
    programs += {(format, name): (format, name, source) for format, name, source in reversed(WRONG)}.values()
    with sync_playwright() as playwright, serving(DIST) as site, serving(PYODIDE) as stock:
        chromium = playwright.chromium.launch(executable_path=browser.installed(), args=browser.FLAGS)
        baseline, page = chromium.new_page(), chromium.new_page()
        page.set_default_timeout(300_000)
        baseline.route("**/*.mjs", as_script)
        baseline.goto(f"{stock}package.json")
        start = "async (code) => { bare = (await (await import('./pyodide.mjs')).loadPyodide()).runPython(code) }"
        baseline.evaluate(start, BARE)
        opened = None
        for format, name, source in sorted(programs, key=lambda program: program[0]):
            if format != opened:
                view, opened = CheckView(page, site, format=format), format
                view.paste("syntax error")
                page.evaluate(CLICK)  # waits for both Pythons, and runs nothing
            inputs = [suite(format)[index].text for index in range(0, 1000, 2)]
            view.paste(source)
            page.evaluate(
                "async (format) => { while (await Blockfall.engine.call('check.warm', { format })); }", format
            )
            rounds = [
                (baseline.evaluate("(args) => bare(...args)", [source, inputs]), page.evaluate(CLICK)) for _ in range(3)
            ]
            bare, seconds = map(statistics.median, zip(*rounds, strict=True))
            right = name.endswith(".py")
            assert view.verdict() == "accepted" if right else view.mistake() == name
            print(
                f"{format} {name:17} {seconds:5.2f} s, a bare run {1000 * bare:.2f} ms:"
                f" {seconds / bare:5.0f} runs (target {RIGHT_TARGET if right else WRONG_TARGET})",
                flush=True,
            )


if __name__ == "__main__":
    main()
