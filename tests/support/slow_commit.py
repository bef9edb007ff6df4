"""A relay between Apache and MySQL that holds up the COMMIT of orders, and nothing before it."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from support.commit_relay import COMMIT_PACKET, LOOPBACK


class SlowCommit(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, settings):
        super().__init__((LOOPBACK, 0), _Link)
        self.mysql_port = settings["mysql_port"]
        self.reached = threading.Event()
        self.released = threading.Event()
        self.directive = (f'DBDParams "host={LOOPBACK} port={self.server_address[1]}'
                          f' dbname={settings["database"]} user={settings["mysql_user"]}'
                          f' pass={settings["mysql_password"]}"')

    @classmethod
    @contextmanager
    def before_mysql(cls, stack):
        with cls(stack.settings) as relay:
            threading.Thread(target=relay.serve_forever, args=[0.02], daemon=True).start()
            try:
                yield relay
                stack.apache.stop()  # first, or it would log an outage
            finally:
                relay.released.set()
                relay.shutdown()


class _Link(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(
                (LOOPBACK, self.server.mysql_port)) as mysql:
            self._carry(self.request, mysql)

    def _carry(self, apache, mysql):
        has_order = False
        while True:
            source = select.select([apache, mysql], [], [])[0][0]
            if not (data := source.recv(65536)):
                return
            has_order |= b"INSERT INTO orders" in data
            if has_order and data.endswith(COMMIT_PACKET):
                self.server.reached.set()
                self.server.released.wait()
            (mysql if source is apache else apache).sendall(data)
