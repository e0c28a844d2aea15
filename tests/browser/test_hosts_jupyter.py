"""`blockfall.show` in a real JupyterLab."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import suppress

import nbformat
import pytest
from playwright.sync_api import expect

import blockfall
from tests.browser.hosts import CAPTION, assert_no_python, assert_steps_by_keys, theme_of
from tests.helpers import ROOT, SAMPLE, SAMPLE_OUTPUT

KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
OFFLINE = ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
OFFLINE.append("--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate")


@pytest.fixture(scope="module")
def lab(site, tmp_path_factory):
    """Gives a function from a cell to the address of a notebook that holds it."""
    home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex()
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = os.environ | {name: str(home / name) for name in folders}
    environment |= {"PYTHONPATH": str(ROOT / "pyengine"), "JUPYTER_TOKEN": token}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    with subprocess.Popen([*command, "--expose-app-in-browser", *OFFLINE], cwd=home, env=environment) as server:
        try:
            while not (found := [path for path in home.glob("*/jpserver-*.json") if path.stat().st_size]):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.2)
            port = json.loads(found[0].read_text())["port"]

            def notebook(name, cell):
                nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=KERNEL), home / f"{name}.ipynb")
                return f"http://127.0.0.1:{port}/lab/workspaces/{name}/tree/{name}.ipynb?token={token}"

            yield notebook
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):  # it can hang on a kernel that is still starting
                server.wait(10)
            server.kill()


@pytest.fixture
def page(context):
    """JupyterLab's own uncaught errors are not ours to judge."""
    page = context.new_page()
    page.set_default_timeout(120_000)
    return page


def command(page, name, **arguments):
    page.evaluate("([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})", [name, arguments])


def test_it_steps_follows_the_theme_and_outlives_a_reload(page, lab):
    code = f"import blockfall\nblockfall.show({SAMPLE!r}, caption={CAPTION!r})"
    page.goto(lab("run", nbformat.v4.new_code_cell(code)))
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'")
    command(page, "notebook:run-all-cells")
    board = page.locator("block-fall")
    assert_steps_by_keys(board)
    assert board.evaluate("el => el.output") == SAMPLE_OUTPUT
    expect(page.locator("figcaption")).to_have_text(CAPTION)
    assert_no_python(page, [])

    command(page, "docmanager:save")
    page.reload()
    assert_steps_by_keys(board)  # from the saved output, with no cell run again
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(theme_of(board)).to_have_attribute("data-theme", "dark")


def test_a_notebook_from_someone_else_shows_the_still(page, lab):
    output = nbformat.v4.new_output("display_data", blockfall.show(SAMPLE, step=12)._repr_mimebundle_())
    page.goto(lab("untrusted", nbformat.v4.new_code_cell("figure", outputs=[output])))
    still = page.get_by_role("img", name="so the block stops here")
    expect(still).to_be_visible()
    assert still.evaluate("image => image.decode().then(() => image.naturalHeight)") > 400
    assert page.locator(".jp-OutputArea-output").inner_text().strip() == ""
