"""The Practise view: a generated set, its progress and its worksheet."""

import re

from playwright.sync_api import expect

from blockfall.practise.exercises import exercises
from blockfall.practise.marking import solution
from blockfall.practise.slips import slips
from tests.browser.helpers import PHONE, axe_violations, open_page, until
from tests.practise.answering import LISTEN, answer, colours, go_on, scrolls_sideways

QUESTIONS = exercises("42")
BLOCK_STORAGE = """for (const name of ['localStorage', 'sessionStorage'])
  Object.defineProperty(window, name, { get() { throw new DOMException('blocked', 'SecurityError') } })"""


def test_a_whole_set_on_a_phone(page, site):
    page.set_viewport_size(PHONE)
    page.add_init_script(LISTEN)
    board = open_page(page, site, view="practise", seed=42)
    missed = {5: slips(QUESTIONS[5])[0], 9: slips(QUESTIONS[9])[0]}
    for index, question in enumerate(QUESTIONS):
        page.evaluate("scrollTo(0, 0)")
        expect(board.locator(".prompt")).to_have_text(question.prompt.say())
        assert board.evaluate("el => el.frame.board") == list(question.step.board.rows)
        assert colours(board) == []
        assert not re.search("Blue:|Orange|dropped", board.aria_snapshot())
        assert board.evaluate("el => el.view.canvas.cellRect([0, 0]).width") >= 24
        expect(board.locator(".answers button").last).to_be_in_viewport(ratio=1)
        answer(board, missed[index].answer if index in missed else question.answer)
        if index == 5:
            expect(board.locator(".mistake")).to_contain_text(missed[5].mistake.title.say())
            until(board, "el.frame.kind === 'end'")
        go_on(board)
    assert [(each["seed"], each["mistake"]) for each in page.evaluate("results") if not each["correct"]] == [
        ("42", slip.mistake.name) for slip in missed.values()
    ]
    expect(board.locator(".score")).to_have_text("10 of 12 right")
    board.get_by_role("button", name="Try them again").click()
    expect(board.get_by_text("Question 6 of 12")).to_be_visible()
    answer(board, QUESTIONS[5].answer)

    page.reload()
    expect(board.get_by_text("Question 10 of 12")).to_be_visible()
    expect(page.locator(".history")).to_contain_text("11 right, 11 of 12 answered")


def test_progress_lasts_without_storage(page, site):
    page.add_init_script(BLOCK_STORAGE)
    board = open_page(page, site, view="practise", seed=42)
    expect(page.locator(".history")).to_be_hidden()
    answer(board, QUESTIONS[0].answer)
    page.get_by_role("button", name="New set").click()
    expect(page).to_have_url(re.compile(r"view=practise&seed=\d{4}$"))
    expect(board.get_by_role("img", name="0 right and 0 wrong")).to_be_visible()
    page.get_by_role("link", name="Set 42").click()
    expect(board.get_by_text("Question 2 of 12")).to_be_visible()
    # Leaving the view lets Python forget the set.
    page.get_by_role("link", name="Read the lesson").click()
    page.get_by_role("link", name="Practise").click()
    answer(board, QUESTIONS[1].answer)
    expect(page.locator(".history")).to_contain_text("2 right")


def test_damaged_progress_and_an_odd_seed_are_harmless(page, site):
    page.add_init_script("""if (location.host) {
      localStorage['blockfall.sets'] = '{"a"'; localStorage['blockfall.set.<b>x'] = '[true, 7, {}]' }""")
    board = open_page(page, site, view="practise", seed="<b>x")
    expect(page.get_by_role("heading", name="Set <b>x")).to_be_visible()
    expect(board.get_by_text("Question 2 of 12")).to_be_visible()


def test_the_worksheet_prints_with_its_key_on_its_own_page(page, site):
    board = open_page(page, site, view="practise", seed=42, theme="dark")
    assert "Answer key" not in page.content()
    page.evaluate("() => { window.print = () => { window.printed = true } }")
    page.get_by_role("button", name="Print worksheet").click()
    page.wait_for_function("window.printed")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 3

    page.emulate_media(media="print")
    expect(board).to_be_hidden()
    expect(page.locator(".questions .items > li")).to_contain_text([each.prompt.say() for each in QUESTIONS])
    expect(page.locator(".key li")).to_contain_text([solution(each).say() for each in QUESTIONS])
    expect(page.locator(".key")).to_have_css("break-before", "page")
    assert all(colours(page, f".questions canvas >> nth={index}") == [] for index in range(12))
    assert colours(page, ".key canvas >> nth=0") == ["blue"]


def test_access_in_chinese_at_320_pixels(page, site):
    page.set_viewport_size({"width": 320, "height": 568})
    board = open_page(page, site, view="practise", seed=42, lang="zh-CN")
    expect(board.locator(".prompt")).to_have_text(QUESTIONS[0].prompt.say("zh-CN"))
    assert axe_violations(page) == []
    for _ in QUESTIONS[1:]:
        board.get_by_role("button", name="跳过").click()
        assert not scrolls_sideways(page)
    page.emulate_media(color_scheme="dark")
    assert axe_violations(page) == []
    answer(board, slips(QUESTIONS[-1])[0].answer)
    page.locator("header select").select_option("en")
    expect(board.locator(".verdict")).to_contain_text(solution(QUESTIONS[-1]).say())
    assert not scrolls_sideways(page)
    assert axe_violations(page) == []
    go_on(board)
    expect(board.locator(".score")).to_have_text("0 of 12 right")
    assert axe_violations(page) == []
