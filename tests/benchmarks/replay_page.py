"""On the page: from the click on "Replay my program" to its first picture, and the waits around it.

The baseline is the same program's check in the same run: from the click on Check to the verdict, which for C and C++
includes one compilation. Each figure is the median of three rounds; each round changes a comment, so nothing is reused.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, "pyengine")

from playwright.sync_api import sync_playwright

from blockfall.check.run import Limits
from scripts import browser
from tests.benchmarks.check_page import CLICK
from tests.browser.cpp_view import CppView, copy_site
from tests.browser.helpers import serving
from tests.replay.corpus import wrong_programs

NAMES = (
    "cell-list-py--column-from-0",
    "row-strings-py--flag-never-set",
    "column-gaps-py--scan-stops-short",
    "deepcopy-add-py--no-break",
    "cell-list-py--no-outer-break",
    "class-vector-cpp--no-pattern-test",
    "box-flag-cpp--no-step-back",
)
REPLAY = """() => new Promise((ended) => {
  const began = performance.now();
  addEventListener("blockfall-step", () => ended((performance.now() - began) / 1000), { once: true });
  [...document.querySelectorAll(".result button")].find((each) => each.textContent === "Replay my program").click();
})"""


def measure(view, source):
    view.paste(source)
    verdict = view.page.evaluate(CLICK)
    began = time.perf_counter()
    view.button("Stop").wait_for(state="hidden")
    return verdict, time.perf_counter() - began, view.page.evaluate(REPLAY)


def main(*names):
    programs = {each.name: each.source for each in wrong_programs("tuning")}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        copy_site(Path(folder, "site"), pack=True)
        with serving(Path(folder)) as address:
            page = playwright.chromium.launch(executable_path=browser.installed(), args=browser.FLAGS).new_page()
            page.set_default_timeout(300_000)
            view = CppView(page, f"{address}site/").download()
            for name in names or NAMES:
                language, text = programs[name]
                comment = "#" if language == "python" else "//"
                rounds = [measure(view, f"{text}{comment} {number}\n") for number in range(3)]
                verdict, hints, replay = map(statistics.median, zip(*rounds, strict=True))
                limits = f", {verdict / Limits().seconds:.1f} time limits" * (view.verdict() == "time-limit")
                print(
                    f"{name:36} verdict {verdict:5.2f} s{limits}; hints {hints:5.2f} s later;"
                    f" replay {replay:5.2f} s, {replay / verdict:.1f}x the verdict",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
