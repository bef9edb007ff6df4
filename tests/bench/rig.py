"""The servers that all sides of one workload share."""

import itertools
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from localstack.haproxy import HAProxy
from localstack.mysql import DATABASE
from localstack.plan import find_build
from localstack.ports import allocate_port
from localstack.stack import Stack

from .nginx import Nginx
from .options import Options
from .processes import CpuMeter
from .stores import Stores


class Rig:
    def __init__(self, stack: Stack, options: Options) -> None:
        self.stack = stack
        self.options = options
        self.node = stack.nodes[0]
        # Both are stopped, until a workload wants them.
        self.nginx = Nginx(stack.plan.folder)
        self.haproxy = HAProxy(stack.plan, allocate_port())
        self.stores = Stores(stack)
        self._event_ids = itertools.count(1)

    def new_event_id(self) -> int:
        return next(self._event_ids)

    def restart_apache(self) -> None:
        self.node.stop()
        self.stack.start("apache")

    def empty_stores(self) -> None:
        """Restarts Apache too, which would otherwise repair the loss."""
        self.node.stop()
        self.stores.redis.flushall()
        self.stores.redis.bgrewriteaof()
        self.stores.query(f"DROP DATABASE {DATABASE}")
        self.stack.mysql.create_database()
        self.stack.reconciler.migrate()
        self.stack.start("apache")

    def cpu_meter(self) -> CpuMeter:
        web_servers = {"Apache": self.node, "nginx": self.nginx, "HAProxy": self.haproxy}
        return CpuMeter({**web_servers, "Redis": self.stack.redis, "MariaDB": self.stack.mysql})

    def settle(self) -> None:
        """Call it between a turn's set-up and its timed part."""
        for log in (self.node.access_log, self.nginx.access_log, self.haproxy.log):
            if log.exists():
                os.truncate(log, 0)
        self.stores.settle()


@contextmanager
def running_rig(options: Options) -> Iterator[Rig]:
    build = find_build()
    floor = f'LoadModule floor_module "{build / "mod_floor.so"}"'
    # Not in /tmp, which may be held in memory and would make commits free.
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as folder:
        stack = Stack.up(Path(folder), options.mpm, directives=[floor, *options.directive])
        with ExitStack() as running:
            running.callback(stack.down)
            rig = Rig(stack, options)
            running.callback(rig.nginx.stop)
            running.callback(rig.haproxy.stop)
            yield rig
