"""Editing by hand: the picture and the text stay in step."""

import time

import pytest
from playwright.sync_api import expect

import blockfall
from blockfall import Piece
from tests.browser.actions import Python
from tests.browser.helpers import PHONE, alerts, cell_centre, fragment, open_page, until
from tests.helpers import EXAMPLES, SAMPLE, with_line


def editing(page, site, **params):
    board = open_page(page, site, **params)
    page.get_by_role("button", name="Edit by hand").click()
    expect(page.get_by_role("group", name="Blocks", exact=True)).to_be_visible()
    return board


def agree_on(board, text):
    expect(board.page.get_by_role("textbox", name="Input")).to_have_value(text)
    until(board, "el.input === arg", text)


def drag(board, start, end):
    mouse = board.page.mouse
    mouse.move(*cell_centre(board, *start))
    mouse.down()
    mouse.move(*cell_centre(board, *end))
    mouse.up()


def test_painting_dragging_and_undo(page, site):
    typed = f"# mine\n{SAMPLE}"
    board = editing(page, site, input=typed)
    drag(board, (8, 1), (8, 4))
    painted = with_line(typed, 10, "0 1 1 1 1 0 0 0 0 0")
    agree_on(board, painted)
    page.mouse.click(*cell_centre(board, 8, 2))
    erased = with_line(typed, 10, "0 1 0 1 1 0 0 0 0 0")
    agree_on(board, erased)
    drag(board, (1, 4), (3, 7))
    agree_on(board, with_line(erased, 21, "6"))
    for text in (erased, painted, typed):
        page.keyboard.press("Control+z")
        agree_on(board, text)
    page.get_by_role("button", name="Redo").click()
    agree_on(board, painted)


def test_picking_turning_and_painting_the_pattern(page, site):
    board = editing(page, site)
    page.get_by_role("button", name="Block I").click()
    page.get_by_role("button", name="Turn").click()
    until(board, "String(el.frame.piece) === '0,4,1,4,2,4,3,4'")
    for row in range(1, 5):
        page.get_by_role("button", name=f"Pattern row {row}, column 3").click()
    expect(alerts(page).first).to_contain_text("has no filled cell")
    page.get_by_role("button", name="Pattern row 1, column 1").click()
    until(board, "String(el.frame.piece) === '0,2'")
    page.get_by_role("button", name="Clear board").click()
    until(board, "!el.frame.board.join('').includes('#')")
    ((_, (move,)),) = blockfall.read(page.get_by_role("textbox", name="Input").input_value()).cases
    assert move.piece == Piece("#.../..../..../....")


def test_painting_with_the_keyboard_alone(page, site):
    board = editing(page, site)
    board.focus()
    for key in ("ArrowUp", "Space", "Shift+ArrowRight"):
        page.keyboard.press(key)
    agree_on(board, with_line(SAMPLE, 10, "0 0 0 0 1 1 0 0 0 0"))
    expect(board.get_by_role("application")).to_have_text("Row 10, column 6: filled")


def test_blocks_are_added_to_a_sequence(page, site):
    board = editing(page, site, input=EXAMPLES["empty-field"])
    page.get_by_role("button", name="Block L").click()
    page.get_by_role("button", name="Turn").click()
    page.mouse.click(*cell_centre(board, 5, 2))
    one = "1\n10 8\n3 2 2\nl.\nl.\nll\n0 0 0\n"
    agree_on(board, one)
    page.mouse.click(*cell_centre(board, 5, 7))
    agree_on(board, one.replace("0 0 0", "3 2 6\nl.\nl.\nll\n0 0 0"))
    page.get_by_role("button", name="Remove last block").click()
    agree_on(board, one)

    for name, blocks in (("Undo", 2), ("Undo", 1), ("Redo", 2)):
        page.get_by_role("button", name=name).click()
        until(board, "el.shown.blocks === arg", blocks)
        assert board.evaluate("el => [el.frame.kind, el.frame.board.join('').split('l').length - 1]") == [
            "end",
            4 * blocks,
        ]


def test_a_board_is_edited_under_its_settings(page, site):
    text = "0 0 0 0 0\n" * 5 + "1 0 0 0 0\n" + "1 1 1 0\n" + "0 0 0 0\n" * 3 + "1\n"
    board = editing(page, site, input=text, format="ccf:height=6,width=5,clears=yes")
    drag(board, (0, 0), (0, 1))
    page.mouse.click(*cell_centre(board, 5, 4))
    agree_on(board, with_line(with_line(text, 6, "1 0 0 0 1"), 11, "2"))
    assert board.evaluate("el => el.output") == "0 0 0 0 0\n" * 6
    expect(page.get_by_role("button", name="Move the block down")).to_be_hidden()
    page.get_by_role("button", name="Random").click()
    until(board, "el.frame.piece.length === 4")
    assert board.evaluate("el => el.shown.format") == "ccf:height=6,width=5,clears=yes"


def test_a_picture_is_painted_and_its_block_goes_anywhere(page, site):
    def typed(picture):
        return "Figure one:\n" + picture.replace("/", "\n") + "\n"

    board = editing(page, site, input=typed("oo./.../.../#.."))
    expect(page.locator(".pattern")).to_be_hidden()
    page.mouse.click(*cell_centre(board, 3, 2))
    agree_on(board, typed("oo./.../.../#.#"))
    drag(board, (0, 0), (2, 1))
    agree_on(board, typed(".../.../.oo/#.#"))
    page.get_by_role("button", name="Block I").click()
    expect(page.get_by_text("no room for the block")).to_be_visible()
    page.get_by_role("button", name="Move the block up").click()
    page.get_by_role("button", name="Turn").click()
    agree_on(board, typed(".../.o./.o./#.#"))
    expect(page.get_by_text("no room for the block")).to_be_hidden()


