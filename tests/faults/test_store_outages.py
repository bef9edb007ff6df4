"""Redis or MySQL is killed, frozen or full. The sale goes on afterwards with no operator."""

import time

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.logs import MYSQL_OUTAGE, REDIS_FULL, REDIS_OUTAGE, RESYNC
from support.recovery import (assert_logged_once, insist, poll_result, rush_through, visitors,
                              wait_for_line)
from support.sale import tally
from support.wait import wait_until

both_outages = pytest.mark.parametrize("outage", ["killed", "frozen"])


@pytest.mark.both_mpms
@both_outages
def test_redis_fails_in_a_rush(scratch_stack, outage):
    def lose_redis(sale):
        with getattr(stack.redis, outage)():
            wait_for_line(stack, REDIS_OUTAGE)
            assert_reason(sale.claim(Buyer()), "unavailable")
            assert_reason(stack.node.get("/health"), "unavailable")

    stack = scratch_stack
    stack.error_log.expect(REDIS_OUTAGE, RESYNC)

    assert rush_through(stack, lose_redis) <= {"ok", "sold_out", "queued", "unavailable"}
    assert_logged_once(stack, "Redis")


@pytest.mark.both_mpms
@both_outages
def test_mysql_fails_in_a_rush(scratch_stack, outage):
    def lose_mysql(_sale):
        with getattr(stack.mysql, outage)():
            assert_reason(other_sale.claim(buyer), "queued")
            wait_for_line(stack, MYSQL_OUTAGE)

    stack = scratch_stack
    stack.error_log.expect(MYSQL_OUTAGE)
    stack.apache.restart("SeckillMySQLTimeout 2s")
    other_sale, buyer = stack.sale(stock=1), Buyer()

    assert rush_through(stack, lose_mysql) <= {"ok", "sold_out", "queued"}
    ok(poll_result(other_sale, buyer))
    other_sale.check(sold=1)
    assert_logged_once(stack, "MySQL")


# The next two raise the time-out above its default, as load cannot make a wait shorter.

def test_a_frozen_redis_is_given_up_after_its_timeout(scratch_stack):
    stack = scratch_stack
    stack.error_log.expect(REDIS_OUTAGE)
    stack.apache.restart("SeckillRedisTimeout 4s")
    sale = stack.sale(stock=2)
    [buyer] = visitors(sale, 1)

    began = time.monotonic()
    with stack.redis.frozen():
        assert_reason(sale.claim(buyer), "unavailable")
        wait_for_line(stack, REDIS_OUTAGE)
        # A call that was under way has had a head start.
        assert time.monotonic() - began > 3

    ok(*insist(sale, [buyer]))
    sale.check(sold=1)


def test_a_frozen_mysql_is_given_up_after_its_timeout(scratch_stack):
    stack = scratch_stack
    stack.error_log.expect(MYSQL_OUTAGE)
    stack.apache.restart("SeckillMySQLTimeout 6s")
    sale = stack.sale(stock=1)

    with stack.mysql.frozen():
        refusal = sale.set(stock=2)
        assert_reason(refusal, "unavailable")
        assert refusal.ended - refusal.started > 5.9
        assert ok(stack.node.get("/health")) == {"redis": True, "mysql": False}

    ok(*insist(sale, [Buyer()]))
    sale.check(sold=1)


@both_outages
def test_a_change_that_reached_mysql_alone_needs_no_second_call(scratch_stack, outage):
    stack = scratch_stack
    stack.error_log.expect(REDIS_OUTAGE, RESYNC)
    stack.apache.restart("SeckillRedisTimeout 1s")
    sale = stack.sale(stock=1)
    ok(*insist(sale, [Buyer()]))

    with getattr(stack.redis, outage)():
        assert_reason(sale.set(stock=3), "unavailable")
        assert len(sale.ledger().codes) == 3

    sale.wait_for_state("open")
    assert tally(insist(sale, crowd(5))) == {"ok": 2, "sold_out": 3}
    sale.check(sold=3)


def test_a_full_redis_serves_its_winners_and_recovers_by_itself(scratch_stack):
    stack = scratch_stack
    stack.error_log.expect(REDIS_FULL)
    sale, (winner, queued, latecomer) = stack.sale(stock=3), crowd(3)
    win = ok(*insist(sale, [winner]))

    with stack.mysql.connect() as session:
        session.query("LOCK TABLES orders READ")
        assert_reason(sale.claim(queued), "queued")
        with stack.redis.full():
            session.query("UNLOCK TABLES")

            assert ok(sale.claim(winner)) == win
            assert ok(sale.result(winner)) == win
            ok(poll_result(sale, queued))
            assert_reason(sale.claim(latecomer), "unavailable")
            assert_reason(stack.node.get("/health"), "unavailable")

    wait_until(stack.node.is_healthy)
    ok(*insist(sale, [latecomer]))
    sale.check(sold=3)
    assert len(stack.error_log.lines(REDIS_FULL)) == 1
    assert len(stack.error_log.lines("Redis takes claims again")) == 1
