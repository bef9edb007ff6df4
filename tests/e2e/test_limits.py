"""Rate limits for an address and for a buyer."""

import time

import pytest

from support.accounts import login_lookups
from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.guards import ask_captcha, ask_path, win_by_path
from support.rush import send_together
from support.sale import Sale, now_ms, tally


@pytest.mark.parametrize("ask, guard, limit", [(ask_captcha, "captcha", 10),
                                               (ask_path, "path", 20)], ids=["captcha", "path"])
def test_a_buyers_limit_holds_across_nodes_and_browsers(stack, ask, guard, limit):
    sale, buyer = stack.sale(stock=1, guard=guard), Buyer()

    replies = [ask(sale, buyer.in_another_browser(), node=turn % 2) for turn in range(limit + 2)]

    assert tally(replies) == {"ok": limit, "rate_limited": 2}
    assert_reason(replies[-1], "rate_limited")
    assert 30 < int(replies[-1].headers["Retry-After"]) <= 61
    ok(ask(sale, Buyer()))


@pytest.mark.both_mpms
def test_all_children_share_the_address_limit_which_spares_operators_and_machines(scratch_stack):
    scratch_stack.apache.restart("SeckillRateLimit address 50/24h")
    node = scratch_stack.node

    replies = [reply for _, reply in send_together([node.request("GET", "/goods")] * 200, 32)]

    assert tally(replies) == {"ok": 50, "rate_limited": 150}
    assert_reason(node.get("/events"), "rate_limited")
    ok(node.get("/health"))
    ok(node.admin("GET", "/admin/events"))
    assert node.call("POST", "/payments").reason not in ("rate_limited", "no_reply")


def test_a_client_that_obeys_retry_after_is_served(scratch_stack):
    scratch_stack.apache.restart("SeckillRateLimit address 3/1s")
    replies = (scratch_stack.node.get("/goods") for _ in range(100))
    refusal = next(reply for reply in replies if reply.status != 200)
    assert_reason(refusal, "rate_limited")

    time.sleep(int(refusal.headers["Retry-After"]))  # The time is what this test is about.

    ok(scratch_stack.node.get("/goods"))


def test_an_address_at_its_limit_never_hides_a_win(scratch_stack):
    stack = scratch_stack
    stack.apache.restart("SeckillRateLimit address 4/24h")
    plain, guarded, (winner, other) = stack.sale(stock=5), Sale(stack), crowd(2)
    ok(guarded.set(effectOn=now_ms() - 1000, duration="1h", stock=5, guard="path"))
    guarded_win = win_by_path(guarded, winner)

    win = ok(plain.claim(winner))

    assert ok(plain.claim(winner)) == ok(plain.result(winner)) == win
    assert win_by_path(guarded, winner) == guarded_win
    other.cookies = winner.cookies
    assert_reason(plain.claim(other), "rate_limited")
    assert_reason(ask_path(guarded, other), "rate_limited")
    assert_reason(plain.claim(winner.in_another_browser()), "rate_limited")
    plain.check(sold=1)


def test_made_up_logins_past_the_address_limit_do_not_reach_redis(scratch_stack):
    sale = scratch_stack.sale(stock=1, buyer="account")
    scratch_stack.apache.restart("SeckillRateLimit address 1/24h")
    ok(scratch_stack.node.get("/goods"))
    buyers = crowd(5)
    for index, buyer in enumerate(buyers):
        buyer.cookies["token"] = f"{index:032x}"

    def claim_all():
        assert tally([sale.claim(buyer) for buyer in buyers]) == {"rate_limited": 5}

    assert login_lookups(scratch_stack, claim_all) == []