def test_a_block_that_is_added_above_the_top_stays_in_sight(page, site):
    board = editing(page, site, input="3 5\nO 1\nEnd\n")
    page.get_by_role("button", name="Block O").click()
    page.mouse.click(*cell_centre(board, 0, 1))
    agree_on(board, "3 5\nO 1\nO 2\nEnd\n")
    expect(board.get_by_text("Any of its cells on the board stay")).to_be_visible()
    expect(board.get_by_text("Settled above the top: (0, 2), (0, 3).")).to_be_attached()


def test_quick_taps_all_count_while_python_is_slow(page, site):
    python = Python(page.context)
    board = editing(page, site)
    python.delay(page, 200)
    for column in (1, 2, 1, 3):
        page.mouse.click(*cell_centre(board, 8, column))
    agree_on(board, with_line(SAMPLE, 9, "0 0 1 1 0 0 0 0 0 0"))


@pytest.fixture
def small_phone(new_context):
    page = new_context(viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True).new_page()
    page.set_default_timeout(90_000)
    return page


def swipe(page, start, end):
    """With a finger, through the browser's own handling of touches."""
    session = page.context.new_cdp_session(page)
    for part in range(9):
        x, y = (one + (other - one) * part / 8 for one, other in zip(start, end, strict=True))
        kind = "touchMove" if part else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_taps_drags_and_still_scrolls(small_phone, site):
    page = small_phone
    board = editing(page, site)
    expect(page.get_by_text("Keys:")).to_be_hidden()
    assert board.evaluate("el => el.surface.cellRect([0, 0]).width") >= 24
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.touchscreen.tap(*cell_centre(board, 8, 0))
    tapped = with_line(SAMPLE, 9, "1 0 0 0 0 0 0 0 0 0")
    agree_on(board, tapped)
    swipe(page, cell_centre(board, 6, 1), cell_centre(board, 6, 4))
    dragged = with_line(tapped, 7, "0 1 1 1 1 0 0 0 0 0")
    agree_on(board, dragged)

    scrolled = page.evaluate("scrollY")
    swipe(page, cell_centre(board, 12, 2), cell_centre(board, 5, 2))
    page.wait_for_function("before => scrollY > before + 50", arg=scrolled)
    page.get_by_role("button", name="Move the block right").dispatch_event("click")  # it waits behind any stray edit
    agree_on(board, with_line(dragged, 20, "4"))


def test_an_unfinished_board_stays_drawn_and_editable(small_phone, site):
    page = small_phone
    board = editing(page, site)
    for row, column in ((2, 2), (2, 3), (2, 4), (3, 4)):
        page.get_by_role("button", name=f"Pattern row {row}, column {column}").tap()
    expect(board.get_by_text("has no filled cell")).to_be_in_viewport(ratio=1)
    page.reload()
    expect(page.locator(".pattern")).to_be_visible()
    expect(board.get_by_text("has no filled cell")).to_be_in_viewport(ratio=1)
    board.evaluate("el => el.scrollIntoView()")
    page.touchscreen.tap(*cell_centre(board, 0, 3))
    until(board, "el.frame.board[0] === '...#......'")
    assert board.evaluate("el => el.output") == ""
    expect(page.get_by_role("button", name="Share")).to_be_disabled()

    page.get_by_role("button", name="Pattern row 1, column 1").tap()
    until(board, "el.length > 0")
    page.get_by_role("button", name="Move the block right").tap()
    expect(board.get_by_text("where the block starts")).to_be_in_viewport(ratio=1)
    assert board.evaluate("el => [el.frame.piece, el.frame.hits]") == [[[0, 3]], [[0, 3]]]
    board.evaluate("el => el.scrollIntoView()")
    page.touchscreen.tap(*cell_centre(board, 0, 3))
    until(board, "el.length > 0 && el.frame.board[0] === '..........'")
    expect(board.get_by_text("where the block starts")).to_be_hidden()


def test_on_a_phone_the_board_and_the_tools_are_in_sight_together(page, site):
    page.set_viewport_size(PHONE)
    board = editing(page, site)
    for part in (board.locator("canvas"), page.locator(".palette"), page.locator(".pattern")):
        expect(part).to_be_in_viewport(ratio=1)


def test_an_input_that_an_address_brings_is_watched_not_edited(small_phone, site):
    board = editing(small_phone, site)
    small_phone.evaluate("hash => { location.hash = hash }", fragment(input=EXAMPLES["overhang"]))
    agree_on(board, EXAMPLES["overhang"])
    expect(board.get_by_role("button", name="Step forward")).to_be_visible()


def test_the_second_half_of_a_double_tap_paints_nothing(small_phone, site):
    page = small_phone
    board = editing(page, site, detail="full")
    expect(board.locator(".listing")).to_be_hidden()  # it would push the tools off the screen
    x, y = cell_centre(board, 8, 1)
    # A button that is gone after one tap, as one is when the page has moved. The clock of the taps is the test's own.
    once = "<button style='position: fixed; inset: 0' onclick='this.remove()'></button>"
    page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", once)
    touch, start = page.context.new_cdp_session(page), time.time()
    for after, point in ((0, (x, y)), (0.15, (x, y)), (1, cell_centre(board, 9, 1))):
        for kind, points in (("touchStart", [{"x": point[0], "y": point[1]}]), ("touchEnd", [])):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + after})
        expect(page.locator("body > button")).to_have_count(0)
    agree_on(board, with_line(SAMPLE, 10, "0 1 0 0 0 0 0 0 0 0"))
