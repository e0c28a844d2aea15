"""The playable game."""

import re
import time

import pytest
from playwright.sync_api import expect

import blockfall
from blockfall.problems.game.live import LiveGame
from tests.browser.actions import Python
from tests.browser.helpers import PHONE, axe_violations, cell_centre, fragment, open_html, open_page, until
from tests.browser.play_view import board_of, button, go, hold_the_clock, live_game, press, shows

LEFT_EDGE = "Math.min(...el.frame.piece.map(cell => cell[1]))"
LOST = live_game(5, "X" * 30)
ALL_BUT_LOST = live_game(5, "X" * (LOST.game.count - 1))
BLOCK_STORAGE = """for (const name of ['localStorage', 'sessionStorage'])
  Object.defineProperty(window, name, { get() { throw new Error('blocked') } })"""
# The second for which taps are ignored lasts until the test calls `guards.pop()()`.
HOLD_THE_GUARD = """{
  const wait = setTimeout;
  window.guards = [];
  setTimeout = (f, ms, ...rest) => ms === 1000 ? guards.push(f) : wait(f, ms, ...rest);
}"""


@pytest.fixture
def phone(new_context):
    page = new_context(viewport=PHONE, has_touch=True, is_mobile=True).new_page()
    page.set_default_timeout(90_000)
    hold_the_clock(page)
    return page


def test_keys_go_to_python_and_the_record_replays(page, site):
    hold_the_clock(page)
    board = open_page(page, site, view="play", seed=5)
    page.get_by_role("button", name="Start", exact=True).click()
    live = LiveGame(5)
    for action in "LLTXRRDDXTXL":
        live.act(action)
        press(board, action)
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
    page.wait_for_function("Blockfall.engine.call('state.count', {}).then(count => count === 0)")


def test_it_plays_by_touch(phone, site):
    page = phone
    board = open_page(page, site, view="play", seed=5)
    board.get_by_role("button", name="Start", exact=True).tap()
    expect(board.locator(".pad")).to_be_in_viewport(ratio=1)
    live = LiveGame(5)
    page.touchscreen.tap(*cell_centre(board, 1, 4))  # where Start was, it would be half of a double tap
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

    # The times are given, so that a flick is one however slow the machine is.
    start = time.time()
    for kind, row, after in (("touchStart", 3, 0), ("touchMove", 5.5, 0.03), ("touchEnd", None, 0.04)):
        points = [dict(zip("xy", cell_centre(board, row, 4), strict=True))] if row else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + after})
    live.act("DDX")
    shows(board, live)

    # A finger that rests on a button repeats it, until it is lifted.
    box = button(board, "Left").bounding_box()
    touch.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": box["x"] + 9, "y": box["y"] + 9}]}
    )
    until(board, f"{LEFT_EDGE} === 0")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(300)
    button(board, "Drop").tap()
    live.act("LLLLLX")
    page.wait_for_timeout(300)
    shows(board, live)
    button(board, "Pause").tap()
    expect(board.get_by_text("Paused")).to_be_visible()
    assert page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]


def test_a_tap_or_key_just_after_the_end_starts_nothing(phone, site):
    phone.add_init_script(HOLD_THE_GUARD)
    board = open_page(phone, site, view="play", game=ALL_BUT_LOST.record)
    button(board, "Resume").tap()
    button(board, "Drop").tap()
    expect(board.get_by_text("Game over", exact=True)).to_be_visible()
    for key in ("Space", "Enter"):
        phone.keyboard.press(key)
    for name in ("Restart", "Step through this game", "New game"):
        button(board, name).tap(force=True)
    for key in ("Space", "Enter"):  # the tap has put the focus on New game
        phone.keyboard.press(key)
    phone.evaluate("guards.slice(0, -1).forEach(end => end())")  # each tap on the board has begun the wait again
    button(board, "New game").tap(force=True)
    phone.evaluate("Blockfall.engine.call('state.count', {})")
    shows(board, LOST)

    phone.evaluate("guards.pop()()")
    button(board, "New game").tap()
    until(board, "el.step === 0")
    phone.reload()
    button(board, "Earlier games").tap()
    assert axe_violations(phone) == []
    board.get_by_role("button", name=f"Score 0, {LOST.game.count} blocks").tap()
    shows(board, LOST)
    phone.evaluate("guards.pop()()")
    button(board, "Step through this game").tap()
    expect(phone.get_by_role("textbox", name="Input")).to_have_value(LOST.record)


