"""Random actions in Watch: what is shown, copied and shared answers the text on the screen, and nothing is lost."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import blockfall
from blockfall import InputError
from blockfall.problems import random_input
from tests.benchmarks.inputs import many_cases
from tests.browser.actions import Python, walk
from tests.browser.helpers import cell_centre, open_page, python_ready
from tests.helpers import EXAMPLES, SAMPLE

# In one go, so that no answer can arrive between two of its parts.
LOOK = """() => {
  const board = document.querySelector('block-fall');
  const named = name => [...document.querySelectorAll('button')].find(node => name.test(node.textContent));
  const copy = named(/^(Copy|Copied)$/);
  let copied = null;
  navigator.clipboard.writeText = async text => { copied = text };
  copy.click();
  return {
    text: document.querySelector('textarea').value,
    board: board.source ? [board.input, board.shown.case] : null,
    marked: board.shadowRoot.querySelector('.old:not([hidden])') !== null,
    output: document.querySelector('.output').textContent,
    copied,
    canShare: named(/^Share$/).ariaDisabled !== 'true',
  };
}"""
MARKED_OR_NEW = f"""() => {{
  const {{ text, board, marked }} = ({LOOK})();
  return marked || !board || board[0] === text;
}}"""


def outputs(text, case):
    """Of all the cases, and of that one."""
    return blockfall.solve(text), list(blockfall.read(text).outputs())[case - 1].lstrip("\n")


def is_readable(text):
    try:
        return bool(blockfall.read(text))
    except InputError:
        return False


class User:
    def __init__(self, page, site):
        self.python = Python(page.context)
        self.page, self.board = page, open_page(page, site)
        self.box = page.get_by_role("textbox", name="Input")
        self.text = SAMPLE
        """What the box must hold."""
        self.stepped = set()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click(force=True)

    def fill(self, text):
        self.box.fill(text)
        self.text = text

    def paste(self, rng):
        self.fill(random_input(rng.choice(["ccf", "nthu", "kickstart"]), rng.randrange(1000)))

    def paste_a_long_input(self, rng):
        self.fill(many_cases(rng.randrange(15, 25)))

    def type(self, rng):
        typed = f"# {rng.choice('abc')}\n"
        self.box.press("ControlOrMeta+End")
        self.page.keyboard.type(typed)
        self.text += typed

    def break_the_text(self, rng):
        self.fill(self.text.replace("0", "x 9 9", 1) + "7 7\n")

    def choose_an_example(self, rng):
        name = rng.choice(list(EXAMPLES))
        self.page.get_by_label("Examples").select_option(name)
        self.text = EXAMPLES[name]

    def step(self, rng):
        self.board.get_by_role("button", name=rng.choice(["Step forward", "Last step"])).click(force=True)
        self.stepped.add(self.board.evaluate("el => el.input"))

    def undo_and_redo(self, rng):
        before = self.text
        self.paste(rng)
        self.press("Undo")
        assert self.box.input_value() == before
        self.check(before)
        if rng.random() < 0.5:
            self.press("Redo")
        else:
            self.text = before

    def edit_by_hand(self, rng):
        self.retry(rng)
        self.fill(random_input("ccf", rng.randrange(1000)))
        expect(self.page.locator(".output")).to_have_text(blockfall.solve(self.text))
        self.press("Edit by hand")
        expect(self.page.locator(".pattern")).to_be_visible()
        row, column = rng.randrange(5, 15), rng.randrange(10)
        self.page.mouse.click(*cell_centre(self.board, row, column))
        at = 20 * row + 2 * column
        self.text = f"{self.text[:at]}{1 - int(self.text[at])}{self.text[at + 1 :]}"
        self.press("Edit by hand")

    def switch_view(self, rng):
        self.page.get_by_role("link", name=rng.choice(["Learn", "Play"])).click()
        self.page.get_by_role("link", name="Watch").click()

    def go_back(self, rng):
        self.page.get_by_role("link", name="Learn").click()
        self.page.go_back()

    def reload(self, rng):
        self.page.reload()

    def open_a_second_tab(self, rng):
        self.page.get_by_role("link", name="Watch").click()  # the address is written at once
        other = self.page.context.new_page()
        other.goto(self.page.url)
        box = other.get_by_role("textbox", name="Input")
        expect(box).to_have_value(self.text)
        box.fill(many_cases(30))
        other.wait_for_url("**kept=*")
        other.close()

    def slow_python(self, rng):
        self.python.delay(self.page, rng.choice([0, 150, 600]))

    def lose_python(self, rng):
        self.python.down = True
        self.page.reload()

    def retry(self, rng):
        self.python.down = False
        expect(self.page.locator(".status")).not_to_have_attribute("data-python", "loading")
        if self.page.locator(".status[data-python=failed]").count():
            self.page.locator(".python button").click()
        python_ready(self.page)
        if is_readable(self.text):
            expect(self.page.get_by_role("button", name="Share")).to_be_enabled()
        else:
            expect(self.page.locator(".remark .problem")).to_be_visible()

    def check(self, text=None):
        text = text or self.text
        expect(self.box).to_have_value(text)
        seen = self.page.evaluate(LOOK)
        shown, case = seen["board"] or (None, 1)
        if shown == text:
            assert not seen["marked"]
            assert seen["output"] in outputs(text, case)
            assert seen["copied"] == seen["output"]
        else:
            assert (seen["copied"], seen["canShare"]) == (None, False)
            self.page.wait_for_function(MARKED_OR_NEW)
        assert not (seen["marked"] and seen["output"])
        address = parse_qs(urlsplit(self.page.url).fragment)
        if address.get("input") == [text] and text not in self.stepped:
            assert "step" not in address


@pytest.mark.parametrize("seed", [1, 2])
def test_random_actions(page, site, seed):
    user = User(page, site)
    actions = [
        user.paste,
        user.paste_a_long_input,
        user.type,
        user.break_the_text,
        user.choose_an_example,
        user.step,
        user.undo_and_redo,
        user.edit_by_hand,
        user.switch_view,
        user.go_back,
        user.reload,
        user.open_a_second_tab,
        user.slow_python,
        user.lose_python,
        user.retry,
    ]
    walk(seed, actions, user.check)
    user.retry(None)
    user.check()
