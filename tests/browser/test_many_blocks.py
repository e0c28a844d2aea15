"""Sequences on the page: cases, blocks, and inputs of megabytes."""

import re

import pytest
from playwright.sync_api import expect

import blockfall
from blockfall.problems import nthu
from tests.benchmarks.inputs import long_case, many_cases
from tests.browser.helpers import alerts, open_page, python_ready, until
from tests.helpers import EXAMPLES, SAMPLE_OUTPUT, with_line


@pytest.fixture
def open_file(page, tmp_path):
    def choose(text):
        path = tmp_path / f"{len(text)}.in"
        path.write_text(text)
        page.locator("input[type=file]").set_input_files(path)

    return choose


def test_blocks_cases_and_the_answer(page, site):
    text = EXAMPLES["many-blocks"]
    board = open_page(page, site, input=text)
    expect(board.get_by_text("12 of 15 blocks dropped")).to_be_visible()
    expect(board.locator(".upcoming svg")).to_have_count(5)
    for name in ("Next block", "Next block", "Previous block"):
        board.get_by_role("button", name=name).click()
    expect(board.get_by_text("Block 2 of 15")).to_be_visible()
    assert board.evaluate("el => el.step") == blockfall.steps(text).starts[1]
    board.get_by_role("button", name="Last step").click()
    assert min(row for row, _ in board.evaluate("el => el.frame.piece")) < 0
    board.get_by_role("button", name="Next case").click()
    expect(board.get_by_text("5 of 5 blocks dropped")).to_be_visible()
    expect(page.locator(".output")).to_have_text(blockfall.solve(text))
    page.wait_for_url(re.compile("case=2"))


def test_five_thousand_cases(page, new_context, site, open_file):
    text = many_cases()
    problem = blockfall.read(text)
    board = open_page(page, site)
    open_file(text)
    board.get_by_role("spinbutton", name="Case").fill("4321")
    page.keyboard.press("Enter")
    one_case = nthu.FORMAT.write_input([problem.case(4321)])
    until(board, "el.output === arg", blockfall.solve(one_case))
    assert len(page.get_by_role("textbox", name="Input").input_value()) < 10_000
    board.evaluate("el => el.seek(300)")
    page.wait_for_url(re.compile(r"(?=.*kept=\w+\.4321)(?=.*step=300)"))
    link = page.url
    assert len(link) < 4000

    page.reload()
    until(board, "el.shown?.case === 4321 && el.step === 300")
    early = [number for number, result in enumerate(problem.results(), 1) if result.ended]
    page.get_by_role("button", name="Find the cases that end early").click()
    expect(page.get_by_text(f"{len(early)} of 5000 cases end early")).to_be_visible()
    before, after = max(n for n in early if n < 4321), min(n for n in early if n > 4321)
    page.get_by_role("button", name="Next early ending").click()
    until(board, "el.shown.case === arg && el.frame.kind === 'end'", after)
    page.get_by_label("Early endings").select_option(str(before))
    until(board, "el.shown.case === arg && el.frame.kind === 'end'", before)
    expect(board.get_by_text("sticks out of the top, so the game ends")).to_be_visible()
    page.get_by_role("button", name="All cases").click()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    expect(page.get_by_role("button", name="All cases")).to_be_hidden()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").replace("\r", "") == blockfall.solve(text)

    open_file(with_line(text, 500_000, "1 2"))
    expect(alerts(page).first).to_contain_text(re.compile(r"case \d+: line (499|500)\d{3}"))
    expect(page.locator(".mark")).to_be_visible()

    elsewhere = new_context().new_page()
    elsewhere.goto(link)
    assert elsewhere.locator("block-fall").evaluate("el => el.ready.then(() => [el.input, el.step])") == [one_case, 300]
    expect(elsewhere.get_by_text("Only one case of it is shown, case 4321.")).to_be_visible()


def test_typing_in_a_long_input_is_undone_alone_and_survives_a_reload(page, site, open_file):
    text = many_cases(20)
    board = open_page(page, site)
    open_file(text)
    page.wait_for_url(re.compile(r"kept=\w+\.1"))
    until(board, "el.input === arg", text)
    box = page.get_by_role("textbox", name="Input")
    box.press("ControlOrMeta+End")
    page.keyboard.type("#")
    page.keyboard.press("ControlOrMeta+z")
    assert box.input_value() == text

    case = board.get_by_role("spinbutton", name="Case")
    case.press("End")
    page.keyboard.type("7")
    page.keyboard.press("ControlOrMeta+z")
    assert (case.input_value(), box.input_value()) == ("1", text)

    box.press("ControlOrMeta+End")
    page.keyboard.type("# mine")
    page.reload()
    expect(box).to_have_value(text + "# mine")


def test_one_tabs_long_inputs_leave_anothers_alone(page, site, open_file):
    text = many_cases(20)
    board = open_page(page, site)
    open_file(text)
    page.wait_for_url(re.compile("kept="))
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_role("textbox", name="Input")).to_have_value(text)
    for count in range(21, 30):
        name = re.search(r"kept=\w+", page.url)[0]
        open_file(many_cases(count))
        page.wait_for_url(lambda url, name=name: "kept=" in url and name not in url)
    other.reload()
    expect(other.get_by_role("textbox", name="Input")).to_have_value(text)
    until(board, "el.shown.cases === 29")


def test_a_long_run_shows_progress_and_can_be_cancelled(page, site, open_file):
    board = open_page(page, site)
    python_ready(page)
    case = many_cases(1).removeprefix("1\n")
    open_file("50000\n" + case * 50_000)
    expect(page.get_by_text(re.compile(r"Reading the input… [1-9]"))).to_be_visible()
    page.get_by_role("button", name="Cancel").dispatch_event("click")
    expect(alerts(page).first).to_contain_text("Cancelled")
    assert board.evaluate("async el => { await el.seek(14); return el.output }") == SAMPLE_OUTPUT
    page.get_by_role("textbox", name="Input").fill("1\n" + case)
    until(board, "el.output === arg", blockfall.solve("1\n" + case))


def test_any_step_of_a_long_case(page, site):
    text = long_case()
    steps = blockfall.steps(text)
    board = open_page(page, site, input=text)
    assert board.evaluate("el => el.length") == len(steps)
    for number in (len(steps) - 2, 250_001, 63, 64):
        frame = board.evaluate("async (el, n) => { await el.seek(n); return el.frame }", number)
        assert (frame["kind"], tuple(frame["board"])) == (steps[number].kind, steps[number].board.rows)
    board.get_by_label("Speed").select_option("16")
    board.evaluate("el => el.play()")
    until(board, "el.step > 200")
