"""Stands for a relay of one drand chain, with the routes /info and /public/ROUND."""

import json
import threading
from contextlib import contextmanager, suppress
from hashlib import sha256, sha384
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

GENESIS_S, PERIOD_S = 1_700_000_000, 3
HANG = object()


def round_of(number):
    signature = sha384(b"%d" % number).digest()
    return {"round": number, "signature": signature.hex(),
            "randomness": sha256(signature).hexdigest()}


class Beacon(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/chain"
        # Each gives a body, a status, HANG, or None to hang up.
        self.info = {"genesis_time": GENESIS_S, "period": PERIOD_S}
        self.answer = round_of
        self.rounds_asked = []

    @classmethod
    @contextmanager
    def running(cls):
        with cls() as beacon:
            threading.Thread(target=beacon.serve_forever, args=[0.02], daemon=True).start()
            try:
                yield beacon
            finally:
                beacon.shutdown()


def make_round_due(sale, late_s=0):
    """Moves the stored chain into the past, as a test cannot wait half a minute."""
    sale.stack.mysql.query(
        "UPDATE draws SET beacon_ask_at_ms = 0, beacon_genesis_ms = (UNIX_TIMESTAMP() - %s) * 1000"
        " - (beacon_round - 1) * beacon_period_ms WHERE event_id = %s", late_s, sale.id)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/chain/info":
            answer = self.server.info
        else:
            number = int(self.path.removeprefix("/chain/public/"))
            answer = self.server.answer(number)
            self.server.rounds_asked.append(number)
        with suppress(OSError):
            if answer is HANG:
                self.rfile.read()
            elif answer is not None:
                self.send_response(answer if isinstance(answer, int) else 200)
                self.end_headers()
                self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass
