"""A relay between Apache and MySQL that loses the reply to one COMMIT."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

LOOPBACK = "127.0.0.1"
COMMIT_PACKET = b"\x03COMMIT"  # COM_QUERY and its text


class CommitRelay(socketserver.ThreadingTCPServer):
    """Cuts the link once MySQL has committed the first order, until mend() is called."""

    daemon_threads = True

    def __init__(self, mysql_port):
        super().__init__((LOOPBACK, 0), _Link)
        self.mysql_port = mysql_port
        self.has_lost_a_reply = False
        self.is_cut = False

    @classmethod
    @contextmanager
    def before_mysql(cls, stack):
        """Restarts Apache, so that it reaches MySQL through the relay."""
        settings = stack.settings
        with cls(settings["mysql_port"]) as relay:
            threading.Thread(target=relay.serve_forever, daemon=True).start()
            try:
                stack.apache.restart(
                    f'DBDParams "host={LOOPBACK} port={relay.server_address[1]}'
                    f' dbname={settings["database"]} user={settings["mysql_user"]}'
                    f' pass={settings["mysql_password"]}"')
                yield relay
            finally:
                relay.shutdown()

    def mend(self):
        self.is_cut = False


class _Link(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(
                (LOOPBACK, self.server.mysql_port)) as mysql:
            self._carry(self.request, mysql)

    def _carry(self, apache, mysql):
        relay, has_order = self.server, False
        while True:
            source = select.select([apache, mysql], [], [])[0][0]
            data = source.recv(65536)
            if not data or relay.is_cut:
                return
            (mysql if source is apache else apache).sendall(data)
            has_order |= b"INSERT INTO orders" in data
            if has_order and data.endswith(COMMIT_PACKET) and not relay.has_lost_a_reply:
                mysql.recv(65536)
                relay.is_cut = relay.has_lost_a_reply = True
                return
