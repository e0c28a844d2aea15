"""The replay and the hints in the Check view."""

import pytest
from playwright.sync_api import expect

import blockfall
from blockfall.problems import examples
from tests.browser.check_view import CheckView
from tests.browser.cpp_view import CppView, copy_site
from tests.browser.helpers import PHONE, alerts, axe_violations, serving
from tests.check.programs import FLOOR, ccf, checked, nthu
from tests.cpp.programs import C, changed

SLIP = ccf("top + r >= 15", "top + r >= 14")
SLIPPED_LINE = 11
REPLAY = "Replay my program"


@pytest.fixture
def view(page, site):
    return CheckView(page, site)


def replay(view):
    view.button(REPLAY).click()
    return view.replayed()


def program_of(board):
    return board.evaluate("el => el.shown.program.lines.join('\\n') + '\\n'")


def input_of(board):
    return board.evaluate("el => el.input")


def lit_lines(board):
    return board.locator(".code [aria-current]").evaluate_all("lines => lines.map(line => +line.dataset.line)")


def test_a_wrong_program_is_replayed_hinted_at_and_saved(view, page, tmp_path):
    assert view.check(SLIP) == "wrong-answer"
    board = replay(view)  # without waiting for the hints
    expect(board).to_be_focused()
    expect(board).to_be_in_viewport(ratio=0.7)
    assert (program_of(board), input_of(board)) == (SLIP, checked(SLIP, "ccf").test.text)
    opens = board.evaluate("el => el.step")
    assert opens > 0 and SLIPPED_LINE in lit_lines(board)
    top = board.bounding_box()["y"]

    lines = view.hinted_lines()
    assert SLIPPED_LINE in lines and view.marked_as_hints() == sorted(lines)
    assert board.bounding_box()["y"] == pytest.approx(top, abs=1)
    page.keyboard.press("ArrowLeft")
    assert board.evaluate("el => el.step") == opens - 1
    assert axe_violations(page) == []

    with page.expect_download() as download:
        view.button("Save this replay").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    view.result.get_by_role("button", name=f"Line {SLIPPED_LINE}").click()
    expect(view.editor).to_be_focused()
    expect(page.locator(".cm-hinted", has_text="14")).to_be_in_viewport()

    page.goto(saved.as_uri())
    board = page.locator("block-fall")
    assert board.evaluate("el => el.ready.then(() => el.step)") == opens
    assert program_of(board) == SLIP and SLIPPED_LINE in lit_lines(board)


def test_a_right_program_is_replayed_on_the_sample_an_example_and_ones_own_input(page, site):
    page.set_viewport_size(PHONE)
    view = CheckView(page, site, theme="dark")
    assert view.check(ccf()) == "accepted"
    assert input_of(replay(view)) == examples()["sample"]
    expect(view.result).not_to_contain_text("Where to look")
    view.inputs.select_option(label="Overhang")
    overhang = examples()["overhang"]
    assert input_of(view.replayed()) == overhang

    view.inputs.select_option(label="Your own input")
    expect(view.own).to_have_value(overhang)
    view.replayed()
    lines = overhang.split("\n")
    view.own.fill(bad := "\n".join([*lines[:11], lines[11].replace("1", "7"), *lines[12:]]))
    expect(view.replay).to_contain_text("The input has changed since this replay.")
    expect(view.button("Save this replay")).to_be_disabled()
    view.button("Replay this input").click()
    expect(alerts(page)).to_contain_text("line 12")
    assert view.replay.locator("block-fall").count() == 0
    view.button("Go to line 12").click()
    assert view.own.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == bad.split("\n")[11]
    assert axe_violations(page) == []

    view.own.fill(own := overhang[:-2] + "6\n")
    view.own.press("ControlOrMeta+Enter")
    board = view.replayed()
    expect(board).to_be_focused()
    assert (input_of(board), board.evaluate("el => el.output")) == (own, blockfall.solve(own))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    page.reload()
    expect(view.replay).to_be_hidden()
    view.button("Check").click()
    replay(view)
    view.inputs.select_option(label="Your own input")
    assert (input_of(view.replayed()), view.own.input_value()) == (own, own)


