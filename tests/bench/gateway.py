"""A stand-in for an SMS gateway, which takes its time to answer."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from urllib.parse import parse_qs, urlsplit

from localstack.ports import LOOPBACK


class Gateway(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__((LOOPBACK, 0), _Handler)
        url = f"http://{LOOPBACK}:{self.server_port}"
        self.directive = f"SeckillSmsUrl {url}/?to={{digits}}&text={{text}}"
        self.delays_s: Iterator[float] = cycle([0.0])
        # The phone's digits, and when its text came.
        self.arrivals: list[tuple[str, float]] = []

    @contextmanager
    def serving(self) -> Iterator[None]:
        with self:
            threading.Thread(target=self.serve_forever, daemon=True).start()
            try:
                yield
            finally:
                self.shutdown()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: Gateway

    def do_GET(self) -> None:
        [digits] = parse_qs(urlsplit(self.path).query)["to"]
        self.server.arrivals.append((digits, time.monotonic()))
        time.sleep(next(self.server.delays_s))
        with suppress(OSError):  # Apache has been stopped.
            self.send_response(204)
            self.end_headers()

    def log_message(self, *_: object) -> None:
        pass
