"""The element is a good guest in someone else's page."""

import gzip
import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

import pytest
from playwright.sync_api import expect

import blockfall
from blockfall.draw import frames
from tests.browser.helpers import element_html, fragment, open_html, requested, until
from tests.helpers import DIST, EXAMPLES, SAMPLE, SAMPLE_OUTPUT

STEPS = frames.stored(SAMPLE, blockfall.read(SAMPLE))
HELD = "Blockfall.engine.call('state.count', {})"


def pixel(board):
    """The canvas's background."""
    return board.locator("canvas").evaluate("c => [...c.getContext('2d').getImageData(1, 1, 1, 1).data.slice(0, 3)]")


def test_the_script_is_small(site):
    assert len(gzip.compress((DIST / "blockfall.js").read_bytes())) <= 25_000


def test_stored_steps_need_no_python(page, site):
    urls = requested(page)
    board = open_html(page, site, element_html(SAMPLE).replace("\n", "\n    "))
    assert board.evaluate("async el => { await el.seek(14); return el.output }") == SAMPLE_OUTPUT
    assert [url.rsplit("/")[-1] for url in urls] == ["host.html", "blockfall.js"]


def test_steps_that_cannot_be_trusted_are_computed_again(page, site):
    other_version = json.loads(zlib.decompress(urlsafe_b64decode(STEPS + "=="))) | {"version": 0, "output": "old"}
    packed = urlsafe_b64encode(zlib.compress(json.dumps(other_version).encode())).decode()
    figures = [(SAMPLE, packed), (SAMPLE, STEPS[:-30]), (SAMPLE, "%"), (EXAMPLES["overhang"], STEPS)]
    open_html(page, site, "".join(element_html(text, steps=steps) for text, steps in figures))
    outputs = page.locator("block-fall").evaluate_all(
        "all => Promise.all(all.map(el => el.ready.then(() => el.output)))"
    )
    assert outputs == [blockfall.solve(text) for text, _ in figures]


def test_twenty_elements_share_a_worker_that_waits_to_be_needed(page, site):
    urls, workers = requested(page), []
    page.on("worker", lambda worker: workers.append(worker))
    far = '<div style="height: 5000px"></div>' + element_html(SAMPLE, stored=False) * 20
    open_html(page, site, element_html(SAMPLE) + far + '<script src="blockfall.js"></script>')
    page.wait_for_timeout(500)
    assert not workers and not any("runtime" in url for url in urls)
    page.locator("block-fall").nth(1).scroll_into_view_if_needed()
    page.wait_for_function("[...document.querySelectorAll('block-fall')].every(el => el.length === 15)")
    assert (len(workers), page.evaluate(HELD)) == (1, 20)

    page.evaluate("window.all = [...document.querySelectorAll('block-fall')]; all.forEach(el => el.remove())")
    assert page.evaluate(HELD) == 0
    back = "async () => { document.body.append(all[1]); await all[1].seek(14); return all[1].frame.kind }"
    assert page.evaluate(back) == "end"
    page.evaluate("all[1].remove(); window.weak = all.map(el => new WeakRef(el)); delete window.all")
    page.wait_for_timeout(200)
    page.request_gc()
    assert page.evaluate("weak.filter(ref => ref.deref()).length") <= 1  # the test's own locator may hold one


def test_styles_stay_on_their_own_side(page, site):
    look = "e => ['color', 'font', 'letterSpacing', 'textTransform', 'height'].map(name => getComputedStyle(e)[name])"
    plain = open_html(page, site, element_html(SAMPLE)).locator(".sentence").evaluate(look)
    loud = "<style>html { font-size: 30px } * { color: red; font: italic 2em/3 serif; letter-spacing: 4px } "
    loud += "p, button { text-transform: uppercase; display: none }</style>"
    assert open_html(page, site, loud + element_html(SAMPLE)).locator(".sentence").evaluate(look) == plain
    assert page.evaluate("[document.styleSheets.length, document.adoptedStyleSheets.length]") == [1, 0]


def test_it_follows_the_hosts_dark_mode_and_colours(page, site):
    board = open_html(page, site, element_html(SAMPLE))
    root = board.locator(".root")
    page.emulate_media(color_scheme="dark")
    expect(root).to_have_attribute("data-theme", "dark")
    assert max(pixel(board)) < 50
    for script, theme in [
        ("document.body.dataset.theme = 'light'", "light"),
        ("document.body.dataset.theme = 'auto'", "dark"),
        ("document.body.dataset.mdColorScheme = 'default'", "light"),
        ("document.body.dataset.mdColorScheme = 'slate'", "dark"),
        ("document.querySelector('block-fall').setAttribute('theme', 'light')", "light"),
    ]:
        page.evaluate(script)
        expect(root).to_have_attribute("data-theme", theme)
    page.evaluate("document.body.style.setProperty('--blockfall-background', 'rgb(1, 2, 3)')")
    assert pixel(board) == [1, 2, 3]


