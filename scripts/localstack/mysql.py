"""The stack's database server: MariaDB, or Oracle's MySQL."""

import os
import pwd
import shutil
import socket
from abc import abstractmethod
from pathlib import Path

from .plan import Plan
from .ports import LOOPBACK
from .server import Server
from .system import find_program, run

DATABASE = "seckill"
USER = "seckill"


class MySQL(Server):
    """What the two servers have in common."""

    CLIENT: str
    DUMPER: str

    def __init__(self, plan: Plan) -> None:
        super().__init__("mysql", plan.folder / "mysql")
        self.program = plan.mysql_server
        self.port = plan.mysql_port
        self.password = plan.mysql_password
        self.socket = plan.public_folder / "mysql.sock"
        # Whoever runs the stack has every right, over the socket and with no password.
        self.admin_user = pwd.getpwuid(os.geteuid()).pw_name

    @abstractmethod
    def _create_data(self) -> None:
        """Fills an empty data folder."""

    def install(self) -> None:
        if (self.folder / "data" / "mysql").exists():
            return
        (self.folder / "tmp").mkdir(parents=True, exist_ok=True)
        self._create_data()

    def command(self) -> list[str]:
        return [
            self.program,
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
        return ["--no-defaults", "--skip-name-resolve", f"--datadir={self.folder / 'data'}"]

    def answers(self) -> bool:
        # The socket listens during crash recovery, but the greeting comes only afterwards.
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(1)
            connection.connect(str(self.socket))
            return bool(connection.recv(1))

    def find_tool(self, name: str) -> str:
        """Prefers the one that came with the server."""
        return shutil.which(name, path=Path(self.program).parent) or find_program(name)

    def client_options(self) -> list[str]:
        """Connect any of the server's client programs as the administrator."""
        return ["--no-defaults", f"--socket={self.socket}", f"--user={self.admin_user}"]

    def execute(self, sql: str) -> list[list[str]]:
        """Runs statements as the administrator and returns their rows."""
        client = [self.find_tool(self.CLIENT), *self.client_options(), "--skip-column-names"]
        return [line.split("\t") for line in run(client, stdin=sql).splitlines()]

    def create_database(self) -> None:
        statements = [f"CREATE DATABASE IF NOT EXISTS {DATABASE};"]
        for host in ("localhost", LOOPBACK):
            statements += [
                f"DROP USER IF EXISTS '{USER}'@'{host}';",
                f"CREATE USER '{USER}'@'{host}' IDENTIFIED BY '{self.password}';",
                f"GRANT ALL ON {DATABASE}.* TO '{USER}'@'{host}';",
            ]
        self.execute("\n".join(statements))


class MariaDB(MySQL):
    CLIENT = "mariadb"
    DUMPER = "mariadb-dump"

    def _create_data(self) -> None:
        program = [self.find_tool("mariadb-install-db"), *self._storage_options(), "--skip-test-db"]
        run([*program, f"--auth-root-socket-user={self.admin_user}"], cwd=self.folder)

    def _storage_options(self) -> list[str]:
        return [
            *super()._storage_options(),
            # Servers that share a temporary folder delete each other's tables as they start.
            # Relative to the data, because mariadb-install-db splits this value at spaces.
            "--tmpdir=../tmp",
            "--innodb-log-file-size=64M",
        ]


class OracleMySQL(MySQL):
    """Its authentication, binary log and sql_mode stay at the defaults that users have."""

    CLIENT = "mysql"
    DUMPER = "mysqldump"

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._init_file = self.folder / "admin.sql"

    def _create_data(self) -> None:
        # The socket's plugin cannot be loaded while initializing, so each start makes the account.
        admin = f"'{self.admin_user}'@'localhost'"
        self._init_file.write_text(
            f"DROP USER IF EXISTS {admin};\n"
            f"CREATE USER {admin} IDENTIFIED WITH auth_socket;\n"
            f"GRANT ALL ON *.* TO {admin} WITH GRANT OPTION;\n"
        )
        run([self.program, *self._storage_options(), f"--user={self.admin_user}", "--initialize"])

    def command(self) -> list[str]:
        return [
            *super().command(),
            "--plugin-load-add=auth_socket.so",
            f"--init-file={self._init_file}",
            # The X protocol would listen on a fixed port of every interface.
            "--mysqlx=OFF",
        ]

    def _storage_options(self) -> list[str]:
        return [*super()._storage_options(), f"--tmpdir={self.folder / 'tmp'}"]


def make_mysql(plan: Plan) -> MySQL:
    return MariaDB(plan) if plan.is_mariadb else OracleMySQL(plan)
