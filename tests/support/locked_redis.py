"""A Redis that is reachable only by Unix socket and only with a password."""

import subprocess
from contextlib import contextmanager

import redis

from localstack.programs import find_redis_server
from support.wait import wait_until

DEFAULT_PASSWORD = "password-of-default"
USER, USER_PASSWORD = "seller", "password-of-seller"


class LockedRedis:
    def __init__(self, socket):
        self.socket = socket

    @classmethod
    @contextmanager
    def running(cls, folder):
        server = cls(folder / "locked-redis.sock")
        command = [find_redis_server(), "--port", "0", "--save", "", "--dir", folder,
                   "--unixsocket", server.socket, "--unixsocketperm", "777",
                   "--requirepass", DEFAULT_PASSWORD,
                   "--user", USER, "on", f">{USER_PASSWORD}", "~*", "&*", "+@all"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            try:
                wait_until(server.socket.exists)
                yield server
            finally:
                process.terminate()

    def client(self, database=0):
        return redis.Redis(unix_socket_path=str(self.socket), password=DEFAULT_PASSWORD,
                           db=database, decode_responses=True)
