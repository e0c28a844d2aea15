"""Follows "Adding a problem" in docs/development.md in a copy of the project, and uses the problem on the page."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from scripts.setup import npm
from tests.browser.check_view import CheckView
from tests.browser.helpers import open_page, serving, until
from tests.helpers import ROOT

INPUT = "3\n1 1\n3 5\n2 1\n"
RIGHT = """
SHAPES = "#### #/#/#/# ##/## .#./### #./##/#. ###/.#. .#/##/.# .##/##. #./##/.# ##./.## .#/##/#. "
SHAPES += "#../### ##/#./#. ###/..# .#/.#/## ..#/### #./#./## ###/#.. ##/.#/.#"
filled = set()
for _ in range(int(input())):
    shape, column = map(int, input().split())
    rows = SHAPES.split()[shape - 1].split("/")
    cells = {(r - 4, c + column - 1) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"}
    while all(r < 7 and (r + 1, c) not in filled for r, c in cells):
        cells = {(r + 1, c) for r, c in cells}
    if min(cells)[0] < 0:
        break
    filled |= cells
    for row in range(8):
        if all((row, c) in filled for c in range(WIDTH)):
            filled = {(r + (r < row), c) for r, c in filled if r != row}
for r in range(8):
    print("".join("#" if (r, c) in filled else "." for c in range(WIDTH)))
"""


@pytest.fixture(scope="module")
def project(site, tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for name in ("pyengine", "web", "scripts", ".cache"):
        unwanted = shutil.ignore_patterns("dist", "__pycache__", "cpp" if name == ".cache" else "")
        shutil.copytree(ROOT / name, copy / name, ignore=unwanted)
    for name in ("package.json", "package-lock.json", "tsconfig.json", "biome.json", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    (copy / "node_modules").symlink_to(ROOT / "node_modules", target_is_directory=True)

    recipe = (ROOT / "docs" / "development.md").read_text(encoding="utf-8").split("## Adding a problem")[1]
    for name, language, code in re.findall(r"`(pyengine/\S+)`:\n\n```(\w+)\n(.*?)```", recipe, re.DOTALL):
        (path := copy / name).parent.mkdir(exist_ok=True)
        if language == "json":
            code = json.dumps(json.loads(path.read_text(encoding="utf-8")) | json.loads(code))
        path.write_text(code, encoding="utf-8")
    registry = copy / "pyengine" / "blockfall" / "problems" / "__init__.py"
    listed = registry.read_text(encoding="utf-8").replace("from . import ", "from . import well, ")
    registry.write_text(listed.replace("game.FORMAT,", "game.FORMAT, well.FORMAT,"), encoding="utf-8")

    for script in ("types", "build"):
        subprocess.run([npm(), "run", "--silent", script], cwd=copy, check=True)
    return copy


@pytest.fixture(scope="module")
def toy_site(project):
    with serving(project / "web" / "dist") as address:
        yield address


def test_the_command_solves_it(project):
    command = [sys.executable, "-m", "blockfall", "solve"]
    done = subprocess.run(command, cwd=project / "pyengine", input=INPUT, capture_output=True, text=True, check=True)
    assert done.stdout == "......\n" * 4 + "#.....\n" * 3 + "#...##\n"


def test_watch_detects_it_and_plays_it(page, toy_site):
    board = open_page(page, toy_site, input=INPUT, step="last")
    until(board, "el.frame?.board.at(-1) === '#...##'")
    expect(page.locator("option:checked", has_text="The well (detected)")).to_have_count(1)
    page.get_by_role("combobox", name="Format").select_option("well")  # a bad input is not detected
    page.locator("textarea:visible").first.fill("1\n1 4\n")
    expect(page.get_by_text("at which it fits in 6 columns").first).to_be_visible()


def test_check_accepts_a_right_program_and_names_a_mistake_under_a_setting(page, toy_site):
    assert CheckView(page, toy_site).check(RIGHT.replace("WIDTH", "6"), "well") == "accepted"
    view = CheckView(page, toy_site, format="well:width=7")
    view.paste(RIGHT.replace("WIDTH", "7").replace("r + (r < row)", "r"))
    page.locator(".actions .primary").click()
    assert (view.verdict(), view.mistake()) == ("wrong-answer", "blanks-rows")
