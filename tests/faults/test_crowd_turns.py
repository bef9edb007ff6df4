"""A crowd hurts nobody else: buyers take turns at Redis and at hashing passwords."""

import os
from contextlib import contextmanager

from support.accounts import PASSWORD, form_request, member
from support.buyer import crowd
from support.client import Exchange
from support.contract import assert_reason, ok
from support.guards import ask_captcha
from support.sale import tally
from support.wait import wait_until

TURNS = min(4 * os.cpu_count(), 256)
CROWD = TURNS + 30
CREW_CONNECTIONS_MAX = 6
HASHING_PLACES = 4  # with SeckillPasswordHashes 1


@contextmanager
def scripts_held_back(redis):
    redis.execute_command("CLIENT PAUSE", 30_000, "WRITE")
    try:
        yield
    finally:
        redis.execute_command("CLIENT UNPAUSE")


def test_few_requests_of_each_kind_are_on_redis_at_once_and_the_rest_are_served_next(scratch_stack):
    node, redis = scratch_stack.node, scratch_stack.redis.client
    scratch_stack.apache.restart("SeckillRedisTimeout 10s")
    by_captcha, by_path = (scratch_stack.sale(stock=1, guard=each) for each in ("captcha", "path"))
    kinds = [
        [node.request("GET", "/captcha", id=by_captcha.id, phone=each.phone)
         for each in crowd(CROWD)],
        [node.request("POST", "/path", id=by_path.id, phone=each.phone) for each in crowd(CROWD)],
        [node.request("GET", "/me", headers={"Cookie": f"token={os.urandom(16).hex()}"})
         for _ in range(CROWD)],
    ]

    def on_redis():
        return redis.info("clients")["blocked_clients"]

    with scripts_held_back(redis):
        exchanges = [Exchange(request) for kind in kinds for request in kind]
        wait_until(lambda: on_redis() >= len(kinds) * TURNS, "each kind to have all its turns")
        node.get("/nothing")  # By its reply, Apache has taken up the requests before it.
        at_once = on_redis()

    assert tally([each.finish() for each in exchanges]) == {"ok": 2 * CROWD,
                                                            "login_required": CROWD}
    assert at_once <= len(kinds) * TURNS + CREW_CONNECTIONS_MAX


def test_logins_that_fill_every_place_stop_no_claim_captcha_or_pause(scratch_stack):
    stack, node = scratch_stack, scratch_stack.node
    stack.apache.restart("SeckillPasswordHashes 1", "SeckillMySQLConnections 16",
                         "SeckillMySQLTimeout 60s")
    sale, buyer = stack.sale(stock=2, buyer="account"), member(node)
    guarded = stack.sale(stock=1, guard="captcha")

    def ask(route, count):
        return [Exchange(form_request(node, each, route, phone=each.phone, password=PASSWORD))
                for each in crowd(count)]

    def count_held():
        return sum(row["State"] == "Waiting for table metadata lock"
                   for row in stack.mysql.query_as_admin("SHOW PROCESSLIST"))

    with stack.mysql.connect() as session:
        session.query("LOCK TABLES accounts WRITE")
        admitted = ask("/login", HASHING_PLACES)
        wait_until(lambda: count_held() == HASHING_PLACES, "every place to be taken")
        surplus = ask("/login", 10) + ask("/register", 10)

        ok(sale.claim(buyer))
        ok(ask_captcha(guarded, buyer))
        assert ok(sale.control("pause"))["state"] == "paused"
        for exchange in surplus:
            assert_reason(exchange.finish(), "busy")
        assert count_held() == HASHING_PLACES

    assert tally([each.finish() for each in admitted]) == {"bad_login": HASHING_PLACES}
