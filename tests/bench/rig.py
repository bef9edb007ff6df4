"""The stack that all sides of all workloads share."""

import itertools
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from localstack.client import Sale
from localstack.plan import find_build
from localstack.stack import Stack
from localstack.system import find_program, run, wait_until

from .comparison import BenchError

QUIET_TIMEOUT_S = 120
# wrk does not say which request a reply answers, and a hidden path fits only one buyer.
ECHO_BUYER = ["<Location /api/v1/path>", "Header echo ^Cookie$", "</Location>"]


@dataclass(frozen=True)
class Load:
    seconds: int
    connections: int


class Rig:
    def __init__(self, stack: Stack, load: Load) -> None:
        self.stack = stack
        self.load = load
        self.node = stack.nodes[0]
        self._event_ids = itertools.count(1)

    def new_event_id(self) -> int:
        return next(self._event_ids)

    def open_sale(self, stock: int) -> Sale:
        return self.node.client.open_sale(self.new_event_id(), stock, "24h", "Benchmark")

    def create_empty_event(self) -> int:
        event_id = next(self._event_ids)
        self.node.client.create_event(event_id, duration="24h")
        return event_id

    def wait_until_quiet(self) -> None:
        """Redis rewrites its log in the background, which the next turn should not pay for."""
        command = [find_program("redis-cli"), "-s", str(self.stack.redis.socket), "INFO"]
        if not wait_until(lambda: "aof_rewrite_in_progress:0" in run(command), QUIET_TIMEOUT_S):
            raise BenchError(f"Redis is still rewriting its log after {QUIET_TIMEOUT_S} s")


@contextmanager
def running_rig(load: Load, mpm: str, directives: Sequence[str]) -> Iterator[Rig]:
    build = find_build()
    floor = f'LoadModule floor_module "{build / "mod_floor.so"}"'
    # Not in /tmp, which may be held in memory and would make commits free.
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as folder:
        stack = Stack.up(Path(folder), mpm, directives=[floor, *ECHO_BUYER, *directives])
        try:
            yield Rig(stack, load)
        finally:
            stack.down()
