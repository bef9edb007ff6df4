"""What a login and a hidden path cost, when there is a unit for everybody."""

from hashlib import blake2b

from localstack.client import API, Sale
from localstack.system import find_program, run

from ..comparison import compare
from ..results import Result, Turn
from ..rig import Rig
from ..rush import FIRST_PHONE
from ..selling import TimedSale, most_buyers, sell_out
from ..shops import SeckillShop

# Each event has accounts of its own, so that none meets the limit on asking for paths.
ACCOUNTS_PER_EVENT = 10**8


def login_command(event_id: int, number: int) -> str:
    """The token is the one that generator/request.c sends."""
    digest = blake2b(f"{event_id:016x}{number:016x}".encode(), digest_size=16).hexdigest()
    account = event_id * ACCOUNTS_PER_EVENT + number
    return f"HSET sk:token:{digest} account {account} phone +86{FIRST_PHONE + number}\r\n"


class GuardedSale(TimedSale):
    def _sell(self, stock: int) -> Turn:
        shop = self._shop
        client, event_id = shop.rig.node.client, shop.rig.new_event_id()
        client.create_event(event_id, duration="24h", stock=stock, buyer="account", guard="path")
        client.wait_for_state(event_id, "open")
        self._log_in(event_id, most_buyers(shop, stock))
        return sell_out(shop, Sale(event_id, salt=""), stock, API, guarded_event=event_id)

    def _log_in(self, event_id: int, buyers: int) -> None:
        """Straight into Redis: hashing this many passwords would take hours."""
        commands = "".join(login_command(event_id, number) for number in range(buyers))
        socket = self._shop.rig.stack.redis.socket
        run([find_program("redis-cli"), "-s", socket, "--pipe"], commands)


def measure(rig: Rig) -> Result:
    shop = SeckillShop(rig)
    sides = {"guarded": GuardedSale(shop).take_turn, "plain": TimedSale(shop).take_turn}
    result = compare("Orders, signed in and through a hidden path", sides, rig.options.rounds)
    result.add_ratio("plain")
    return result
