"""The stack's MariaDB."""

import os
import pwd
import socket

from .plan import Plan
from .ports import LOOPBACK
from .server import Server
from .system import find_program, run

DATABASE = "seckill"
USER = "seckill"


class MySQL(Server):
    def __init__(self, plan: Plan) -> None:
        super().__init__("mysql", plan.folder / "mysql")
        self.port = plan.mysql_port
        self.password = plan.mysql_password
        self.socket = plan.public_folder / "mysql.sock"
        # Whoever runs the stack has every right, over the socket and with no password.
        self.admin_user = pwd.getpwuid(os.geteuid()).pw_name

    def install(self) -> None:
        if (self.folder / "data" / "mysql").exists():
            return
        (self.folder / "tmp").mkdir(parents=True, exist_ok=True)
        program = [find_program("mariadb-install-db"), *self._storage_options(), "--skip-test-db"]
        run([*program, f"--auth-root-socket-user={self.admin_user}"], cwd=self.folder)

    def command(self) -> list[str]:
        return [
            find_program("mariadbd"),
            *self._storage_options(),
            f"--user={self.admin_user}",
            f"--bind-address={LOOPBACK}",
            f"--port={self.port}",
            f"--socket={self.socket}",
            f"--pid-file={self.pid_file}",
            "--character-set-server=utf8mb4",
            "--innodb-buffer-pool-size=512M",
            "--innodb-flush-log-at-trx-commit=1",
        ]

    def _storage_options(self) -> list[str]:
        return [
            "--no-defaults",
            "--skip-name-resolve",
            f"--datadir={self.folder / 'data'}",
            # Servers that share a temporary folder delete each other's tables as they start.
            # Relative to the data, because mariadb-install-db splits this value at spaces.
            "--tmpdir=../tmp",
            "--innodb-log-file-size=64M",
        ]

    def answers(self) -> bool:
        # The socket listens during crash recovery, but the greeting comes only afterwards.
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(1)
            connection.connect(str(self.socket))
            return bool(connection.recv(1))

    def client_options(self) -> list[str]:
        """Connect any of MariaDB's client programs as the administrator."""
        return ["--no-defaults", f"--socket={self.socket}", f"--user={self.admin_user}"]

    def execute(self, sql: str) -> list[list[str]]:
        """Runs statements as the administrator and returns their rows."""
        client = [find_program("mariadb"), *self.client_options(), "--skip-column-names"]
        return [line.split("\t") for line in run(client, stdin=sql).splitlines()]

    def create_database(self) -> None:
        statements = [f"CREATE DATABASE IF NOT EXISTS {DATABASE};"]
        for host in ("localhost", LOOPBACK):
            statements += [
                f"CREATE OR REPLACE USER '{USER}'@'{host}' IDENTIFIED BY '{self.password}';",
                f"GRANT ALL ON {DATABASE}.* TO '{USER}'@'{host}';",
            ]
        self.execute("\n".join(statements))
