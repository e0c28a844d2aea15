"""Settings on a format: the form in Watch and Check, addresses, stored steps and Share."""

from playwright.sync_api import expect

import blockfall
from blockfall.draw.frames import stored
from blockfall.problems import format_named, random_input
from blockfall.problems.solutions import solutions
from tests.browser.check_view import CheckView
from tests.browser.helpers import axe_violations, element_html, open_html, open_page, requested, until
from tests.helpers import EXAMPLES

SMALL = "ccf:height=12,width=8"
FULL_ROW = EXAMPLES["full-row"]


def shows(board, format):
    until(board, "el.shown?.format === arg", format)
    text, output = board.evaluate("el => [el.input, el.output]")
    assert blockfall.solve(text, format).startswith(output)


def test_watch_applies_settings_to_a_detected_problem_and_shares_them(page, site):
    board = open_page(page, site, input=EXAMPLES["many-blocks"], detail="full")
    first = page.get_by_label("Rows vanish before an overflow is judged")
    expect(page.locator(".rules")).to_contain_text("Full rows stay")
    expect(board.get_by_role("button", name="C++")).to_be_visible()
    expect(first).to_be_hidden()
    page.get_by_label("Full rows vanish").check()
    first.check()
    shows(board, "nthu:clears=yes,clears-first=yes")
    expect(page.locator(".rules")).to_contain_text("Full rows vanish first")
    expect(board.get_by_role("button", name="C++")).to_have_count(0)
    assert axe_violations(page) == []

    page.get_by_role("link", name="Check").click()  # whose format is its own
    expect(page.get_by_label("Full rows vanish")).not_to_be_checked()
    page.reload()
    page.get_by_role("link", name="Watch").click()
    shows(board, "nthu:clears=yes,clears-first=yes")
    page.get_by_label("Full rows vanish").uncheck()
    shows(board, "nthu")

    page.get_by_label("Full rows vanish").check()
    shows(board, "nthu:clears=yes")
    page.get_by_role("button", name="Share").click()
    page.wait_for_function("document.querySelector('#share-link')?.value")
    link = page.locator("#share-link").input_value()
    page.goto("about:blank")
    page.goto(link)
    shows(board, "nthu:clears=yes")


def test_another_size_replaces_an_example_but_never_a_typed_text(page, site):
    board = open_page(page, site)
    box, height = page.get_by_role("textbox", name="Input"), page.get_by_label("Height")
    height.fill("6")
    shows(board, "ccf:height=6")
    height.fill("3")
    height.press("Enter")
    expect(page.locator(".problem-form .problem")).to_contain_text("height=4..")
    page.get_by_role("button", name="Reset").click()
    shows(board, "ccf")

    mine = random_input(SMALL, 1)
    box.fill(mine)
    page.get_by_role("button", name=f"Use {SMALL}").click()
    shows(board, SMALL)
    height.fill("13")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(box).to_have_value(mine)


def test_stored_steps_serve_only_their_own_settings(page, site):
    steps = stored(FULL_ROW, blockfall.read(FULL_ROW, "ccf:clears=yes"))
    urls = requested(page)
    board = open_html(page, site, element_html(FULL_ROW, steps=steps, format="CCF: clears=true, width=10"))
    shows(board, "ccf:clears=yes")
    assert [url for url in urls if "runtime" in url] == []
    board.evaluate("el => el.removeAttribute('format')")
    shows(board, "ccf")
    board.evaluate("el => el.setAttribute('format', 'ccf:clear=yes')")
    expect(board).to_contain_text("clears=yes|no")


def test_one_link_gives_a_checker_for_a_variant_and_keeps_the_students_program(page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    program = solutions(format_named("nthu"))["Python"].read_text(encoding="utf-8")
    view = CheckView(page, site)
    view.paste(program)
    page.goto(f"{site}index.html#check?format=nthu:clears=yes")
    expect(page.get_by_label("Full rows vanish")).to_be_checked()
    view.button("Copy link").click()
    expect(view.button("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"{site}index.html#view=check&format=nthu%3Aclears%3Dyes"
    view.button("Check").click()
    assert view.verdict() == "wrong-answer"
    view.button("Step through this input").click()
    shows(page.locator("block-fall").first, "nthu:clears=yes")

    page.go_back()
    page.get_by_label("Full rows vanish").uncheck()
    expect(page.locator("[data-verdict]")).to_have_count(0)
    view.button("Check").click()
    assert view.verdict() == "accepted"


def test_check_refuses_a_bad_setting_and_gives_inputs_of_the_size_chosen(page, site):
    view = CheckView(page, site, format="ccf:height=3,width=8")
    expect(page.locator(".problem-form .problem")).to_contain_text("height=4..")
    view.paste("print(0)")
    view.button("Check").click()
    expect(page.get_by_text("Choose a problem and valid settings first.")).to_be_visible()
    page.get_by_label("Height").fill("12")
    view.open_by_hand()
    view.pasted.fill(blockfall.solve(view.input(), SMALL))
    view.by_hand.locator(".primary").click()
    assert view.verdict() == "accepted"
    view.formats.select_option("nthu-ds")
    expect(page.locator(".problem-form")).to_contain_text("may read tetris.data and write tetris.final")
