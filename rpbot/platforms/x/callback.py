"""Catching the browser's return from X. Its code lasts only 30 seconds."""

import html
import os
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import urlsplit

from rpbot.i18n import _
from rpbot.platforms.x.wire import is_loopback


class _Server(ThreadingTCPServer):
    daemon_threads = True  # Browsers open spare connections and leave them silent.
    allow_reuse_address = os.name != "nt"  # There it would share a port that is in use.


@contextmanager
def listen(redirect_uri: str, expected: Callable[[str], bool]) -> Iterator["queue.Queue[str]"]:
    """Give a queue that receives each `expected` address. Raises OSError if that cannot be listened for."""
    target = urlsplit(redirect_uri)
    if target.scheme != "http" or not is_loopback(redirect_uri):
        raise OSError("not a plain address on this computer")
    addresses: queue.Queue[str] = queue.Queue()
    farewell = html.escape(_("You can close this tab and go back to rpbot."))

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            if not expected(self.path):
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(f"<!doctype html><title>rpbot</title><p>{farewell}".encode())
            addresses.put(self.path)

        def log_message(self, format: str, *args: object) -> None:
            """The request line holds the code."""

    with _Server((target.hostname or "", target.port or 80), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield addresses
        finally:
            server.shutdown()
