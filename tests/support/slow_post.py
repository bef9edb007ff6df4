"""A POST whose body comes when the test says."""

import http.client
import select
from urllib.parse import urlsplit

from support.client import TIMEOUT_S
from support.node import API


class SlowPost:
    def __init__(self, node, route, body, headers=None, method="POST"):
        self._unsent = body
        self._connection = http.client.HTTPConnection(urlsplit(node.url).netloc, timeout=TIMEOUT_S)
        headers = headers or {}
        length = {} if "Transfer-Encoding" in headers else {"Content-Length": len(body)}
        self._connection.request(method, API + route, headers=length | headers)
        self._socket = self._connection.sock

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._connection.close()

    def send(self, size):
        self._socket.sendall(self._unsent[:size])
        self._unsent = self._unsent[size:]

    def status(self):
        return self._connection.getresponse().status

    def drip(self):
        """Sends one more byte, and skips any reply. False once the server has hung up."""
        try:
            self.send(1)
            return not select.select([self._socket], [], [], 0)[0] or bool(self._socket.recv(65536))
        except ConnectionError:
            return False
