"""The continuous rush. A new thing for buyers to do is a function and a row of ACTIONS."""

import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from chaos.payers import PAYERS_ACTIONS
from support.buyer import Buyer
from support.paid_sale import PaidSale

SHOPPERS = 16
THINKING_S = 0.08
MAX_ACTIONS_EACH = 500_000
MAX_DURATION_S = 12 * 3600
RECENT_BUYERS = 60


def claim_as_newcomer(sale, buyers, node, dice):
    buyer = Buyer()
    buyer.keep_cookies(sale.event(node))
    # Listed first, so that another shopper may click for the same buyer at the same time.
    buyers.append(buyer)
    sale.claim(buyer, node)


def claim_again(sale, buyers, node, dice):
    sale.claim(dice.choice(buyers[-RECENT_BUYERS:]), node)


def ask_for_result(sale, buyers, node, dice):
    sale.result(dice.choice(buyers[-RECENT_BUYERS:]), node)


def ask_for_coupon(sale, buyers, node, dice):
    sale.coupon(dice.choice(buyers), node)


def claim_with_anothers_phone(sale, buyers, node, dice):
    sale.claim(dice.choice(buyers).in_another_browser(), node)


# Each with its weight.
ACTIONS = {
    claim_as_newcomer: 10,
    claim_again: 5,
    ask_for_result: 4,
    ask_for_coupon: 1,
    claim_with_anothers_phone: 1,
}


class Shoppers:
    def __init__(self, market, seed):
        self._market = market
        self._seed = seed
        self._closing = Event()
        self.buyers_of = defaultdict(list)

    @contextmanager
    def rushing(self):
        with ThreadPoolExecutor(SHOPPERS) as threads:
            shoppers = [threads.submit(self._shop, random.Random(f"{self._seed} {index}"))
                        for index in range(SHOPPERS)]
            try:
                yield
            finally:
                self._closing.set()
        for shopper in shoppers:
            shopper.result()

    def _shop(self, dice):
        deadline = time.monotonic() + MAX_DURATION_S
        for _ in range(MAX_ACTIONS_EACH):
            if self._closing.wait(dice.uniform(0, THINKING_S)) or time.monotonic() > deadline:
                return
            sale = dice.choice(self._market.recent_sales())
            buyers = self.buyers_of[sale]
            actions = ACTIONS | PAYERS_ACTIONS if isinstance(sale, PaidSale) else ACTIONS
            [action] = dice.choices(list(actions), actions.values())
            node = dice.randrange(len(sale.stack.nodes))
            (action if buyers else claim_as_newcomer)(sale, buyers, node, dice)
