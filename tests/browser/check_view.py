"""The Check view, as its tests and its benchmark use it."""

from playwright.sync_api import expect

from tests.browser.helpers import fragment


class CheckView:
    def __init__(self, page, site, **params):
        self.page = page
        page.goto("about:blank")
        page.goto(f"{site}index.html{fragment(view='check', **params)}")
        self.editor, self.result = page.locator(".cm-content"), page.locator(".result")
        self.formats, self.languages = (page.locator(f"[name='check.{name}']") for name in ("format", "language"))
        self.by_hand, self.pasted = page.locator(".by-hand"), page.locator(".by-hand textarea")
        self.replay, self.inputs = page.locator(".card.replay"), page.locator("[name='check.replay.input']")
        self.own = page.locator(".own textarea")
        self.editor.wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def paste(self, source):
        """In place of what is there. Not `fill`: the editor loses that selection if it redraws just then."""
        self.editor.press("ControlOrMeta+a")
        if source:
            self.page.keyboard.insert_text(source)
        else:
            self.editor.press("Delete")

    def start(self, source, format="ccf"):
        self.formats.select_option(format)
        self.paste(source)
        self.page.locator(".actions .primary").click()

    def check(self, source, format="ccf"):
        """The verdict."""
        self.start(source, format)
        return self.verdict()

    def choose(self, name):
        self.languages.select_option(label=name)
        return self

    def map_lines(self, script):
        """In one go: between `evaluate_all` finding the lines and reading them, the editor may redraw them."""
        return self.editor.evaluate(f"editor => [...editor.querySelectorAll('.cm-line')].map({script})")

    def program(self):
        """The editor must be showing all of it."""
        return "\n".join(self.map_lines("line => line.querySelector('.cm-placeholder') ? '' : line.textContent"))

    def open_file(self, name, content, kind=""):
        self.page.locator(".form input[type=file]").set_input_files({"name": name, "mimeType": kind, "buffer": content})

    def open_by_hand(self):
        if self.by_hand.get_attribute("open") is None:
            self.by_hand.locator("summary").click()

    def input(self):
        """The one to run a program on by hand."""
        return self.by_hand.locator("pre[role=group]").text_content()

    def verdict(self):
        return self.page.locator("[data-verdict]").get_attribute("data-verdict")

    def mistake(self):
        return self.result.evaluate("node => node.querySelector('[data-mistake]')?.dataset.mistake")

    def hinted_lines(self):
        """Those under "Where to look", once the search is over."""
        expect(self.button("Stop")).to_be_hidden()
        return self.result.evaluate("node => [...node.querySelectorAll('[data-line]')].map(it => +it.dataset.line)")

    def marked_as_hints(self):
        marks = self.map_lines("line => Boolean(line.querySelector('.cm-hinted'))")
        return [number for number, marked in enumerate(marks, 1) if marked]

    def replayed(self):
        """The replay's element, once it is drawn."""
        expect(self.replay.locator(".stage > .status")).to_be_hidden()
        expect(board := self.replay.locator("block-fall")).to_be_visible()
        return board
