"""An operator pauses, cancels, closes and exports while a store is down or damaged."""

import select
import socket

import pytest

from support.buyer import Buyer, crowd
from support.client import TIMEOUT_S, Exchange
from support.contract import assert_reason, ok
from support.damage import Damage
from support.helpdesk import cancel
from support.logs import MYSQL_OUTAGE, REDIS_OUTAGE, RESYNC
from support.node import basic_auth
from support.reconciler import assert_silent
from support.recovery import insist, wait_for_line
from support.sale import tally
from support.wait import wait_until


@pytest.fixture
def sale(scratch_stack):
    scratch_stack.error_log.expect(MYSQL_OUTAGE, REDIS_OUTAGE, RESYNC)
    return scratch_stack.sale(stock=3)


def assert_paused(sale):
    sale.wait_for_state("paused")
    assert_reason(*insist(sale, [Buyer()]), "paused")


def pauses_in_trail(sale):
    return [entry["user"] for entry in sale.audit() if entry["action"] == "pause"]


def test_a_pause_made_without_mysql_outlives_restarts_and_then_the_loss_of_redis(sale):
    stack = sale.stack
    with stack.mysql.killed():
        assert "MySQL follows" in sale.control("pause")["warnings"][0]
        assert_reason(sale.claim(Buyer()), "paused")
        assert_reason(sale.control("resume"), "unavailable")
        stack.apache.restart(wait=False)
        assert_paused(sale)
        stack.redis.stop()
        stack.redis.start()

    stack.wait_until_healthy()
    assert_paused(sale)
    assert pauses_in_trail(sale) == ["admin"]
    stack.redis.flush()
    assert_paused(sale)

    ok(sale.control("resume"))
    ok(*insist(sale, [Buyer()]))
    sale.check(sold=1)


def test_a_pause_and_a_cancellation_made_without_redis_hold_when_it_is_back(sale):
    stack, buyer = sale.stack, Buyer()
    win = ok(*insist(sale, [buyer]))

    with stack.redis.killed():
        assert "Redis follows" in sale.control("pause")["warnings"][0]
        assert cancel(stack, win["order"])["state"] == "cancelled"

    assert_paused(sale)
    assert_reason(sale.result(buyer), "no_order")
    ok(sale.control("resume"))
    assert tally(insist(sale, crowd(3))) == {"ok": 2, "sold_out": 1}
    sale.check(sold=2)


def test_a_cancellation_reaches_a_redis_that_was_only_silent(sale):
    stack, buyer = sale.stack, Buyer()
    win = ok(*insist(sale, [buyer]))

    with stack.redis.frozen():
        assert cancel(stack, win["order"])["state"] == "cancelled"

    wait_until(lambda: sale.result(buyer).reason == "no_order", "the cancellation")
    sale.check(sold=0)


def test_a_rebuild_keeps_a_cancelled_order_apart_from_its_buyers_next(sale):
    stack, buyer = sale.stack, Buyer()
    ok(cancel(stack, ok(*insist(sale, [buyer]))["order"]))
    win = ok(*insist(sale, [buyer]))

    stack.redis.flush()

    assert ok(*insist(sale, [buyer])) == win
    assert sale.totals() == {"stock": 3, "free": 1, "queued": 0, "sold": 1, "void": 1}
    assert_silent(stack, "--full", "--dry-run")


def test_closing_waits_for_a_lost_order_and_then_outlives_redis(sale):
    stack, buyer = sale.stack, Buyer()
    win = ok(*insist(sale, [buyer]))
    Damage(sale).lose_order_in_mysql(win["coupon"])

    assert_reason(sale.control("close"), "conflict", "seckill-reconciler")
    assert stack.reconciler().returncode == 0
    assert sale.control("close")["sold"] == 1

    stack.redis.flush()
    stack.apache.restart()
    assert ok(*insist(sale, [buyer])) == win
    assert_reason(sale.claim(Buyer()), "ended")
    assert stack.redis.client.keys(f"*:{sale.id}*") == []


def test_an_export_that_mysql_cuts_off_does_not_look_whole(sale):
    stack = sale.stack
    _, last = insist(sale, crowd(2))
    # As if other events had sold billions in between: the export is still paging when MySQL dies.
    stack.mysql.query("UPDATE orders SET id = id + 1e11 WHERE claim_id = %s", last["order"])
    download = Exchange(stack.node.request("GET", f"/admin/events/{sale.id}/orders.csv",
                                           headers=basic_auth(stack.node.admin_login)))
    assert select.select([download.socket], [], [], TIMEOUT_S)[0]
    assert download.socket.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 200"

    stack.mysql.kill()

    reply = download.finish()
    assert reply.reason == "no_reply"
    assert reply.ended - reply.started < TIMEOUT_S
    wait_for_line(stack, MYSQL_OUTAGE)
    assert_reason(sale.export("orders.csv"), "unavailable")