def test_restarting_a_figure_keeps_its_games_and_says_if_storage_does_not(page, site):
    hold_the_clock(page)
    page.add_init_script(BLOCK_STORAGE)
    board = open_html(page, site, f'<block-fall mode="play" seed="5">{live_game(9, "LX").record}</block-fall>')
    button(board, "Restart").click()
    expect(board.get_by_text("The last game is kept.")).to_be_visible()
    page.keyboard.press("Space")
    page.keyboard.press("Space")
    page.keyboard.press("r")
    page.keyboard.press("p")
    shows(board, live_game(5))
    expect(board.get_by_text("storage is blocked or full")).to_be_visible()
    for name, live in (("2 blocks", live_game(5, "XX")), ("1 block", live_game(9, "LX"))):
        button(board, "Earlier games").click()
        board.get_by_role("button", name=name).click()
        shows(board, live)
    button(board, "Earlier games").click()
    page.keyboard.press("Escape")
    expect(button(board, "Resume")).to_be_visible()


def test_a_game_outlasts_views_reloads_back_and_another_tab(page, site):
    hold_the_clock(page.context)
    open_page(page, site, view="play", game=live_game(5, "LX").record)
    board = board_of(page)
    board.press("p")
    press(board, "RRD")
    shows(board, live_game(5, "LXRRD"))
    page.reload()  # in mid-fall
    shows(board, live_game(5, "LXRRD"))

    other = page.context.new_page()
    theirs = open_page(other, site, view="play", seed=6)
    theirs.press("p")
    press(theirs, "TX")
    shows(theirs, live_game(6, "TX"))

    go(page, "Watch")
    page.reload()
    go(page, "Play")
    button(board, "Resume").click()
    press(board, "XX")
    live = live_game(5, "LXRRDXX")
    shows(board, live)
    page.go_back()
    page.go_back()
    shows(board, live)
    page.wait_for_url(lambda url: url.endswith(fragment(view="play", game=live.record)))

    # A link does open its game, even an earlier point of this one.
    page.goto(site + "index.html" + fragment(view="play", game=live_game(5, "LX").record))
    shows(board, live_game(5, "LX"))
    button(board, "Earlier games").click()
    expect(board.locator(".games button")).to_have_text([re.compile("3 blocks"), re.compile("1 block")])

    # A game that came by a link is kept too, though no move was made in it.
    page.goto(site + "index.html" + fragment(view="play", seed=7))
    shows(board, live_game(7))
    button(board, "Earlier games").click()
    board.locator(".games button").first.click()
    shows(board, live_game(5, "LX"))


def test_a_damaged_link_is_refused_and_costs_no_game(page, site):
    hold_the_clock(page)
    board = open_page(page, site, view="play", seed=5)
    board.press("p")
    press(board, "X")
    shows(board, live_game(5, "X"))
    page.goto(site + "index.html" + fragment(view="play", game="blockfall game 1\nseed 5\nQ"))
    expect(board.get_by_text(re.compile("line 3", re.IGNORECASE))).to_be_visible()
    button(page, "New game").click()
    button(board, "Earlier games").click()
    board.get_by_role("button", name="1 block").click()
    shows(board, live_game(5, "X"))


def test_with_full_storage_the_page_says_so_and_a_reload_takes_the_address(page, site):
    hold_the_clock(page)
    board = open_page(page, site, view="play", seed=5)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    board.press("p")
    press(board, "LX")
    expect(page.get_by_text("This browser is not saving your work")).to_be_visible()
    page.wait_for_url(re.compile("L%20X"))
    page.reload()
    shows(board, live_game(5, "LX"))


@pytest.mark.parametrize("view", ["Play", "Watch"])
def test_retry_anywhere_brings_the_game_back(page, site, view):
    python, live = Python(page.context), live_game(5, "LXT")
    python.down = True
    page.goto(site + "index.html" + fragment(view="play", game=live.record))
    expect(button(page, "Retry")).to_be_visible()
    go(page, view)
    python.down = False
    button(page, "Retry").first.click()
    page.wait_for_function("Blockfall.engine.phase === 'ready'")
    go(page, "Play")
    shows(board_of(page), live)
    expect(button(page, "Retry")).to_be_hidden()
    expect(button(page, "Resume")).to_be_visible()


