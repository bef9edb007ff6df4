"""Closing a sale: it ends for good, leaves Redis, and is answered from MySQL."""

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.platform import Platform
from support.recovery import insist, visitors
from support.sale import tally


def keys_of(sale):
    return [key for key in sale.stack.redis.client.scan_iter(f"*:{sale.id}*", count=10_000)
            if str(sale.id) in key.split(":")]


def test_closing_keeps_the_totals_and_frees_the_keys(stack):
    sale = stack.sale(stock=5)
    insist(sale, crowd(2))
    totals = sale.totals()
    assert keys_of(sale)

    closed = ok(sale.control("close"))

    assert (closed["state"], closed["closed"]) == ("ended", True)
    assert sale.totals() == totals
    assert keys_of(sale) == []
    assert str(sale.id) not in stack.redis.client.lrange("events", 0, -1)
    listed = ok(stack.node.admin("GET", "/admin/events"))["events"]
    assert [(event["closed"], event["sold"]) for event in listed if event["id"] == sale.id] == [
        (True, 2)]


@pytest.mark.both_mpms
def test_only_its_owner_still_gets_an_order(stack):
    sale = stack.sale(stock=2)
    winner, latecomer = visitors(sale, 2)
    win = ok(sale.claim(winner))

    ok(sale.control("close"))

    for node in (1, 0):
        assert ok(sale.claim(winner, node)) == ok(sale.result(winner, node)) == win
        assert sale.coupon(winner, node)["coupon"] == win["coupon"]
        assert_reason(sale.result(winner.in_another_browser(), node), "already_won")
        assert_reason(sale.result(latecomer, node), "no_order")
        assert_reason(sale.claim(latecomer, node), "ended")
        assert_reason(sale.claim(Buyer(), node), "ended")
        assert_reason(sale.event(node), "ended")


def test_nothing_reopens_a_closed_sale(stack):
    sale = stack.sale(stock=2)
    ok(sale.control("close"))

    for refusal in (sale.set(stock=3), sale.control("resume"), sale.control("pause")):
        assert_reason(refusal, "conflict", "closed")
    assert "closed" in stack.reconciler("--event", str(sale.id)).stderr

    assert ok(sale.control("close"))["stock"] == 2
    assert keys_of(sale) == []


def test_closing_in_a_rush_keeps_every_win(stack):
    sale = stack.sale(stock=100)
    buyers = visitors(sale, 100)

    sale.rush(buyers, at_once=16, midway=lambda: ok(sale.control("close")))

    replies = insist(sale, buyers)
    shown = {ask.code for ask in sale.history.asks if ask.code}
    assert set(tally(replies)) == {"ok", "ended"}
    assert shown == {order.code for order in sale.ledger().orders}
    assert sale.totals()["sold"] == tally(replies)["ok"] == len(shown)


def test_closing_keeps_what_a_platform_wrote_after_its_last_setevent(stack):
    platform, buyer = Platform(stack), Buyer()
    platform.write_event("EARLY")
    platform.announce()
    platform.add_codes("LATE", first_index=2)
    platform.write_old_order("LATE", buyer.phone)

    closed = ok(platform.sale.control("close"))

    assert (closed["stock"], closed["sold"]) == (2, 1)
    assert keys_of(platform.sale) == []


def test_an_event_is_listed_once_while_its_closing_has_yet_to_reach_redis(scratch_stack):
    stack, redis = scratch_stack, scratch_stack.redis.client
    sale = stack.sale(stock=1)
    # Another process's lock keeps resync from publishing the closing.
    redis.hset(f"sk:event:{sale.id}",
               mapping={"lock": redis.hget("sk:root", "epoch") + "other", "lock_ends_ms": 2**52})
    stack.mysql.query(f"UPDATE events SET closed = TRUE WHERE id = {sale.id}")

    listed = ok(stack.node.admin("GET", "/admin/events"))["events"]

    assert [event["id"] for event in listed] == [sale.id]
