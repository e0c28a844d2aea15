"""Editing by hand: the picture and the text stay in step."""

from playwright.sync_api import expect

import blockfall
from blockfall import Piece
from tests.browser.helpers import PHONE, cell_centre, open_page, until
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
    expect(page.get_by_role("alert").first).to_contain_text("has no filled cell")
    page.get_by_role("button", name="Pattern row 1, column 1").click()
    until(board, "String(el.frame.piece) === '0,2'")
    page.get_by_role("button", name="Clear board").click()
    until(board, "!el.frame.board.join('').includes('#')")
    ((_, (move,)),) = blockfall.read(page.get_by_role("textbox", name="Input").input_value()).cases
    assert move.piece == Piece("#.../..../..../....")


def test_painting_with_the_keyboard_alone(page, site):
    board = editing(page, site)
    board.focus()
    for key in ("Tab", "ArrowUp", "Space", "Shift+ArrowRight"):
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


def test_on_a_phone_the_board_and_the_tools_are_in_sight_together(page, site):
    page.set_viewport_size(PHONE)
    board = editing(page, site)
    for part in (board.locator("canvas"), page.locator(".palette"), page.locator(".pattern")):
        expect(part).to_be_in_viewport(ratio=1)
