"""Random actions in Check. After each, the result answers the screen or is marked as old, and nothing is lost."""

from functools import cache

import pytest
from playwright.sync_api import expect

from blockfall.check.report import compared
from blockfall.check.suite import suite
from tests.browser.actions import Python, walk
from tests.browser.check_view import CheckView
from tests.check.programs import FLOOR, ccf, checked

PROGRAMS = [ccf(), ccf("top + r >= 15", "top + 3 >= 15"), ccf(FLOOR, ""), ccf("int(input()) - 1", "int(input())")]
# In one go, since an answer may come at any moment.
RESULT = """card => ({
  verdict: card.dataset.verdict,
  reported: Boolean(card.querySelector("h2 .icon")),
  old: Boolean(card.querySelector(".outdated").textContent),
  mistake: card.querySelector("[data-mistake]")?.dataset.mistake,
  usable: card.querySelectorAll("button:enabled").length,
  input: card.querySelector(".listing pre")?.textContent,
  marks: document.querySelectorAll(".cm-lintRange-error").length,
  hints: [...card.querySelectorAll(".look button[data-line]")].map((line) => line.querySelector("code").textContent),
  hinted: [...document.querySelectorAll(".cm-line:has(.cm-hinted)")].map((line) => line.textContent.trim()),
  replayed: document.querySelector(".replay block-fall")?.shown?.program.lines.join("\\n"),
  replayIsOld: Boolean(document.querySelector(".replay .outdated").textContent),
  working: !card.querySelector(".progress").hidden,
})"""


@cache
def report_of(program, format):

    return checked(program, format)