def test_a_crash_an_endless_loop_and_another_problem_are_replayed(view, page):
    assert view.check(ccf(FLOOR, "")) == "runtime-error"
    board = replay(view)
    page.keyboard.press("End")
    assert 11 in lit_lines(board)

    assert view.check(endless := ccf("top += 1", "top += 0")) == "time-limit"
    expect(view.replay).to_be_hidden()
    assert program_of(replay(view)) == endless

    assert view.check(nthu(), "nthu") == "accepted"
    replay(view)
    view.inputs.select_option(label="Many blocks (NTHU)")
    board = view.replayed()
    assert (program_of(board), input_of(board)) == (nthu(), examples()["many-blocks"])

    assert view.check("def f(:", "nthu") == "compile-error"
    assert view.button(REPLAY).count() == 0


def test_a_replay_and_hints_are_never_taken_for_another_programs(view, page):
    page.route("**/replay.js*", lambda route: route.abort())
    view.check(SLIP)
    view.button(REPLAY).dblclick()
    expect(view.replay).to_contain_text("Could not load replay.js")
    page.unroute("**/replay.js*")
    view.button("Retry").click()
    assert program_of(view.replayed()) == SLIP
    lines = view.hinted_lines()

    view.editor.press("x")
    expect(view.replay).to_contain_text("The program has changed")
    for control in (
        view.inputs,
        view.button("Save this replay"),
        view.button(REPLAY),
        page.locator(".look li *").first,
    ):
        expect(control).to_be_disabled()
    assert view.marked_as_hints() == []
    view.editor.press("Backspace")
    expect(view.replay).not_to_contain_text("has changed")
    assert view.marked_as_hints() == sorted(lines) != []

    view.button("Close the replay").click()
    expect(view.button(REPLAY)).to_be_focused()
    replay(view)
    view.formats.select_option("nthu")
    expect(view.replay).to_be_hidden()
    assert (page.locator("block-fall").count(), view.hinted_lines(), view.marked_as_hints()) == (0, [], [])


def test_several_files_are_one_program(view, page):
    def give(**files):
        given = [
            {"name": name.replace("_", "."), "mimeType": "", "buffer": text.encode()} for name, text in files.items()
        ]
        page.locator(".form input[type=file]").set_input_files(given)

    expect(view.editor).to_contain_text("several files")
    give(drop_h="int drop(void);", main_c='#include "drop.h"')
    expect(view.languages).to_have_value("c")
    joined = '// ==== file: drop.h ====\nint drop(void);\n// ==== file: main.c ====\n#include "drop.h"\n'
    assert view.program() == joined
    for other, error in (("in_txt", "in.txt is not a Python, C or C++ file"), ("b_cpp", "cannot be one program")):
        give(a_py="", **{other: "1"})
        expect(alerts(page)).to_contain_text(error)
        assert view.program() == joined

    give(main_py="from reading import *\n" + ccf().partition("\n\n\n")[2], reading_py=ccf().partition("\n\n\n")[0])
    expect(page.get_by_text("Opened main.py, reading.py.")).to_be_visible()
    view.button("Check").click()
    assert view.verdict() == "accepted"


def test_the_second_pass_and_the_hints_of_a_c_program_come_after_its_replay(page, site, tmp_path):
    source = changed(C, "top + r >= 15", "top + r > 15")
    with serving(copy_site(tmp_path / "site", pack=True).parent) as address:
        view = CppView(page, f"{address}site/").download()
        assert view.check(source) != "accepted"
        board = replay(view)
        assert program_of(board) == source and board.evaluate("el => el.shown.program.found")
        assert "index 15" in view.warning()
        assert 8 in view.hinted_lines()
        assert view.result.inner_text().count("The smallest input") == 1
        view.inputs.select_option(label="The warning’s input")
        assert input_of(view.replayed()) == view.result.locator(".caution .listing pre").first.text_content()
