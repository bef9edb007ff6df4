"""Turns in which every buyer wins, until an event has sold out."""

from localstack.client import Sale

from .results import QUEUED, RATE, Turn
from .rush import rush
from .shops import Shop, claim_target

FIRST_GUESS_PER_SECOND = 5000


def most_buyers(shop: Shop, stock: int) -> int:
    """A failed request may leave its unit to a later buyer."""
    return stock + stock // 10 + shop.rig.options.connections


def sell_out(shop: Shop, sale: Sale, stock: int, target: str = "", **plan: int) -> Turn:
    shop.rig.settle()
    plan |= {"requests": most_buyers(shop, stock), "until_status": 409}
    crowd = rush(shop.rig, shop.port, target or claim_target(sale), keep_wins=True, **plan)
    crowd.require_statuses(200, 202, 409)
    shop.require_sold(sale, crowd.wins, stock)
    turn = crowd.as_turn(200)
    turn.figures[QUEUED] = crowd.statuses[202]
    return turn


class TimedSale:
    """Each event is sized from the turn before, so that no unit is published in vain."""

    def __init__(self, shop: Shop) -> None:
        self._shop = shop
        self._per_second: float = FIRST_GUESS_PER_SECOND

    def take_turn(self) -> Turn:
        turn = self._sell(max(1, round(self._per_second * self._shop.rig.options.seconds)))
        self._shop.tidy()
        self._per_second = turn.figures[RATE]
        return turn

    def _sell(self, stock: int) -> Turn:
        return sell_out(self._shop, self._shop.open_sale(stock), stock)
