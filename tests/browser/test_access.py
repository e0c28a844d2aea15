"""Every view: no axe-core violation, nothing sideways, and targets large enough to touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import axe_violations, open_page, until
from tests.helpers import EXAMPLES, SAMPLE, with_line

SMALL_TARGETS = """() => {
  const within = root => [...(root?.querySelectorAll('*') ?? [])].flatMap(e => [e, ...within(e.shadowRoot)]);
  return within(document)
    .filter(e => e.matches('button, select, nav a, input:not([type=checkbox])') && e.checkVisibility())
    .filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 32)
    .map(e => e.outerHTML.slice(0, 120));
}"""


def audit(page):
    for scheme, width in (("light", 1280), ("dark", 640), ("dark", 320)):  # 640 is 1280 at 200%
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 700})
        expect(page.locator("block-fall .root").first).to_have_attribute("data-theme", scheme)
        assert axe_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(SMALL_TARGETS) == []


@pytest.fixture
def browser_context_args(browser_context_args):
    return {**browser_context_args, "has_touch": True}


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_watch(page, site, lang):
    board = open_page(page, site, lang=lang, detail="full", step=12)
    audit(page)
    page.locator(".tools button").first.click()
    expect(page.locator(".pattern")).to_be_visible()
    page.locator("textarea").fill(with_line(SAMPLE, 7, "0 0"))
    expect(page.locator(".remark .problem")).to_be_visible()
    expect(page.locator(".rules")).to_be_hidden()
    audit(page)
    page.locator("textarea").fill(EXAMPLES["many-blocks"])
    until(board, "el.shown.cases === 2")
    audit(page)


def test_play(page, site):
    open_page(page, site, view="play")
    audit(page)


def test_embed(page, site):
    open_page(page, site, "embed.html", input=EXAMPLES["many-blocks"], detail="full")
    audit(page)
