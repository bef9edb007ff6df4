"""What a login and a hidden path cost, when there is a unit for everybody."""

from hashlib import blake2b

from localstack.client import API, Sale
from localstack.system import find_program, run

from ..comparison import Side, Workload
from ..crowd import SCRIPT, Rush, rush
from ..rig import Rig
from .all_win import EndlessSale

# Each event has accounts of its own, so that none meets the limit on asking for paths.
ACCOUNTS_PER_EVENT = 10**8
FIRST_PHONE = 8613000000000


def login_command(event_id: int, number: int) -> str:
    """The token is the one that guarded.lua sends."""
    digest = blake2b(f"{event_id:016x}{number:016x}".encode(), digest_size=16).hexdigest()
    account = event_id * ACCOUNTS_PER_EVENT + number
    return f"HSET sk:token:{digest} account {account} phone +{FIRST_PHONE + number}\r\n"


class GuardedSale(EndlessSale):
    def _sell(self) -> tuple[Sale, Rush]:
        rig, event_id = self._rig, self._rig.new_event_id()
        client = rig.node.client
        client.create_event(
            event_id, duration="24h", stock=self._stock, buyer="account", guard="path"
        )
        client.wait_for_state(event_id, "open")
        self._log_in(event_id, self._stock + rig.load.connections)
        sale, script = Sale(event_id, salt=""), SCRIPT.with_name("guarded.lua")
        return sale, rush(rig, f"{API}/seckill", sale, keep_bodies=True, script=script)

    def _log_in(self, event_id: int, buyers: int) -> None:
        """Straight into Redis: hashing this many passwords would take hours."""
        commands = "".join(login_command(event_id, number) for number in range(buyers))
        run([find_program("redis-cli"), "-s", self._rig.stack.redis.socket, "--pipe"], commands)


def prepare(rig: Rig) -> Workload:
    return Workload(
        title="Committed orders/s, signed in and through a hidden path",
        ours=Side("guarded", GuardedSale(rig).take_turn),
        peer=Side("plain", EndlessSale(rig).take_turn),
        target=None,
    )
