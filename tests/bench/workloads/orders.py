"""What MySQL answers: My orders, an unpaid order's page, and payment notices."""

import base64
import hmac
import json
import socket
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from localstack.client import API
from localstack.mysql import DATABASE
from localstack.ports import LOOPBACK

from ..comparison import compare
from ..results import RATE, BenchError, Result, Turn, Verdict
from ..rig import Rig
from ..rush import replay, request
from ..shops import SeckillShop
from ..stores import wait_for
from .answers import sold_out_target

PRICE, CURRENCY = 990, "CNY"
COOKIE = {"Cookie": "DM_SK_UID={token}"}
BUSY = "answered busy"
NOTICES_REFUSED, SLOWEST_NOTICE = "notices not taken", "slowest notice, ms"
PAGES = "open payment pages carried"

TIMES_SOLD_OUT = 0.2
FEW, MANY = 16, 3000
TIMES_FEW = 0.5
OPEN_PAGES = 20_000
MEAN_POLL_S = 11.25  # of web/buyer/views/order.js
NOTICE_PERIOD_S = 0.05
NOTICE_TIMEOUT_S = 30
NOTICES_PER_SECOND = 1500
NOTICE_CONNECTIONS = 64


class Unpaid(NamedTuple):
    order: str
    token: str


def measure_my_orders(rig: Rig) -> Result:
    claim = request(sold_out_target(SeckillShop(rig)) + "&phone={phone}", COOKIE)

    def take_turn(text: str, status: int) -> Turn:
        rig.settle()
        return _ask(rig, [text], status)

    sides = {
        "My orders": partial(take_turn, request(f"{API}/orders", COOKIE), 200),
        "sold out": partial(take_turn, claim, 409),
    }
    result = compare("A loser opens My orders", sides, rig.options.rounds)
    result.add_ratio("sold out", at_least=TIMES_SOLD_OUT)
    return result


def measure_order_page(rig: Rig) -> Result:
    orders = _place_orders(rig, OPEN_PAGES)
    polls = [
        request(f"{API}/orders/{order}", {"Cookie": f"DM_SK_UID={token}"})
        for order, token in orders
    ]
    many, few = f"{MANY:,} connections", f"{FEW} connections"
    payers = iter(orders)
    sides = {
        many: partial(_poll_beside_notices, rig, polls, payers, MANY),
        few: partial(_poll_beside_notices, rig, polls, payers, FEW),
    }
    result = compare("An order's page, beside payment notices", sides, rig.options.rounds)
    result.add_ratio(few, at_least=TIMES_FEW)
    result.add_none_allowed(NOTICES_REFUSED)
    _require(result, PAGES, result.spread(many, RATE).median * MEAN_POLL_S, OPEN_PAGES)
    return result


def measure_payments(rig: Rig) -> Result:
    result = compare("Payment notices", {"notices": partial(_pay_all, rig)}, rig.options.rounds)
    _require(result, "notices a second", result.spread("notices", RATE).median, NOTICES_PER_SECOND)
    return result


def _require(result: Result, subject: str, value: float, least: int) -> None:
    result.verdicts.append(Verdict(subject, value, f"at least {least:,}", value >= least))


def _ask(rig: Rig, requests: list[str], status: int, **plan: int) -> Turn:
    crowd = replay(rig, rig.node.port, requests, one_each=1, seconds=rig.options.seconds, **plan)
    crowd.require_statuses(status, 429)
    turn = crowd.as_turn(status)
    turn.figures[BUSY] = crowd.statuses[429]
    return turn


def _place_orders(rig: Rig, count: int) -> list[Unpaid]:
    client, event_id = rig.node.client, rig.new_event_id()
    client.create_event(event_id, duration="24h", stock=count, price=PRICE, currency=CURRENCY)
    salt = client.wait_for_state(event_id, "open")["salt"]
    claim = request(f"{API}/seckill?id={event_id}&salt={salt}&phone={{phone}}", COOKIE)
    replay(rig, rig.node.port, [claim], requests=count, connections=256).require_statuses(200, 202)
    select = f"SELECT claim_id, phone FROM {DATABASE}.orders WHERE event_id = {event_id}"
    wait_for(lambda: len(rig.stores.query(select)) == count, "the orders to be recorded")
    # The token is the one that generator/script.c makes of a phone.
    rows = rig.stores.query(select)
    return [Unpaid(order, f"{int(phone.removeprefix('+86')):032x}") for order, phone in rows]


def _notice(rig: Rig, order: str) -> str:
    body = json.dumps({"order": order, "payment": order, "amount": PRICE, "currency": CURRENCY})
    key = base64.b64decode(rig.stack.plan.payment_secret.removeprefix("whsec_"))
    timestamp = str(int(time.time()))
    mac = hmac.digest(key, f"{order}.{timestamp}.{body}".encode(), "sha256")
    headers = {
        "Content-Type": "application/json",
        "webhook-id": order,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(mac).decode()}",
    }
    return request(f"{API}/payments", headers, body)


def _is_taken(rig: Rig, notice: str) -> bool:
    try:
        with socket.create_connection((LOOPBACK, rig.node.port), NOTICE_TIMEOUT_S) as connection:
            connection.sendall(notice.encode())
            return connection.makefile("rb").readline().startswith(b"HTTP/1.1 200 ")
    except OSError:
        return False


def _poll_beside_notices(
    rig: Rig, polls: list[str], payers: Iterator[Unpaid], connections: int
) -> Turn:
    rig.settle()
    refused, slowest_s = 0, 0.0
    with ThreadPoolExecutor() as threads:
        polling = threads.submit(_ask, rig, polls, 200, connections=connections)
        while not polling.done():
            began = time.monotonic()
            refused += not _is_taken(rig, _notice(rig, next(payers).order))
            slowest_s = max(slowest_s, time.monotonic() - began)
            time.sleep(NOTICE_PERIOD_S)
    turn = polling.result()
    turn.figures.update({NOTICES_REFUSED: refused, SLOWEST_NOTICE: 1000 * slowest_s})
    return turn


def _pay_all(rig: Rig) -> Turn:
    orders = _place_orders(rig, 2 * NOTICES_PER_SECOND * rig.options.seconds)
    notices = [_notice(rig, order) for order, _ in orders]
    rig.settle()
    plan = {"one_each": 1, "requests": len(notices), "connections": NOTICE_CONNECTIONS}
    crowd = replay(rig, rig.node.port, notices, **plan)
    crowd.require_statuses(200)
    if rig.stores.query(f"SELECT 1 FROM {DATABASE}.orders WHERE state <> 'paid' LIMIT 1"):
        raise BenchError("a notice was taken, but its order is not paid")
    return crowd.as_turn(200)
