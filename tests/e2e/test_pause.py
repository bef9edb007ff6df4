"""Pausing and resuming a sale."""

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.recovery import insist, visitors
from support.sale import HOUR_MS, Sale, now_ms, tally


@pytest.mark.both_mpms
def test_every_node_has_a_pause_and_a_resume_when_the_call_returns(stack):
    sale = stack.sale(stock=3)

    assert ok(sale.control("pause"))["state"] == "paused"
    for node in (1, 0):
        assert sale.event(node)["state"] == "paused"
        assert_reason(sale.claim(Buyer(), node), "paused")

    assert ok(sale.control("resume", node=1))["state"] == "open"
    for node in (0, 1):
        ok(sale.claim(Buyer(), node))
    sale.check(sold=2)


def test_a_winner_keeps_their_order_during_a_pause(stack):
    sale, winner = stack.sale(stock=2), Buyer()
    win = ok(sale.claim(winner))

    ok(sale.control("pause"))

    assert ok(sale.claim(winner, node=1)) == ok(sale.result(winner)) == win
    sale.check(sold=1)


def test_a_pause_in_a_rush_loses_no_unit(stack):
    sale = stack.sale(stock=80)
    buyers = visitors(sale, 100)

    replies = sale.rush(buyers, at_once=8, midway=lambda: ok(sale.control("pause")))

    assert {reply.reason for reply in replies[-30:]} == {"paused"}
    ok(sale.control("resume"))
    assert tally(insist(sale, buyers)) == {"ok": 80, "sold_out": 20}
    sale.check(sold=80)


def test_only_resume_lifts_a_pause(stack):
    sale = stack.sale(stock=1, effectOn=now_ms() + HOUR_MS)
    ok(sale.control("pause"))

    ok(sale.set(stock=2, effectOn=now_ms() - 1000))
    assert stack.reconciler("--event", str(sale.id)).returncode == 0

    sale.wait_for_state("paused")
    assert tally(sale.rush(crowd(4))) == {"paused": 4}


def test_repeated_pauses_need_one_resume_and_leave_other_sales_alone(stack):
    sale, other = stack.sale(stock=1), stack.sale(stock=1)

    assert [ok(sale.control("pause"))["state"] for _ in range(2)] == ["paused", "paused"]
    ok(other.claim(Buyer()))
    assert [ok(sale.control("resume"))["state"] for _ in range(2)] == ["open", "open"]
    ok(sale.claim(Buyer()))


@pytest.mark.parametrize("action", ["pause", "resume", "close"])
def test_a_mistaken_call_changes_nothing(stack, action):
    sale = stack.sale(stock=1)
    route = f"/admin/events/{sale.id}/{action}"

    assert_reason(Sale(stack).control(action), "no_event")
    assert_reason(stack.node.admin("POST", f"/admin/events/tea/{action}"), "bad_request", "id")
    assert_reason(stack.node.admin("GET", route), "bad_method", "POST")
    assert_reason(stack.node.admin("POST", route, dryRun=1), "bad_request", "dryRun")
    assert_reason(stack.node.admin("POST", route, headers={"Sec-Fetch-Site": "cross-site"}),
                  "forbidden")
    assert_reason(stack.node.call("POST", route), "login_required")
    assert sale.status()["state"] == "open"
