"""The operator's draws, waiting lists and groups. Each kind gives way to a new one after a time."""

import time
from collections import defaultdict
from dataclasses import dataclass, field

from support.line_sale import LineSale
from support.paid_sale import CURRENCY, PRICE
from support.recovery import visitors
from support.sale import now_ms

DRAW_AFTER_MS = 2000
PAID = {"price": PRICE, "currency": CURRENCY, "payWithin": "2s"}
FREE = {"price": 0}


@dataclass(eq=False)
class Round:
    """Events that share their buyers."""

    kind: str
    sales: list = field(default_factory=list)
    priced: set = field(default_factory=set)  # those of its sales
    buyers: list = field(default_factory=list)
    hopefuls: dict = field(default_factory=lambda: defaultdict(list))  # by sale, oldest first
    opened: float = field(default_factory=time.monotonic)


def draw(number):
    return [(12, {"mode": "draw", **(FREE if number % 2 else PAID)})]


def waiting_list(_number):
    return [(16, {"waitlist": 1, **PAID})]


def group(number):
    terms = {"waitlist": 1, "group": f"sizes-{number}"}
    return [(10, terms | PAID), (6, terms | (FREE if number % 2 else PAID))]


# Each gives the stock and terms of its events, and is replaced after so many seconds.
LIFETIMES_S = {draw: 6, waiting_list: 20, group: 20}


class Lines:
    def __init__(self, market):
        self._market = market
        self._current = {}
        self.rounds = []

    def current(self):
        return list(self._current.values())

    def current_sales(self):
        return [sale for each in self.current() for sale in each.sales]

    def of_kind(self, kind):
        return [each for each in self.rounds if each.kind == kind.__name__]

    def replenish(self):
        for kind, lifetime_s in reversed(LIFETIMES_S.items()):  # a draw's time runs, so it is last
            if kind not in self._current or \
                    time.monotonic() > self._current[kind].opened + lifetime_s:
                self._open(kind)

    def fill_the_draw(self):
        """A short run's faults could otherwise keep the crowd from its only draws."""
        crowd = self._current[draw]
        [sale] = crowd.sales
        crowd.buyers += (buyers := visitors(sale, 2 * self._market.stock_of[sale]))
        crowd.hopefuls[sale] += buyers
        sale.enter_together(buyers)

    def seconds_to_the_draw(self):
        return (self._current[draw].sales[0].draw_on - now_ms()) / 1000

    def _open(self, kind):
        opening = Round(kind.__name__)
        for stock, terms in kind(len(self.of_kind(kind))):
            sale = LineSale(self._market.cluster)
            self._market.open(sale, stock, lambda: terms | _draw_time(sale, terms))
            if kind is draw:
                sale.note_commitment()
            if terms["price"]:
                opening.priced.add(sale)
            opening.sales.append(sale)
        self.rounds.append(opening)
        self._current[kind] = opening


def _draw_time(sale, terms):
    """Anew for each attempt, as an outage may outlast it."""
    if "mode" not in terms:
        return {}
    sale.draw_on = now_ms() + DRAW_AFTER_MS
    return {"drawOn": sale.draw_on}
