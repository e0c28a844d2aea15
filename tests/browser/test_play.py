"""The playable game."""

import re

from playwright.sync_api import expect

import blockfall
from blockfall.live import LiveGame
from tests.browser.helpers import PHONE, cell_centre, open_html, open_page, until

LEFT_EDGE = "Math.min(...el.frame.piece.map(cell => cell[1]))"


def hold_the_clock(page):
    """No ticks, so that only the test's keys move the block."""
    page.add_init_script("const wait = setTimeout; setTimeout = (f, ms) => ms === 800 ? 0 : wait(f, ms)")


def test_keys_go_to_python_and_the_record_replays(page, site):
    hold_the_clock(page)
    board = open_page(page, site, view="play", seed=5)
    page.get_by_role("button", name="Start", exact=True).click()
    live = LiveGame(5)
    keys = {"L": "ArrowLeft", "R": "ArrowRight", "T": "ArrowUp", "D": "ArrowDown", "X": " "}
    for action in "LLTXRRDDXTXL":
        live.act(action)
        # Down and up in one go, so that a slow machine cannot make it a held key.
        script = """(el, key) => ['keydown', 'keyup'].map(
          type => el.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true })))"""
        board.locator(".stage").evaluate(script, keys[action])
        until(board, "el.step === arg", live.number)
        assert board.evaluate("el => el.frame.orange") == [list(cell) for cell in live.step.orange]
    page.keyboard.press("p")
    expect(board.get_by_text("Paused")).to_be_visible()
    page.wait_for_url(re.compile("X%0AL%0Aend"))
    page.reload()
    until(board, "el.step === arg", live.number)
    board.get_by_role("button", name="Step through this game").click()
    expect(page.get_by_role("textbox", name="Input")).to_have_value(live.record)
    until(board, "el.length === arg", len(blockfall.steps(live.record)))


def test_ticks_repeat_focus_and_the_end(page, site):
    board = open_html(page, site, '<block-fall mode="play" seed="1"></block-fall><input>')
    board.evaluate("el => el.play()")
    until(board, "el.step >= 1")
    page.keyboard.down("ArrowLeft")
    until(board, f"{LEFT_EDGE} === 0")
    page.keyboard.up("ArrowLeft")

    page.locator("body > input").focus()
    expect(board.get_by_text("Paused")).to_be_visible()
    board.press("ArrowRight")
    paused = board.evaluate("el => el.step")
    page.wait_for_timeout(1000)
    assert board.evaluate(f"el => [el.step, {LEFT_EDGE}]") == [paused, 0]
    board.get_by_label("Blue and orange").uncheck()
    assert "Blue" not in board.locator(".stage").text_content()

    board.press("p")
    for _ in range(30):
        page.keyboard.press("Space")
    expect(board.get_by_text("Game over", exact=True)).to_be_visible()
    ended = board.evaluate("el => [el.step, el.output]")
    for key in ("Space", "p", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert board.evaluate("el => [el.step, el.output]") == ended
    assert ended[1].endswith("game over\n")

    board.get_by_role("button", name="Step through this game").click()
    board.get_by_role("button", name="Last step").click()
    until(board, "el.step === arg[0] && el.output === arg[1]", ended)
    board.get_by_role("button", name="Back to the game").click()
    expect(board.get_by_text("Game over", exact=True)).to_be_visible()
    board.press("r")
    until(board, "el.frame.board.join('') === '.'.repeat(150)")
    board.evaluate("el => el.remove()")
    page.wait_for_function("Blockfall.engine.call('state.count').then(count => count === 0)")


def test_it_plays_by_touch(new_context, site):
    page = new_context(viewport=PHONE, has_touch=True, is_mobile=True).new_page()
    hold_the_clock(page)
    board = open_page(page, site, view="play", seed=5)
    board.get_by_role("button", name="Start", exact=True).tap()
    expect(board.locator(".pad")).to_be_in_viewport(ratio=1)
    live = LiveGame(5)
    page.touchscreen.tap(*cell_centre(board, 8, 4))
    board.get_by_role("button", name="Drop").tap()
    for action in "TX":
        live.act(action)
    until(board, "el.output === arg", live.output)

    touch = page.context.new_cdp_session(page)
    for kind, column in (("touchStart", 4), ("touchMove", 5), ("touchMove", 6.3), ("touchEnd", None)):
        points = [dict(zip("xy", cell_centre(board, 8, column), strict=True))] if column else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    for action in "RR":
        live.act(action)
    until(board, "String(el.frame.piece) === String(arg)", live.step.piece)
