"""The stack's Redis."""

import socket

from .plan import Plan
from .ports import LOOPBACK
from .server import Server
from .system import find_program


class Redis(Server):
    def __init__(self, plan: Plan) -> None:
        super().__init__("redis", plan.folder / "redis")
        self.port = plan.redis_port
        self.address = f"{LOOPBACK}:{self.port}"
        self.socket = plan.public_folder / "redis.sock"

    def command(self) -> list[str]:
        settings = {
            "bind": LOOPBACK,
            "port": self.port,
            "unixsocket": self.socket,
            "unixsocketperm": "777",
            "dir": self.folder,
            "pidfile": self.pid_file,
            "appendonly": "yes",
            "appendfsync": "everysec",
            "save": "",
            "maxmemory-policy": "noeviction",
            "enable-debug-command": "local",
        }
        options = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
        return [find_program("redis-server"), *options]

    def answers(self) -> bool:
        # While Redis reads its data back, it accepts connections and answers LOADING.
        with socket.create_connection((LOOPBACK, self.port), timeout=1) as connection:
            connection.sendall(b"PING\r\n")
            return connection.recv(64).startswith((b"+PONG", b"-NOAUTH"))