def test_a_move_that_python_fails_at_is_made_on_retry(page, site):
    hold_the_clock(page)
    board = open_html(page, site, '<block-fall mode="play" seed="5"></block-fall>')
    board.press("p")
    press(board, "L")
    shows(board, live_game(5, "L"))
    # Python makes the move, and its answer goes missing.
    page.evaluate("""() => { const { engine } = Blockfall;
      engine.call = async (...args) => { delete engine.call; await engine.call(...args); throw new Error('gone') } }""")
    press(board, "XR")
    button(board, "Retry").click()
    shows(board, live_game(5, "LXR"))
    expect(board.get_by_text("Paused")).to_be_visible()


def test_keys_after_a_click_beside_the_game_and_held_keys(page, site):
    hold_the_clock(page)
    board = open_page(page, site, view="play", seed=5)
    page.keyboard.press("Space")
    page.mouse.click(20, 300)
    expect(board.get_by_text("Paused")).to_be_visible()
    page.keyboard.press("p")
    expect(board.get_by_text("Paused")).to_be_hidden()

    def stops_repeating(let_go):
        page.keyboard.down("ArrowDown")
        let_go()
        page.keyboard.press("Space")
        until(board, "el.frame.number === 2")
        page.wait_for_timeout(500)
        assert board.evaluate("el => el.input").endswith("X\nend\n")
        page.keyboard.up("ArrowDown")
        page.keyboard.press("r")
        shows(board, live_game(5))

    def under_control():
        page.keyboard.down("Control")
        page.keyboard.up("ArrowDown")
        page.keyboard.up("Control")

    def elsewhere():
        page.mouse.click(20, 300)
        expect(board.get_by_text("Paused")).to_be_visible()
        page.keyboard.press("p")

    # A Mac sends no keyup for a key that is let go under ⌘.
    for let_go in (under_control, lambda: page.keyboard.press("Meta"), elsewhere):
        stops_repeating(let_go)


def test_events_come_at_each_step_lock_and_pause(page, site):
    hold_the_clock(page)
    live = live_game(5)
    board = open_html(page, site, '<block-fall mode="play" seed="5"></block-fall>')
    board.evaluate("""el => { window.heard = [];
      el.addEventListener('blockfall-step', ({ detail }) => heard.push(detail.step));
      el.addEventListener('blockfall-game', ({ detail }) => heard.push(detail)) }""")
    board.press("p")
    press(board, "LXR")
    shows(board, live_game(5, "LXR"))
    board.evaluate("el => el.pause()")
    expected = []
    for letter in "LXR":
        live.act(letter)
        game = {"record": live.record, "score": 0, "rows": 0, "over": False}
        expected += [live.number] if letter == "L" else [live.number, game]
    assert page.evaluate("heard") == expected


def test_on_paper(page, site):
    figure = f'<block-fall mode="play">{live_game(5, "LXT").record}</block-fall>'
    open_html(page, site, f'<div style="height: 5000px"></div>{figure}', ready=False)
    board = page.locator("block-fall")
    page.emulate_media(media="print")
    board.evaluate("el => el.ready")
    expect(board.locator("canvas")).to_be_visible()
    assert board.locator("canvas").evaluate(
        "el => el.getContext('2d').getImageData(0, 0, el.width, el.height).data.some(Boolean)"
    )
    expect(board.get_by_text("Score")).to_be_visible()
    expect(
        board.locator("button:visible, input:visible, label:visible, .sentence:visible, .menu:visible")
    ).to_have_count(0)


def test_a_figure_that_has_not_loaded_says_so_on_paper(page, site):
    page.route("**/play.js*", lambda route: None)  # printing does not wait for it
    board = open_html(
        page, site, '<div style="height: 5000px"></div><block-fall mode="play"></block-fall>', ready=False
    )
    page.emulate_media(media="print")
    expect(board.get_by_text("had not loaded when the page was printed")).to_be_visible()


def test_a_full_row_flashes_and_scores(page, site):
    hold_the_clock(page)
    board = open_html(page, site, f'<block-fall mode="play">{live_game(5, "LLLLXRRRX").record}</block-fall>')
    board.evaluate("el => el.addEventListener('blockfall-game', () => { window.kind ??= el.frame.kind })")
    board.press("p")
    press(board, "X")
    shows(board, live_game(5, "LLLLXRRRXX"))
    assert page.evaluate("kind") == "clear"
    expect(board.locator(".scores b")).to_have_text(["100", "1", "1", ""])
