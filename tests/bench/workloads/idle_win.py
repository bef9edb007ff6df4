"""How long one buyer waits for a win when nobody else is buying."""

import random
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from statistics import median, quantiles

from localstack.client import REPLY_TIMEOUT_S
from localstack.ports import LOOPBACK

from .. import direct
from ..comparison import compare
from ..results import P50, P99, BenchError, Result, Turn, Verdict
from ..rig import Rig
from ..rush import FIRST_PHONE, Win
from ..shops import OURS, SeckillShop, claim_target
from ..stores import connect_mysql

MOST_EXTRA_MS = 2
# Uneven, so that the requests do not fall into step with a server's timer.
PAUSE_S = (0.01, 0.04)
ORDERS_PER_SECOND = 40


def time_orders(rig: Rig, orders: int, buy: Callable[[int], None]) -> Turn:
    """The CPU times include whatever the servers do in the pauses."""
    pauses, latencies_ms, cpu = random.Random(orders), [], rig.cpu_meter()
    with cpu.running():
        for number in range(orders):
            time.sleep(pauses.uniform(*PAUSE_S))
            started = time.perf_counter()
            buy(number)
            latencies_ms.append((time.perf_counter() - started) * 1000)
    p99_ms = quantiles(latencies_ms, n=100, method="inclusive")[-1]
    return Turn({P50: median(latencies_ms), P99: p99_ms}, cpu.us_per(orders))


def buy_over_http(rig: Rig, orders: int) -> Turn:
    shop, replies = SeckillShop(rig), {}
    sale = shop.open_sale(orders)
    rig.settle()
    with closing(HTTPConnection(LOOPBACK, shop.port, REPLY_TIMEOUT_S)) as connection:

        def buy(number: int) -> None:
            phone = str(FIRST_PHONE + number)
            connection.request("GET", f"{claim_target(sale)}&phone={phone}")
            response = connection.getresponse()
            replies[phone] = response.read()
            if response.status != 200:
                raise BenchError(f"a lone buyer got {response.status}: {replies[phone]!r}")

        connection.connect()
        turn = time_orders(rig, orders, buy)
    shop.require_sold(sale, [Win.from_reply(*reply) for reply in replies.items()], orders)
    return turn


def buy_directly(rig: Rig, orders: int) -> Turn:
    direct.stock_up(rig, orders)
    rig.settle()
    with closing(connect_mysql(rig.stack)) as connection:

        def buy(_: int) -> None:
            for statement in direct.TRANSACTION:
                connection.query(statement)

        connection.select_db(direct.DATABASE)
        turn = time_orders(rig, orders, buy)
    direct.require_sold_out(rig, orders)
    return turn


def measure(rig: Rig) -> Result:
    orders = ORDERS_PER_SECOND * rig.options.seconds
    sides = {
        OURS: partial(buy_over_http, rig, orders),
        direct.DIRECT: partial(buy_directly, rig, orders),
    }
    result = compare(f"One win at a time, {orders} a turn", sides, rig.options.rounds)
    extra_ms = result.spread(OURS, P50).median - result.spread(direct.DIRECT, P50).median
    target, is_met = f"at most {MOST_EXTRA_MS}", extra_ms <= MOST_EXTRA_MS
    result.verdicts.append(Verdict("p50 over direct's, ms", extra_ms, target, is_met))
    return result