def test_keys_reach_only_the_focused_element(page, site):
    board = open_html(page, site, element_html(SAMPLE) * 2 + "<input>")
    page.evaluate("window.heard = []; document.addEventListener('keydown', e => heard.push(e.key))")
    page.keyboard.press("ArrowRight")
    board.get_by_role("button", name="Step forward").click()
    for key in ("ArrowRight", "Space", "x"):
        page.keyboard.press(key)
    assert page.evaluate("heard") == ["ArrowRight", "x"]
    assert page.locator("block-fall").evaluate_all("all => all.map(el => el.step)") == [3, 0]


@pytest.mark.parametrize("width", [320, 620, 1000])
def test_nothing_shifts_as_it_loads_or_steps(page, site, width):
    page.set_viewport_size({"width": width, "height": 700})
    figures = [element_html(EXAMPLES["full-row"], detail="full"), element_html(EXAMPLES["many-blocks"])]
    heights = "[...document.querySelectorAll('block-fall')].map(el => el.offsetHeight)"
    open_html(page, site, "".join(figures) + f"<script>window.first = {heights}</script>")
    every_step = f"""async () => {{
      const seen = new Set([String(first)]);
      for (const el of document.querySelectorAll('block-fall')) {{
        await el.ready;
        for (let n = 0; n < el.length; n++) {{ await el.seek(n); seen.add(String({heights})) }}
      }}
      return [...seen];
    }}"""
    assert len(page.evaluate(every_step)) == 1


def test_print_shows_the_step_in_light_colours_without_controls(page, site):
    board = open_html(page, site, element_html(SAMPLE, step=12, theme="dark"))
    page.emulate_media(media="print")
    expect(board.locator(".root")).to_have_attribute("data-theme", "light")
    expect(board.get_by_role("button")).to_have_count(0)
    expect(board.locator(".sentence")).to_contain_text("so the block stops here")
    assert pixel(board) == [255, 255, 255]


def test_language_follows_the_attribute_then_the_page_then_the_browser(page, new_context, site):
    board = open_html(page, site, element_html(SAMPLE, step=3, lang="zh-TW") + element_html(SAMPLE), 'lang="zh-Hans"')
    expect(board.locator(".sentence")).to_contain_text("方塊下移一列")
    expect(page.locator("block-fall").last.get_by_role("button", name="最后一步")).to_be_visible()
    board.evaluate("el => el.setAttribute('lang', 'en')")
    expect(board.locator(".sentence")).to_contain_text("moves down one row")
    unmarked = open_html(new_context(locale="zh-HK").new_page(), site, element_html(SAMPLE))
    expect(unmarked.get_by_role("button", name="最後一步")).to_be_visible()


def test_a_csp_that_blocks_python_gives_a_message(page, site):
    policy = "default-src 'self'; worker-src data:"
    document = f'<script src="blockfall.js"></script>{element_html(SAMPLE, stored=False)}'
    headers = {"content-type": "text/html", "content-security-policy": policy}
    page.route("**/strict.html", lambda route: route.fulfill(body=document, headers=headers))
    page.goto(f"{site}strict.html")
    expect(page.get_by_role("status")).to_contain_text("wasm-unsafe-eval")


@pytest.mark.parametrize(("width", "height"), [(300, 150), (343, 300), (320, 480), (700, 300), (900, 600)])
def test_embed_fits_its_frame(page, site, width, height):
    urls = requested(page)
    address = f"{site}embed.html{fragment(input=SAMPLE, steps=STEPS, step=3)}"
    frame = f'<iframe sandbox="allow-scripts" width={width} height={height} style="border: 0" src="{address}"></iframe>'
    open_html(page, site, frame, ready=False)
    board = page.frame_locator("iframe").locator("block-fall")
    board.get_by_role("button", name="Step forward").click()
    assert board.evaluate("el => el.step") == 4
    assert board.evaluate("el => [document.body.scrollWidth, document.body.scrollHeight]") == [width, height]
    expect(board.locator(".sentence")).to_be_in_viewport(ratio=1)
    assert board.locator("canvas").bounding_box()["height"] > 0.55 * height
    assert board.evaluate("el => el.surface.cellRect([0, 0]).width") > height / 32
    assert not any("runtime" in url for url in urls)


def test_embed_runs_python_in_a_sandbox(page, site):
    text = f"</script><img src=x onerror=alert(1)>\n{EXAMPLES['overhang']}"
    open_html(
        page, site, f'<iframe sandbox="allow-scripts" src="embed.html{fragment(input=text)}"></iframe>', ready=False
    )
    board = page.frame_locator("iframe").locator("block-fall")
    assert board.evaluate("async el => { await el.ready; return [el.output, el.input] }") == [
        blockfall.solve(text),
        text,
    ]


@pytest.mark.parametrize("file", ["embed.html", "index.html"])
def test_an_address_cannot_name_a_file_on_another_site(page, site, file):
    elsewhere = site.replace("127.0.0.1", "localhost") + "NOTICES.txt"
    urls = requested(page)
    page.goto(site + file + fragment(src=elsewhere))
    expect(page.locator("block-fall").get_by_role("status")).to_contain_text("only name a file on this site")
    assert elsewhere not in urls


def test_the_page_works_from_disk(page, site):
    page.goto((DIST / "index.html").as_uri() + fragment(input=SAMPLE.replace("\n3", "\n5")))
    until(page.locator("block-fall"), "el.length === 10")
