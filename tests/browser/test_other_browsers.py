"""Firefox and WebKit boot Python and step the sample."""

import json
import queue
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import blockfall
from tests.browser.helpers import serving
from tests.browser.other_browsers import opened
from tests.helpers import DIST, SAMPLE, SAMPLE_OUTPUT

TYPED = f"样例\n{SAMPLE}"  # not the stored text, so Python must compute its steps
VISIT = """
async function visit(typed) {
  const frame = document.querySelector('iframe');
  await new Promise(loaded => { frame.onload = loaded; frame.src = 'index.html#lang=en' });
  const page = frame.contentDocument, el = page.querySelector('block-fall'), box = page.querySelector('textarea');
  await el.ready;
  box.value = typed;
  box.dispatchEvent(new Event('input'));
  await el.ready;
  const { phase, failure } = frame.contentWindow.Blockfall.engine;
  const python = failure ? (failure.cause ?? failure).message : phase, oranges = [];
  while (oranges.length < el.length) {
    oranges.push(el.frame.orange);
    el.shadowRoot.querySelector('[aria-label="Step forward"]').click();
  }
  await el.seek(12);
  const { canvas } = el.view;
  const [x, y] = canvas.pen.at([13.2, 3.2]);
  const pixel = [...canvas.pen.context.getImageData(x, y, 1, 1).data];
  return { python, input: el.input, output: el.output, oranges, pixel };
}
"""


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_python_boots_and_the_sample_steps(name, site, tmp_path):
    reports = queue.Queue()

    class Listener(BaseHTTPRequestHandler):
        def do_POST(self):
            if self.path == "/report":
                reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_error(404)

        def log_message(self, *args):
            pass

    folder = shutil.copytree(DIST, tmp_path / "site", ignore=shutil.ignore_patterns("cpp"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Listener) as listener, serving(folder) as address:
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        port = listener.server_address[1]
        report = f"fetch('http://127.0.0.1:{port}/report', {{ method: 'POST', mode: 'no-cors', body }})"
        script = f"{VISIT} visit({json.dumps(TYPED)}).catch(String).then(JSON.stringify).then(body => {report})"
        (folder / "visit.html").write_text(f"<iframe width=1000 height=700></iframe><script>{script}</script>")
        with opened(name, f"{address}visit.html", port, tmp_path):
            seen = reports.get(timeout=240)
        listener.shutdown()
    assert seen == {
        "python": "ready",
        "input": TYPED,
        "output": SAMPLE_OUTPUT,
        "oranges": [[list(cell) for cell in step.orange] for step in blockfall.steps(SAMPLE)],
        "pixel": [0x16, 0x68, 0xE3, 255],
    }
