"""The readers under Pyodide, where they are imported only when first needed."""

from playwright.sync_api import expect

import blockfall
from tests.browser.helpers import fragment, open_page, until
from tests.engine import test_nthu_ds, test_picture
from tests.engine.test_settings import ccf, error


def test_the_page_reads_and_words_an_error_as_the_command_does(page, site):
    board = open_page(page, site)
    page.evaluate("hash => { location.hash = hash }", fragment(input=ccf(12, 8)))
    expect(page.get_by_text(str(error(ccf(12, 8)))).first).to_be_visible()
    for text in (test_nthu_ds.TYPED["prose"], test_picture.TYPED["other marks"]):
        page.evaluate("hash => { location.hash = hash }", fragment(input=text))
        until(board, "el.output === arg", blockfall.solve(text))
