"""A free and a paid sale, at which new buyers keep arriving while a test changes the servers."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy

from support.buyer import TOKEN_COOKIE, crowd
from support.contract import ok
from support.paid_sale import PaidSale
from support.recovery import insist
from support.sale import tally
from support.wait import POLL_INTERVAL_S, wait_until

STOCK = 20_000  # more than the buyers can take
WAVE = 8


def newcomers(count):
    """Buyers who bring a token, and so own their order even if the first reply is lost."""
    buyers = crowd(count)
    for buyer in buyers:
        buyer.cookies[TOKEN_COOKIE] = secrets.token_hex(16)
    return buyers


class Traffic:
    def __init__(self, front):
        self.free = front.sale(stock=STOCK)
        self.paid = PaidSale(front).create(stock=STOCK, payWithin="30m")
        self.buyers = {self.free: [], self.paid: []}
        self.replies = []
        self._paid_orders = []
        self._one_wave = threading.Lock()
        self._sending = None

    @contextmanager
    def flowing(self):
        stop = threading.Event()

        def send_waves():
            while not stop.wait(POLL_INTERVAL_S):
                with self._one_wave:
                    self._send_wave()

        with ThreadPoolExecutor(1) as background:
            self._sending = background.submit(send_waves)
            try:
                yield
            finally:
                stop.set()
            self._sending.result()

    def between_waves(self):
        """No request is in flight during this `with` block."""
        return self._one_wave

    def take_replies(self):
        """The reasons of the replies since the last call."""
        with self.between_waves():
            replies, self.replies = self.replies, []
        return set(tally(replies))

    def wait_for(self, reason):
        """Until a wave's worth of further replies have this reason."""
        def enough():
            if self._sending.done():
                self._sending.result()
            return tally(self.replies[seen:])[reason] >= WAVE

        seen = len(self.replies)
        wait_until(enough, f"buyers to be told {reason}", timeout_s=60)

    def check(self, new_node):
        """Everybody asks again and has one unit, and the history keeps every promise.

        The judge asks new_node, since 1.0.0 does not list what is owed.
        """
        for sale, buyers in self.buyers.items():
            assert tally(insist(sale, buyers)) == {"ok": len(buyers)}
        assert self._paid_orders
        for order in self._paid_orders:
            [reply] = self.paid.pay_until_acknowledged(order)
            assert not ok(reply)["refundDue"]
        for sale, buyers in self.buyers.items():
            at_node(sale, new_node).check(sold=len(buyers))

    def _send_wave(self):
        self._claim(self.free)
        orders = [reply["order"] for reply in self._claim(self.paid) if reply.reason == "ok"]
        if orders:
            self._paid_orders.append(orders[0])
            self.replies.append(self.paid.pay(orders[0]))

    def _claim(self, sale):
        wave = newcomers(WAVE)
        self.buyers[sale] += wave
        replies = sale.rush(wave)
        self.replies += replies
        return replies


def at_node(sale, node):
    """The same sale and history, asked of this node directly."""
    direct = copy(sale)
    direct.stack = copy(sale.stack)
    direct.stack.node, direct.stack.nodes = node, [node]
    return direct
