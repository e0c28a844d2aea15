"""The Check view with the compiler, as its tests and its benchmark use it."""

import shutil

from playwright.sync_api import expect

from blockfall.site.cpp_pack import add_to
from scripts.setup import build_site
from tests.browser.check_view import CheckView
from tests.helpers import DIST


def copy_site(folder, pack):
    """Other tests use web/dist meanwhile, and it may or may not have the pack."""
    build_site()
    shutil.copytree(DIST, folder, ignore=lambda at, names: ["cpp"] if at == str(DIST) else [])
    if pack:
        add_to(folder)
    return folder


class CppView(CheckView):
    def __init__(self, page, site, **params):
        super().__init__(page, site, **params)
        self.panel = page.locator(".compiler")

    def paste(self, source):
        """The tests share a page, on which one of them may have chosen a language."""
        super().paste(source)
        if (switch := self.page.locator(".suggestion button")).is_visible():
            switch.click()

    def reaches(self, phase):
        expect(self.panel).to_have_attribute("data-phase", phase)

    def download(self):
        if not self.panel.is_visible():
            self.paste("#include <cstdio>")
        self.button("Download compiler").click()
        self.reaches("ready")
        return self

    def warning(self):
        """What the second pass found, once it is over."""
        self.verdict()
        expect(self.result.locator(".progress")).to_be_hidden()
        return "".join(self.result.locator(".caution").all_inner_texts())

    def headline(self):
        return self.result.locator(".headline").inner_text()

    def marked_lines(self, severity="error"):
        marks = self.map_lines(f"line => Boolean(line.querySelector('.cm-lintRange-{severity}'))")
        return [number for number, marked in enumerate(marks, 1) if marked]
