"""Refusals a second once the last unit has gone."""

from localstack.client import API

from ..comparison import Side, Turn, Workload
from ..crowd import rush
from ..rig import Rig

STOCK = 1000
# Apart from the crowd's numbers, so that nobody in the crowd is a winner who retries.
FIRST_WINNER = 19_000_000_000


def prepare(rig: Rig) -> Workload:
    client = rig.node.client
    sale = rig.open_sale(STOCK)
    for phone in range(FIRST_WINNER, FIRST_WINNER + STOCK):
        client.get(f"{API}/seckill", id=sale.id, salt=sale.salt, phone=phone)
    client.wait_for_state(sale.id, "sold_out")

    def take_turn(path: str, status: int) -> Turn:
        crowd = rush(rig, path, sale)
        crowd.require_statuses(status)
        return crowd.as_turn()

    return Workload(
        title="Sold-out requests/s",
        ours=Side("mod_seckill", lambda: take_turn(f"{API}/seckill", 409)),
        peer=Side("empty handler", lambda: take_turn("/floor", 200)),
        target=0.9,
    )
