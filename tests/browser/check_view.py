"""The Check view, as its tests and its benchmark use it."""

from tests.browser.helpers import fragment


class CheckView:
    def __init__(self, page, site, **params):
        self.page = page
        page.goto("about:blank")
        page.goto(f"{site}index.html{fragment(view='check', **params)}")
        self.editor, self.result = page.locator(".cm-content"), page.locator(".result")
        self.editor.wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def start(self, source, format="ccf"):
        self.page.locator("[name='check.format']").select_option(format)
        self.editor.fill(source)
        self.page.locator(".actions .primary").click()

    def check(self, source, format="ccf"):
        """The verdict."""
        self.start(source, format)
        return self.verdict()

    def verdict(self):
        return self.page.locator("[data-verdict]").get_attribute("data-verdict")

    def mistake(self):
        return self.result.evaluate("node => node.querySelector('[data-mistake]')?.dataset.mistake")
