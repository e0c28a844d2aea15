"""Serves the built site to this computer alone, with gzip."""

import sys
import threading
import webbrowser
import zlib
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any
from urllib.parse import unquote, urlsplit

from ..messages import message
from ..system import terminal

DEFAULT_PORT = 8000
# Not `mimetypes`: on Windows it asks the registry, which often has .js wrong.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".txt": "text/plain",
}
BINARY_TYPES = {".svg": "image/svg+xml", ".json": "application/json", ".wasm": "application/wasm", ".png": "image/png"}


class SiteServer(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port
    request_queue_size = 64

    def __init__(self, folder: Path, port: int = 0) -> None:
        self.folder = folder.resolve()
        super().__init__(("127.0.0.1", port), _Handler)

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_address[1]}/"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # skips a name look-up, which stalls where there is no network

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a closed tab is no error
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self.wfile.write(self._send_head())

    def do_HEAD(self) -> None:
        self._send_head()

    def _send_head(self) -> bytes:
        path = self._file()
        if not path:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        changed = path.stat().st_mtime_ns
        if self.headers["If-None-Match"] == f'"{changed}"':
            self.send_response(HTTPStatus.NOT_MODIFIED)
            self.end_headers()
            return b""
        zipped = "gzip" in self.headers.get("Accept-Encoding", "") and path.suffix not in (".gz", ".zip", ".png")
        body = _zipped(path, changed) if zipped else path.read_bytes()
        kind = BINARY_TYPES.get(path.suffix, "application/octet-stream")
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{TYPES[path.suffix]}; charset=utf-8" if path.suffix in TYPES else kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("ETag", f'"{changed}"')
        self.send_header("Vary", "Accept-Encoding")
        if zipped:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return body

    def _file(self) -> Path | None:
        with suppress(OSError, ValueError):
            path = (self.server.folder / unquote(urlsplit(self.path).path).lstrip("/")).resolve()
            if path.is_dir():
                path /= "index.html"
            if path.is_relative_to(self.server.folder) and path.is_file():
                return path
        return None

    def log_message(self, format: str, *args: Any) -> None:
        pass


@lru_cache(maxsize=256)
def _zipped(path: Path, changed: int) -> bytes:
    # The runtime is Base64 of gzip, in which there is no repetition to search for.
    strategy = zlib.Z_HUFFMAN_ONLY if path.parent.name in ("runtime", "cpp") else zlib.Z_DEFAULT_STRATEGY
    packer = zlib.compressobj(6, wbits=31, strategy=strategy)
    return packer.compress(path.read_bytes()) + packer.flush()


def serve(folder: Path, port: int | None = None, open_browser: bool = True, lang: str = "en") -> int:
    """Serve until Ctrl-C, and return the exit status. A busy port gives way to a free one; port 0 picks any."""
    wanted = DEFAULT_PORT if port is None else port
    if not 0 <= wanted <= 65535:
        terminal.tell(message("cli.serve.no-port", port=wanted).say(lang))
        return 2
    # Neighbours first: the browser keeps drafts by port, so the same one should come up next time.
    for candidate in (*range(wanted, min(wanted + 10, 65536)), 0):
        try:
            server = SiteServer(folder, candidate)
            break
        except OSError:
            if not candidate:
                raise
    if candidate != wanted:
        terminal.say(message("cli.serve.busy", port=wanted, other=server.server_address[1]).say(lang))
    terminal.say(message("cli.serve.address", address=server.address).say(lang))
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
    return 0
