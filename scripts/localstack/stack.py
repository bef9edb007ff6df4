"""The servers together: the order in which they come and go, and stack.json."""

import json
from collections.abc import Sequence
from pathlib import Path

from .apache import MODULE_FOLDER, Apache
from .mysql import DATABASE, USER, MySQL
from .plan import Plan
from .reconciler import Reconciler
from .redis import Redis
from .server import Server
from .site import Site
from .system import StackError, write_secret


class Stack:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.redis = Redis(plan)
        self.mysql = MySQL(plan)
        self.nodes = [Apache(plan, index) for index in range(len(plan.http_ports))]
        self.site = Site(plan)
        self.reconciler = Reconciler(plan)
        # In the order of stopping: Apache first, so that it sees no outage.
        self.servers: list[Server] = [*self.nodes, self.redis, self.mysql]

    @classmethod
    def load(cls, folder: Path) -> "Stack":
        return cls(Plan.load(folder))

    @classmethod
    def up(
        cls,
        folder: Path,
        mpm: str = "event",
        nodes: int = 1,
        directives: Sequence[str] = (),
        wait_for_health: bool = True,
    ) -> "Stack":
        """Starts everything, or nothing. Data that an earlier stack left in the folder stays."""
        if Plan.exists(folder):
            cls.load(folder)._make_way()
        stack = cls(Plan.create(folder, nodes))
        try:
            stack._start_stores()
            stack._configure_nodes(mpm, directives)
            stack.start("apache", wait_for_health)
            write_secret(folder / "stack.json", json.dumps(stack._describe(), indent=2) + "\n")
        except BaseException:
            stack.down()
            raise
        return stack

    def down(self) -> None:
        """Stops every server. Their data and logs stay."""
        for server in self.servers:
            server.stop()
        self.plan.discard()

    def start(self, name: str, wait_for_health: bool = True) -> None:
        """Apache's health is awaited only while both stores are running."""
        can_be_healthy = self.redis.is_running() and self.mysql.is_running()
        for server in self.select(name):
            server.start()
            if isinstance(server, Apache) and wait_for_health and can_be_healthy:
                server.wait_until_healthy()

    def select(self, name: str) -> list[Server]:
        """The server with this name, or all servers of this kind."""
        servers = [each for each in self.servers if name in (each.name, each.name.split(":")[0])]
        if not servers:
            known = ", ".join(server.name for server in self.servers)
            raise StackError(f"there is no server {name!r}; this stack has {known}")
        return servers

    def _make_way(self) -> None:
        if any(server.is_running() for server in self.servers):
            raise StackError(f"a stack is already up in {self.plan.folder}: take it `down` first")
        self.plan.discard()

    def _start_stores(self) -> None:
        self.redis.start()
        self.mysql.install()
        self.mysql.start()
        self.mysql.create_database()
        self.reconciler.configure(self.redis, self.mysql)
        self.reconciler.migrate()

    def _configure_nodes(self, mpm: str, directives: Sequence[str]) -> None:
        self.site.configure(self.mysql)
        for node in self.nodes:
            node.configure(self.site, self.redis, mpm, directives)

    def _describe(self) -> dict[str, object]:
        return {
            "urls": [node.url for node in self.nodes],
            "admin": self.plan.admin_login,
            "apache_pid_files": [str(node.pid_file) for node in self.nodes],
            "apache_configs": [str(node.config) for node in self.nodes],
            "apache_error_logs": [str(node.log) for node in self.nodes],
            "apache_access_logs": [str(node.access_log) for node in self.nodes],
            "apache_command": self.nodes[0].base_command(),
            "apache_env": self.nodes[0].environment(),
            "apache_module_folder": str(MODULE_FOLDER),
            "redis_port": self.redis.port,
            "redis_socket": str(self.redis.socket),
            "redis_pid_file": str(self.redis.pid_file),
            "mysql_port": self.mysql.port,
            "mysql_socket": str(self.mysql.socket),
            "mysql_pid_file": str(self.mysql.pid_file),
            "mysql_user": USER,
            "mysql_password": self.mysql.password,
            "mysql_admin_user": self.mysql.admin_user,
            "database": DATABASE,
            "reconciler": self.reconciler.command,
        }
