"""How long everybody else waits while a large event is rebuilt, after Redis has lost everything."""

import itertools
import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

from localstack.client import API, Sale
from localstack.mysql import DATABASE

from ..comparison import compare
from ..results import SECONDS, Result, Turn
from ..rig import Rig
from ..shops import SeckillShop
from ..stores import wait_for
from .answers import FIRST_WINNER
from .reconcile import FILL

RESTARTED, UNDISTURBED = "graceful restart midway", "undisturbed"
COPIED_TWICE = "units copied twice"
LONGEST_GAP_S = 2
PROBE_PERIOD_S = 0.05
SMALL_STOCK = 2000
SOLD_PERCENT = 10

Probe = Callable[[], bool]


class LargeEvent:
    def __init__(self, rig: Rig, units: int) -> None:
        self._rig = rig
        self._units = units
        self._id = rig.new_event_id()
        rig.node.stop()  # Or it would publish the event before its units are in.
        sold = units * SOLD_PERCENT // 100
        rig.stack.mysql.execute(FILL.format(database=DATABASE, id=self._id, units=units, sold=sold))
        rig.stack.start("apache")
        self.await_rebuild(restarts=False)

    def await_rebuild(self, restarts: bool) -> int:
        """Returns how many copied units the rebuild threw away."""
        copied = discarded = 0

        def is_open() -> bool:
            nonlocal copied, discarded, restarts
            fields = self._rig.stores.redis.hmget(f"sk:event:{self._id}", "ready", "sequence")
            ready, sequence = (int(field or 0) for field in fields)
            discarded += max(copied - sequence, 0)
            copied = sequence
            if restarts and copied >= self._units // 2:
                restarts = False
                os.kill(int(self._rig.node.pid_file.read_text()), signal.SIGUSR1)
            return ready == 1

        wait_for(is_open, "the large event to open")
        return discarded


def _probes(rig: Rig, small: Sale) -> dict[str, Probe]:
    client, phones = rig.node.client, itertools.count(FIRST_WINNER)

    def lists_the_sale() -> bool:
        reply = client.get(f"{API}/events")
        return reply.status == 200 and small.id in (each["id"] for each in reply.json()["events"])

    def sells() -> bool:
        reply = client.get(f"{API}/seckill", id=small.id, salt=small.salt, phone=next(phones))
        return reply.status == 200

    return {
        "longest gap in /events, s": lists_the_sale,
        "longest gap in /goods, s": lambda: client.get(f"{API}/goods").status == 200,
        "longest gap in a small sale's wins, s": sells,
    }


def _longest_gap_s(probe: Probe, is_over: Event) -> float:
    last_success, longest = time.monotonic(), 0.0
    while not is_over.wait(PROBE_PERIOD_S):
        if probe():
            now = time.monotonic()
            last_success, longest = now, max(longest, now - last_success)
    return max(longest, time.monotonic() - last_success)


def _take_turn(rig: Rig, large: LargeEvent, restarts: bool) -> Turn:
    small = SeckillShop(rig).open_sale(SMALL_STOCK)
    probes, is_over = _probes(rig, small), Event()
    rig.settle()
    with ThreadPoolExecutor(len(probes)) as pool:
        gaps = {name: pool.submit(_longest_gap_s, probe, is_over) for name, probe in probes.items()}
        try:
            started = time.monotonic()
            rig.stores.redis.flushall(asynchronous=True)
            discarded = large.await_rebuild(restarts)
            seconds = time.monotonic() - started
        finally:
            is_over.set()
    rig.node.client.close_event(small.id)
    figures = {name: gap.result() for name, gap in gaps.items()}
    return Turn({SECONDS: seconds, COPIED_TWICE: discarded, **figures})


def measure(rig: Rig) -> Result:
    options = rig.options
    units = options.units // 2
    rig.node.client.set_item(1, name="Tea", price=100, currency="CNY")
    large = LargeEvent(rig, units)
    sides = {
        RESTARTED: partial(_take_turn, rig, large, restarts=True),
        UNDISTURBED: partial(_take_turn, rig, large, restarts=False),
    }
    title = f"Rebuilding {units:,} units"
    result = compare(title, sides, options.rounds, warm_up=False, budget_s=options.budget_seconds)
    result.add_ratio(UNDISTURBED, SECONDS)
    result.add_none_allowed(COPIED_TWICE)
    for gap in result.turns[RESTARTED][0].figures:
        if gap not in (SECONDS, COPIED_TWICE):
            result.add_limit(gap, LONGEST_GAP_S)
    return result
