"""A static host as GitHub Pages is one: it ignores queries, and lets browsers cache every answer for ten minutes."""

import gzip
import json
import re
import threading
from base64 import b64decode, b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from blockfall.site.server import TYPES
from tests.helpers import DIST


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_address[1]}/"
        paths = [path for path in DIST.rglob("*") if path.is_file() and path.parent.name != "cpp"]
        self.files = {path.relative_to(DIST).as_posix(): path.read_text(encoding="utf-8") for path in paths}
        self.faults = {}
        """What a file's next requests get in its place, in order. None is a 404."""
        self.asked = []

    def handle_error(self, request, client_address):
        pass  # a page that reloads drops its connections


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, name = self.server, urlsplit(self.path).path[1:]
        host.asked.append(name)
        text = host.faults[name].pop(0) if host.faults.get(name) else host.files.get(name)
        body = (text or "").encode()
        self.send_response(404 if text is None else 200)
        self.send_header("Content-Type", f"{TYPES.get(Path(name).suffix)}; charset=utf-8")
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def hosting():
    with Host() as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def another_build(files, *, compatible=True):
    """The site as a later build leaves it. Its engine says "ROW" for "row" in the error about a row's cells."""
    listing = _provided(files["runtime/listing.js"])
    head, pack = gzip.decompress(b64decode(_provided(files["runtime/engine.js"]))).split(b"\n", 1)
    assert b"a board row needs" in pack
    engine = b64encode(gzip.compress(head + b"\n" + pack.replace(b"a board row needs", b"a board ROW needs"))).decode()
    changes = {listing["build"]: "0123456789", listing["parts"]["engine"]["stamp"]: _checksum(engine)}
    if not compatible:
        changes[re.search(r'Blockfall\.api\?\?="(\w+)"', files["blockfall.js"])[1]] = "abcdefabcd"
    later = {name: re.sub("|".join(changes), lambda old: changes[old[0]], text) for name, text in files.items()}
    return later | {"runtime/engine.js": f'Blockfall.provide("runtime/engine","{engine}");\n'}


def _provided(script):
    return json.loads(script[script.index(",") + 1 : script.rindex(")")])


def _checksum(text):
    total = 0x811C9DC5
    for byte in text.encode():
        total = (total ^ byte) * 0x01000193 % 2**32
    return f"{total:x}"
