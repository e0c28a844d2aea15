"""What the browser tests share."""

import re
import subprocess
import threading
from contextlib import contextmanager
from html import escape
from urllib.parse import quote, urlencode

import blockfall
from blockfall.draw import frames
from blockfall.site.server import SiteServer
from tests.helpers import ROOT

PHONE = {"width": 375, "height": 667}


@contextmanager
def serving(folder):
    """Serves a folder on loopback, and gives its address."""
    with SiteServer(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.address
        finally:
            server.shutdown()


def fragment(**params):
    return "#" + urlencode(params, quote_via=quote) if params else ""


def open_page(page, site, file="index.html", **params):
    """Opens the page afresh, and returns its main board once that is drawn."""
    page.goto("about:blank")
    page.goto(site + file + fragment(**params))
    board = page.locator("block-fall").first
    board.evaluate("el => el.ready")
    return board


def python_ready(page):
    page.evaluate("Blockfall.engine.start().then(() => {})")


def until(board, condition, argument=None):
    """Waits until a JavaScript condition on `el` (and `arg`) holds."""
    board.page.wait_for_function(f"([el, arg]) => {condition}", arg=[board.element_handle(), argument])


def cell_centre(board, row, column):
    """In the viewport, for the mouse."""
    script = "(el, cell) => { const r = el.surface.cellRect(cell); return [r.x + r.width / 2, r.y + r.height / 2] }"
    return board.evaluate(script, [row, column])


def alerts(page):
    """Those that say something: a form keeps an empty one ready."""
    return page.get_by_role("alert").filter(has_text=re.compile(r"\S"))


def axe_violations(page):
    page.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    found = page.evaluate("axe.run().then(result => result.violations)")
    return [(violation["id"], [node["target"] for node in violation["nodes"]]) for violation in found]


def element_html(text, stored=True, **attributes):
    """A `<block-fall>` for an input; with `stored`, it carries its steps."""
    if stored:
        attributes.setdefault("steps", frames.stored(text, blockfall.read(text)))
    written = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    return f"<block-fall{written}>{escape(text)}</block-fall>"


def open_html(page, site, body, html="", ready=True):
    """Opens a host page beside the site, with the script tag ahead of `body`. Returns its first board."""
    document = f'<!doctype html><html {html}><meta charset="utf-8"><script src="blockfall.js"></script><body>{body}'
    page.route(f"{site}host.html", lambda route: route.fulfill(body=document, content_type="text/html"))
    page.goto(f"{site}host.html")
    board = page.locator("block-fall").first
    if ready:
        board.evaluate("el => el.ready")
    return board


def requested(page):
    """A list that fills with the addresses that the page asks for."""
    urls = []
    page.on("request", lambda request: request.url.startswith("data:") or urls.append(request.url))
    return urls


def printed(page, tmp_path):
    """The text of the page on paper, and how many boards it has, by their row numbers."""
    page.pdf(path=tmp_path / "page.pdf")
    done = subprocess.run(["pdftotext", "-raw", "page.pdf", "-"], capture_output=True, check=True, cwd=tmp_path)
    text = " ".join(done.stdout.decode().split())
    return text, text.count("12 13 14 15 16")
