"""Logins with a texted code, and the requests for those codes."""

import time
from functools import partial

from localstack.client import API
from localstack.mysql import DATABASE

from ..comparison import compare
from ..gateway import Gateway
from ..pages import BROWSER, FORM
from ..results import RATE, BenchError, Result, Turn, Verdict
from ..rig import Rig
from ..rush import FIRST_PHONE, replay, request

BUYERS = 3000
CONNECTIONS = 64
LEAST_RATE = 1000
NEW, RETURNING, ASKING = "login, new account", "login, known account", "/verify"
# The generator cannot read texts, so every phone is given this code beforehand.
CODE = "123456"
# Counted as in production, but out of reach of any number of rounds.
LIMITS = [f"SeckillRateLimit {each}/1h" for each in ("verify 1000000", "sms 1000", "login 1000")]


def post_for_each_buyer(rig: Rig, route: str, body: str) -> Turn:
    rig.settle()
    text = request(API + route, BROWSER | FORM, body)
    crowd = replay(rig, rig.node.port, [text], connections=CONNECTIONS, requests=BUYERS)
    crowd.require_statuses(200)
    return crowd.as_turn(200)


def ask_for_codes(rig: Rig) -> Turn:
    turn = post_for_each_buyer(rig, "/verify", "phone={phone}")
    rig.stores.query(f"DELETE FROM {DATABASE}.messages")  # Its texts would slow the next turn.
    return turn


def log_in(rig: Rig, is_new: bool) -> Turn:
    if is_new:
        rig.stores.query(f"DELETE FROM {DATABASE}.accounts")
    expiry_ms = int(time.time() + 600) * 1000
    rows = (f"('+86{FIRST_PHONE + n}', '{CODE}', 5, {expiry_ms}, 0)" for n in range(BUYERS))
    rig.stores.query(
        f"REPLACE INTO {DATABASE}.verifications"
        f" (phone, code, attempts_left, expires_at_ms, message_id) VALUES {','.join(rows)}"
    )
    turn = post_for_each_buyer(rig, "/login", f"phone={{phone}}&code={CODE}&request={'r' * 32}")
    unused = rig.stores.query(f"SELECT 1 FROM {DATABASE}.verifications WHERE attempts_left > 0")
    if unused or len(rig.stores.query(f"SELECT 1 FROM {DATABASE}.accounts")) != BUYERS:
        raise BenchError("a login left its code unused, or made no account")
    return turn


def measure(rig: Rig) -> Result:
    gateway = Gateway()
    lines = [rig.node.config.read_text(), gateway.directive, "SeckillSmsCountries 86", *LIMITS]
    rig.node.config.write_text("\n".join(lines) + "\n")
    rig.restart_apache()
    sides = {
        NEW: partial(log_in, rig, is_new=True),
        RETURNING: partial(log_in, rig, is_new=False),
        ASKING: partial(ask_for_codes, rig),
    }
    with gateway.serving():
        result = compare("Logins by code", sides, rig.options.rounds, warm_up=False)
        rig.node.stop()
    for side in NEW, RETURNING:
        rate = result.spread(side, RATE).median
        result.verdicts.append(Verdict(side, rate, f"at least {LEAST_RATE}", rate >= LEAST_RATE))
    return result
