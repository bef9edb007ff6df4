"""The public replies, with 100 events on sale, beside sold-out answers."""

import time
from functools import partial
from urllib.request import urlopen

from localstack.client import API

from ..comparison import compare
from ..results import RATE, Result, Turn, Verdict
from ..rig import Rig
from ..rush import replay, request
from ..shops import DAY_MS, SeckillShop
from .answers import sold_out_target

EVENTS = 100
SOLD_OUT = "sold-out"
BROWSER = {"Accept-Encoding": "gzip"}


def measure(rig: Rig) -> Result:
    refusal = sold_out_target(SeckillShop(rig))
    ids = [_open_sale_of_an_item(rig) for _ in range(EVENTS - 1)]
    one = f"{API}/state?id={ids[0]}"
    with urlopen(rig.node.url + one, timeout=10) as reply:
        poll = {"If-None-Match": reply.headers["ETag"]}
    # The request, its status, and the share of the sold-out rate that it must reach.
    asked = {
        "/events": (request(f"{API}/events"), 200, 0.5),
        "/goods": (request(f"{API}/goods", BROWSER), 200, 0.5),
        "/state": (request(f"{API}/state", BROWSER), 200, 0.5),
        "a poll": (request(one, BROWSER | poll), 304, 0.8),
    }
    sides = {SOLD_OUT: partial(_take_turn, rig, request(refusal + "&phone={phone}"), 409)}
    for name, (text, status, _) in asked.items():
        sides[name] = partial(_take_turn, rig, text, status)
    result = compare(f"Public replies with {EVENTS} events", sides, rig.options.rounds)
    for name, (_, _, least) in asked.items():
        ratio = result.spread(name, RATE).median / result.spread(SOLD_OUT, RATE).median
        verdict = Verdict(f"{name} / {SOLD_OUT}", ratio, f"at least {least}", ratio >= least)
        result.verdicts.append(verdict)
    return result


def _open_sale_of_an_item(rig: Rig) -> int:
    client, number = rig.node.client, rig.new_event_id()
    client.set_item(number, name=f"Teapot no. {number}", price=990, currency="CNY")
    start_ms = time.time_ns() // 1_000_000
    client.create_event(number, effectOn=start_ms, duration=DAY_MS, stock=10, goods=number)
    return number


def _take_turn(rig: Rig, text: str, status: int) -> Turn:
    rig.settle()
    crowd = replay(rig, rig.node.port, [text], seconds=rig.options.seconds)
    crowd.require_statuses(status)
    return crowd.as_turn(status)
