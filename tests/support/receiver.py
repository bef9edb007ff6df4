"""An HTTP server that stands for an SMS gateway or a shop, and keeps what it is sent."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.conformance import check_webhook
from support.wait import wait_until


@dataclass(frozen=True)
class Received:
    target: str
    headers: dict  # with names in lower case
    body: bytes
    status: int | None  # None if it got no answer

    @property
    def json(self):
        return json.loads(self.body)


@dataclass(frozen=True)
class Answer:
    status: int | None
    json: object = None
    headers: dict = field(default_factory=dict)


class Receiver(ThreadingHTTPServer):
    """It has its port from the start, but refuses connections until open() is called."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.server_bind()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.status = 200  # None to hang until the sender gives up
        self.answer = lambda request: Answer(self.status)
        self.requests = []
        self._is_open = False

    @classmethod
    @contextmanager
    def beside(cls, stack):
        with cls() as receiver:
            try:
                yield receiver
                stack.apache.stop()  # first, or it would log an outage
                receiver._check_webhooks()
            finally:
                if receiver._is_open:
                    receiver.shutdown()

    def open(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        self._is_open = True

    def accepted(self):
        return [request for request in self.requests if request.status == 200]

    def wait_for_requests(self, count):
        wait_until(lambda: len(self.requests) >= count, f"{count} requests")
        return list(self.requests)

    def _check_webhooks(self):
        """Not on arrival, as a failure in the server's thread would fail no test."""
        for request in self.requests:
            if "webhook-id" in request.headers:
                check_webhook(request.headers, request.body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Received(self.path, headers, body, None)
        answer = self.server.answer(request)
        self.server.requests.append(replace(request, status=answer.status))
        with suppress(OSError):
            if answer.status is None:
                self.rfile.read()
                return
            self.send_response(answer.status)
            for name, value in answer.headers.items():
                self.send_header(name, value)
            self.end_headers()
            if answer.json is not None:
                self.wfile.write(json.dumps(answer.json).encode())

    def log_message(self, *_):
        pass