class Student:
    """Acts, and remembers what should be on the screen."""

    def __init__(self, page, site):
        self.page, self.site, self.python = page, site, Python(page.context)
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.view = CheckView(page, site)
        self.program, self.language, self.format = "", "python", "ccf"
        self.numbers, self.outputs = {"ccf": 0, "nthu": 0}, {}
        self.asked, self.verdicts, self.replays = None, 0, 0

    @property
    def test_case(self):
        return suite(self.format).by_hand()[self.numbers[self.format]]

    @property
    def output(self):
        return self.outputs.get(self.test_case.text, "")

    def questions(self):
        return {"Check": (self.program, self.language, self.format), "Compare": (self.test_case.text, self.output)}

    def ask(self, button, wait):
        self.view.button(button).click()
        self.asked = button, self.questions()[button]
        if wait:
            expect(self.view.result.locator(".progress")).to_be_hidden()

    def paste(self, rng):
        self.program = rng.choice(PROGRAMS)
        self.view.paste(self.program)

    def edit(self, rng):
        self.view.editor.press("ControlOrMeta+End")
        self.view.editor.press("#")
        self.program += "#"

    def open_a_file_and_undo(self, rng):
        kept = self.program
        self.program = "print(1)"
        self.view.open_file("one.py", b"print(1)")
        expect(self.view.editor).to_have_text(self.program)
        self.verify()
        self.view.button("Undo").click() if rng.random() < 0.5 else self.view.editor.press("ControlOrMeta+z")
        self.program = kept

    def check(self, rng):
        self.paste(rng)
        self.ask("Check", wait=True)

    def check_without_waiting(self, rng):
        self.paste(rng)
        self.ask("Check", wait=False)

    def stop(self, rng):
        self.check_without_waiting(rng)
        self.page.locator(".actions button", has_text="Stop").dispatch_event("click")  # it may have ended

    def replay(self, rng):
        self.check(rng)
        self.view.button("Replay my program").click(click_count=rng.choice([1, 2]))
        self.view.replayed()
        self.verify()
        self.view.inputs.select_option(rng.choice(["sample", "own"]))

    def replay_and_edit(self, rng):
        self.check(rng)
        self.view.button("Replay my program").click()
        if rng.random() < 0.5:
            self.view.replayed()
        self.edit(rng)

    def change_language(self, rng):
        self.view.languages.select_option(language := rng.choice(["other", "c"]))
        self.language = language
        self.verify()
        self.view.button("Switch to Python").click() if self.program.strip("#") else self.view.choose("Python")
        self.language = "python"

    def change_problem(self, rng):
        self.format = "nthu" if self.format == "ccf" else "ccf"
        self.view.formats.select_option(self.format)

    def paste_an_output(self, rng):
        self.view.open_by_hand()
        right = self.test_case.expected
        self.outputs[self.test_case.text] = rng.choice([right, right, right[::-1]])
        self.view.pasted.fill(self.output)

    def compare(self, rng):
        self.paste_an_output(rng)
        self.ask("Compare", wait=rng.random() < 0.7)

    def another_input(self, rng):
        self.view.open_by_hand()
        self.view.button("Next input").click()
        self.numbers[self.format] = (self.numbers[self.format] + 1) % len(suite(self.format).by_hand())

    def switch_view(self, rng):
        for name in ("Learn", "Check"):
            self.page.get_by_role("link", name=name, exact=True).click()

    def back(self, rng):
        self.page.get_by_role("link", name="Watch", exact=True).click()
        self.page.go_back()

    def reload(self, rng):
        self.page.reload()
        self.asked = None

    def second_tab(self, rng):
        other = CheckView(self.page.context.new_page(), self.site)
        other.paste(program := f"tab = {rng.randrange(10**6)}")
        other.formats.select_option("nthu")
        expect(self.page.locator(".drafts")).to_contain_text(program)
        other.page.close()

    def slow_python(self, rng):
        self.python.delay(self.page, rng.choice([20, 60]))

    def python_fails_and_is_retried(self, rng):
        self.python.down = True
        self.reload(rng)
        self.check(rng)
        expect(self.view.result).to_contain_text("Could not load")
        self.python.down = False
        self.page.evaluate("document.querySelector('.result button')?.click()")
        self.view.verdict()

    def verify(self):
        view = self.view
        view.editor.wait_for()
        assert (view.program(), view.languages.input_value()) == (self.program, self.language)
        assert view.formats.input_value() == self.format
        assert (view.input(), view.pasted.input_value()) == (self.test_case.text, self.output)

        shown = view.result.evaluate(RESULT)
        button, question = self.asked or ("Check", None)
        if shown["replayed"]:
            assert shown["replayed"] == question[0].removesuffix("\n")
            assert shown["replayIsOld"] == shown["old"]
            self.replays += 1
        assert sorted(shown["hinted"]) == ([] if shown["old"] else sorted(shown["hints"]))
        if question != self.questions()[button]:
            assert (shown["verdict"], shown["usable"], shown["marks"], shown["working"]) == (None, 0, 0, False)
            assert not shown["reported"] or (shown["old"] and question[1:] == (self.language, self.format))
        elif shown["reported"]:
            if button == "Check":
                right = report_of(self.program.rstrip("#"), self.format)
            else:
                right = compared(self.test_case, self.output)
            assert (shown["verdict"], shown["old"]) == (right.verdict, False)
            assert shown["mistake"] == (right.mistake and right.mistake.name)
            assert shown["marks"] == (right.verdict == "runtime-error")
            if right.verdict != "accepted":
                view.result.locator(".listing button").first.dispatch_event("click")
                expect(view.result).to_contain_text("Copied")
                assert shown["input"] == self.page.evaluate("navigator.clipboard.readText()") == right.test.text
            self.verdicts += 1


ACTIONS = """paste edit open_a_file_and_undo check check check_without_waiting stop change_language change_problem
paste_an_output compare compare another_input switch_view back reload second_tab slow_python
python_fails_and_is_retried replay replay_and_edit"""


@pytest.mark.parametrize("seed", [3])
def test_random_actions(page, site, seed):
    student = Student(page, site)
    walk(seed, [getattr(student, name) for name in ACTIONS.split()], student.verify, extra=4)
    assert student.verdicts >= 3 and student.replays >= 1
