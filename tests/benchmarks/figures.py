"""The memory of a page with 100 figures, scrolled through, beside that of a page with one. It needs Linux."""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "pyengine"))

from playwright.sync_api import Playwright, sync_playwright  # noqa: E402

from blockfall.notes.figure import Figure  # noqa: E402
from blockfall.notes.options import Options  # noqa: E402
from blockfall.problems import random_input  # noqa: E402
from scripts import browser as chromium  # noqa: E402
from tests.browser.helpers import serving  # noqa: E402
from tests.helpers import DIST  # noqa: E402

ROUNDS = 3
SCROLL = """async () => {
  scrollBy(0, 400);
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  return scrollY + innerHeight < document.documentElement.scrollHeight - 1;
}"""


def notes(count: int) -> str:
    """As the plugins write it: each figure has its steps and its still."""
    figures = [Figure(random_input("ccf", seed), Options()) for seed in range(count)]
    elements = "".join(figure.element(figure.payload(python=True)) for figure in figures)
    return f'<!doctype html><meta charset="utf-8"><script src="blockfall.js"></script>{elements}'


def megabytes(playwright: Playwright, address: str, ratio: int) -> tuple[float, float]:
    """The proportional set size of all the browser's processes: the most while scrolling, and at the end."""
    with playwright.chromium.launch(executable_path=chromium.installed(), args=chromium.FLAGS) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 800}, device_scale_factor=ratio)
        session = browser.new_browser_cdp_session()

        def used() -> float:
            processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
            rollups = [Path(f"/proc/{process['id']}/smaps_rollup").read_text() for process in processes]
            return sum(int(text.split("\nPss:")[1].split()[0]) for text in rollups) * 1024 / 1e6

        page.goto(address)
        page.wait_for_function("[...document.querySelectorAll('block-fall')].every(el => el.frame)")
        seen = [used()]
        while page.evaluate(SCROLL):
            seen.append(used())
        page.wait_for_timeout(1000)
        return max(*seen, used()), used()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copy(DIST / "blockfall.js", folder)
        for count in (1, 100):
            Path(folder, f"{count}.html").write_text(notes(count), encoding="utf-8")
        with serving(Path(folder)) as site:
            for ratio in (1, 2):
                runs = [[megabytes(playwright, f"{site}{n}.html", ratio) for n in (1, 100)] for _ in range(ROUNDS)]
                for index, when in enumerate(("at most", "at the end")):
                    one, many = (median(run[page][index] for run in runs) for page in (0, 1))
                    print(
                        f"pixel ratio {ratio}, {when}: one figure {one:.0f} MB, 100 figures {many:.0f} MB, "
                        f"{many - one:.0f} MB more ({many / one:.2f}×; the target is 150 MB more)"
                    )


if __name__ == "__main__":
    main()
