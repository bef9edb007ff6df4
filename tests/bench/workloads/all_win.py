"""Committed orders a second when there is a unit for everybody."""

from localstack.client import API, Sale
from localstack.mysql import DATABASE

from ..comparison import BenchError, Side, Turn, Workload
from ..crowd import Rush, rush
from ..direct import DirectSale
from ..rig import Rig

FIRST_GUESS_PER_SECOND = 20_000
# Stock for this many times the best rate so far.
HEADROOM = 2


class EndlessSale:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._stock = FIRST_GUESS_PER_SECOND * rig.load.seconds

    def take_turn(self) -> Turn:
        sale, crowd = self._sell()
        wins = len(crowd.bodies)
        self._require_orders(sale, crowd)
        ran_out = 409 in crowd.statuses and wins * HEADROOM > self._stock
        self._stock = max(self._stock, wins * HEADROOM)
        if ran_out:
            return self.take_turn()
        crowd.require_statuses(200, 202)
        return Turn(wins / crowd.seconds, uncounted=crowd.replies - wins + crowd.failures)

    def _sell(self) -> tuple[Sale, Rush]:
        sale = self._rig.open_sale(self._stock)
        return sale, rush(self._rig, f"{API}/seckill", sale, keep_bodies=True)

    def _require_orders(self, sale: Sale, crowd: Rush) -> None:
        rows = self._rig.stack.mysql.execute(
            f"SELECT claim_id, code FROM {DATABASE}.orders"
            f" WHERE event_id = {sale.id} AND state = 'won'"
        )
        wins = {(body["order"], body["coupon"]) for body in crowd.bodies}
        if lost := wins - {(claim_id, code) for claim_id, code in rows}:
            raise BenchError(f"{len(lost)} wins are not in MySQL, such as {min(lost)}")
        if len({code for _, code in wins}) != len(crowd.bodies):
            raise BenchError("two buyers were shown the same code")


def prepare(rig: Rig) -> Workload:
    return Workload(
        title="Committed orders/s, every request wins",
        ours=Side("mod_seckill", EndlessSale(rig).take_turn),
        peer=Side("mariadb-slap", DirectSale(rig).take_turn),
        target=2,
    )
