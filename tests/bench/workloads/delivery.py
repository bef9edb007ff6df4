"""How fast a backlog of texts leaves, and how long a verification code waits behind it."""

import time
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import cycle
from urllib.parse import urlencode

from localstack.client import API, REPLY_TIMEOUT_S
from localstack.mysql import DATABASE
from localstack.ports import LOOPBACK

from ..comparison import compare
from ..gateway import Gateway
from ..results import RATE, BenchError, Result, Turn, Verdict
from ..rig import Rig
from ..stores import wait_for
from .reconcile import FILL

BACKLOG = 20_000
USUAL_S, SLOW_S = 0.1, 3.0
UNEVEN, EVEN, SLOW = "one in 100 takes 3 s", "all take 100 ms", "all take 3 s"
DELAYS_S = {UNEVEN: [SLOW_S] + [USUAL_S] * 99, EVEN: [USUAL_S], SLOW: [SLOW_S]}
TIMES_EVEN = 0.7
CODE_WAIT = "a verification code's wait, s"
MOST_CODE_WAIT_S = 2
FIRST_NEWCOMER = 8613900000000

QUEUE_TEXTS = f"""
INSERT INTO {DATABASE}.messages (channel, claim_id, order_version, order_state, created_at_ms)
SELECT 'sms', claim_id, version, state, claimed_at_ms FROM {DATABASE}.orders
"""


def time_verification(rig: Rig, gateway: Gateway) -> float:
    """From the buyer's request until the gateway has the text."""
    digits, asked = str(FIRST_NEWCOMER + rig.new_event_id()), time.monotonic()
    form = urlencode({"phone": f"+{digits}", "password": "a long enough password"})
    with closing(HTTPConnection(LOOPBACK, rig.node.port, REPLY_TIMEOUT_S)) as connection:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", f"{API}/register", form, headers)
        if (status := connection.getresponse().status) != 200:
            raise BenchError(f"a registration got {status}")
    wait_for(lambda: digits in dict(gateway.arrivals), "the verification code")
    return dict(gateway.arrivals)[digits] - asked


def take_turn(rig: Rig, gateway: Gateway, delays_s: list[float]) -> Turn:
    rig.node.stop()
    rig.stores.query(f"TRUNCATE {DATABASE}.messages")
    rig.stores.query(QUEUE_TEXTS)
    rig.settle()
    gateway.delays_s, gateway.arrivals = cycle(delays_s), []
    rig.stack.start("apache")
    wait_for(lambda: bool(gateway.arrivals), "the first text")
    # Until the first slow answer has come, fewer slots are waiting for one than will be later.
    time.sleep(max(delays_s))
    cpu = rig.cpu_meter()
    with cpu.running():
        before, started = len(gateway.arrivals), time.monotonic()
        time.sleep(max(rig.options.seconds, SLOW_S))
        texts, seconds = len(gateway.arrivals) - before, time.monotonic() - started
    code_wait_s = time_verification(rig, gateway)
    phones = [digits for digits, _ in gateway.arrivals]
    if len(set(phones)) < len(phones) or len(phones) >= BACKLOG:
        raise BenchError("a text was sent twice, or the backlog did not last for the turn")
    return Turn({RATE: texts / seconds, CODE_WAIT: code_wait_s}, cpu.us_per(texts))


def measure(rig: Rig) -> Result:
    gateway = Gateway()
    rig.node.stop()
    rig.stack.mysql.execute(
        FILL.format(database=DATABASE, id=rig.new_event_id(), units=BACKLOG, sold=BACKLOG)
    )
    rig.stores.query(f"UPDATE {DATABASE}.events SET closed = TRUE")  # Redis need not have it.
    rig.node.config.write_text(f"{rig.node.config.read_text()}{gateway.directive}\n")
    sides = {name: partial(take_turn, rig, gateway, each) for name, each in DELAYS_S.items()}
    with gateway.serving():
        title = f"Texts from a backlog of {BACKLOG:,}, by the gateway's time to answer"
        result = compare(title, sides, rig.options.rounds, warm_up=False)
        rig.node.stop()
    result.add_ratio(EVEN, at_least=TIMES_EVEN)
    worst_s = max(result.spread(side, CODE_WAIT).highest for side in sides)
    target, is_met = f"at most {MOST_CODE_WAIT_S}", worst_s <= MOST_CODE_WAIT_S
    result.verdicts.append(Verdict(f"{CODE_WAIT}, worst turn", worst_s, target, is_met))
    return result
