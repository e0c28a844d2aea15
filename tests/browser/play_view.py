"""What the tests of the game share."""

from blockfall.problems.game.live import LiveGame
from tests.browser.helpers import until

KEYS = {"L": "ArrowLeft", "R": "ArrowRight", "T": "ArrowUp", "D": "ArrowDown", "X": " "}


def hold_the_clock(page_or_context):
    """No ticks, so that only the test's keys move the block."""
    script = "{ const wait = setTimeout; setTimeout = (f, ms, ...rest) => ms === 800 ? 0 : wait(f, ms, ...rest) }"
    page_or_context.add_init_script(script)


def live_game(seed, letters=""):
    live = LiveGame(seed)
    live.act(letters)
    return live


def board_of(page):
    return page.locator(".view-play block-fall")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def go(page, view):
    page.get_by_role("link", name=view, exact=True).click()


def press(board, letters):
    """Each key goes down and up in one go, so that a slow machine cannot make it a held key."""
    script = """(el, keys) => keys.map(key => ['keydown', 'keyup'].map(
      type => el.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true }))))"""
    board.locator(".stage").evaluate(script, [KEYS[letter] for letter in letters])


def shows(board, live):
    """Waits for a game's record, and checks that the board and the score are that game's."""
    inputs = [live.record] if live.number else [live.record, ""]  # a new game has no input yet
    until(board, "arg.includes(el.input) && el.frame && el.frame.kind !== 'clear'", inputs)
    seen = board.evaluate("el => [el.step, el.output, el.frame.board, el.frame.piece]")
    assert seen == [live.number, live.output, list(live.step.board.rows), [list(cell) for cell in live.step.piece]]
    assert board.locator(".scores b").first.text_content() == str(live.game.score)
