"""One of the sentinels that watch the stack's primary and its replica."""

from collections.abc import Sequence
from contextlib import suppress

from .plan import Plan
from .ports import LOOPBACK
from .redis import ask
from .server import Server

PRIMARY_NAME = "seckill"

# Shorter times than production wants, so that a failover takes seconds.
CONFIG = """\
bind {loopback}
port {sentinel.port}
sentinel myid {sentinel.id}
sentinel monitor {name} {loopback} {plan.redis_port} 2
sentinel down-after-milliseconds {name} 1500
sentinel failover-timeout {name} 3000
sentinel known-replica {name} {loopback} {plan.replica_port}
"""


class Sentinel(Server):
    def __init__(self, plan: Plan, index: int) -> None:
        super().__init__(f"sentinel:{index}", plan.folder / f"sentinel{index}")
        self.program = plan.redis_server
        self.port = plan.sentinel_ports[index]
        self.address = f"{LOOPBACK}:{self.port}"
        self.id = f"{self.port:040d}"
        self.config = self.folder / "sentinel.conf"

    def configure(self, plan: Plan, sentinels: Sequence["Sentinel"]) -> None:
        """Names the peers, which it would otherwise take seconds to discover."""
        self.folder.mkdir(exist_ok=True)
        own = CONFIG.format(sentinel=self, plan=plan, name=PRIMARY_NAME, loopback=LOOPBACK)
        peers = [
            f"sentinel known-sentinel {PRIMARY_NAME} {LOOPBACK} {peer.port} {peer.id}\n"
            for peer in sentinels
            if peer is not self
        ]
        self.config.write_text("".join([own, *peers]))

    def command(self) -> list[str]:
        return [self.program, str(self.config), "--sentinel"]

    def answers(self) -> bool:
        return ask(self.port, "PING").startswith("+PONG")

    def primary_port(self) -> int:
        return int(ask(self.port, f"SENTINEL get-master-addr-by-name {PRIMARY_NAME}").split()[-1])


def find_primary_port(sentinels: Sequence[Sentinel]) -> int | None:
    """According to the first sentinel that answers."""
    for sentinel in sentinels:
        with suppress(OSError):
            return sentinel.primary_port()
    return None


def sentinel_setting(sentinels: Sequence[Sentinel]) -> str:
    """As both the module and the reconciler take it."""
    return " ".join([PRIMARY_NAME, *(sentinel.address for sentinel in sentinels)])
