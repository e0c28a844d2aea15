"""A slow link in front of a loopback server. The browser's own throttling would miss what workers fetch."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

BYTES_A_SECOND = 10e6 / 8
ROUND_TRIP = 0.040


@contextmanager
def slow_link(address):
    """Gives the address that reaches `address` at 10 Mbit/s, shared by all connections, and 40 ms."""
    lock, free_at = threading.Lock(), 0.0

    def downstream(server, client):
        nonlocal free_at
        with suppress(OSError):
            while data := server.recv(16384):
                with lock:
                    # A little credit makes up for sleeps that overshoot.
                    free_at = due = max(free_at, time.monotonic() - 0.01) + len(data) / BYTES_A_SECOND
                time.sleep(max(0, due - time.monotonic()))
                client.sendall(data)

    class Relay(BaseRequestHandler):
        def handle(self):
            time.sleep(ROUND_TRIP)  # the handshake
            self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as server, suppress(OSError):
                threading.Thread(target=downstream, args=(server, self.request), daemon=True).start()
                while data := self.request.recv(65536):
                    time.sleep(ROUND_TRIP)
                    server.sendall(data)

    ThreadingTCPServer.daemon_threads = True
    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as link:
        threading.Thread(target=link.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{link.server_address[1]}/"
        link.shutdown()
