"""`blockfall render -o x.html`, opened from disk with no network."""

import pytest
from playwright.sync_api import expect

import blockfall
from tests.browser.helpers import axe_violations, until
from tests.browser.hosts import CAPTION, assert_steps_by_keys, requests_of
from tests.helpers import EXAMPLES, SAMPLE, SAMPLE_OUTPUT, cli


@pytest.fixture
def render(site, tmp_path):
    def render(text, *options):
        path = tmp_path / "figure.html"
        done = cli("render", "-o", path, *options, stdin=text)
        assert done.returncode == 0, done.stderr
        return path

    return render


def open_alone(page, path):
    page.context.set_offline(True)
    page.goto(path.as_uri())
    board = page.locator("block-fall")
    board.evaluate("el => el.ready")
    return board


def test_the_sample_is_small_and_steps_with_no_other_file(page, render):
    path = render(SAMPLE, "--step", 3, "--caption", CAPTION)
    assert path.stat().st_size < 100_000
    asked = requests_of(page)
    board = open_alone(page, path)
    assert board.evaluate("el => [el.step, el.input, el.output]") == [3, SAMPLE, SAMPLE_OUTPUT]
    assert_steps_by_keys(board)
    expect(page.locator("figcaption")).to_have_text(CAPTION)
    assert page.title() == CAPTION
    assert asked == [path.as_uri()] and not page.workers
    assert axe_violations(page) == []


def test_every_case_steps_without_python(page, render):
    board = open_alone(page, render(EXAMPLES["many-blocks"]))
    board.get_by_role("button", name="Next case").click()
    until(board, "el.reel.case === 2")
    assert_steps_by_keys(board)
    assert board.evaluate("el => el.length") == len(blockfall.steps(EXAMPLES["many-blocks"], case=2))


def test_an_input_that_holds_markup_stays_text(page, render):
    text = "// </script></pre></block-fall><!-- <img src=x onerror=alert(1)> &amp;\n\n" + SAMPLE
    board = open_alone(page, render(text))
    assert board.evaluate("el => [el.input, el.output]") == [text, SAMPLE_OUTPUT]
    assert page.locator("img").count() == 0


def test_without_scripts_it_shows_the_still_and_not_the_input(new_context, render):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(render(SAMPLE, "--step", 12).as_uri())
    expect(page.get_by_role("img")).to_be_visible()
    assert "filled" in page.inner_text("body") and "0 0 0" not in page.inner_text("body")


@pytest.mark.parametrize("solutions", [True, False])
def test_the_listing_has_the_programs_unless_left_out(page, render, solutions):
    path = render(SAMPLE, "--detail", "full", *["--no-solutions"] * (not solutions))
    board = open_alone(page, path)
    expect(board.get_by_role("button", name="Pseudocode")).to_be_visible()
    expect(board.get_by_role("button", name="C++")).to_have_count(int(solutions))
    assert ("#include" in path.read_text(encoding="utf-8")) == solutions


def test_an_editable_one_runs_python_for_a_new_input(page, render):
    path = render(SAMPLE, "--editable")
    asked = requests_of(page)
    board = open_alone(page, path)
    box = page.get_by_label("Input")
    expect(box).to_have_value(SAMPLE)
    assert not page.workers
    box.fill(EXAMPLES["overhang"])
    until(board, "el.output === arg", blockfall.solve(EXAMPLES["overhang"]))
    assert_steps_by_keys(board)
    box.fill(SAMPLE.replace("0", "7", 1))
    expect(page.locator("#problem")).to_contain_text("line 1")
    assert [url for url in asked if not url.startswith("data:")] == [path.as_uri()]
    assert axe_violations(page) == []


def test_the_game_takes_python_with_it(page, render):
    board = open_alone(page, render("", "--mode", "play", "--seed", 7))
    board.evaluate("el => el.play()")
    page.keyboard.press("Space")
    until(board, "el.frame.board.join('').replaceAll('.', '').length === 4")
