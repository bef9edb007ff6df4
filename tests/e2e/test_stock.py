"""stock is a total: raising it adds units, lowering it withdraws free ones."""

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.node import basic_auth
from support.rush import send_together
from support.sale import HOUR_MS, Sale, now_ms, tally


def sold_out_sale(stack):
    sale = stack.sale(stock=2)
    assert tally(sale.rush(crowd(6))) == {"ok": 2, "sold_out": 4}
    sale.wait_for_state("sold_out")
    return sale


@pytest.mark.both_mpms
def test_a_top_up_reopens_a_sold_out_sale_for_exactly_that_many(stack):
    sale = sold_out_sale(stack)

    ok(sale.set(stock=4))

    assert tally(sale.rush(crowd(10))) == {"ok": 2, "sold_out": 8}
    sale.check(sold=4)


@pytest.mark.both_mpms
def test_a_winner_of_a_top_up_is_known_on_the_other_node_at_once(stack):
    sale = sold_out_sale(stack)

    ok(sale.set(stock=4))

    for node, buyer in enumerate(crowd(2)):
        assert ok(sale.claim(buyer, node)) == ok(sale.claim(buyer, 1 - node))
    sale.check(sold=4)


def test_repeating_setevent_adds_no_units(stack):
    settings = {"effectOn": now_ms() - 1000, "duration": HOUR_MS, "stock": 10}
    sale = stack.sale(**settings, desc="Before")
    sale.rush(crowd(4))
    codes = sale.ledger().codes

    ok(sale.set(**settings, desc="After"))

    assert sale.totals() == {"stock": 10, "free": 6, "queued": 0, "sold": 4, "void": 0}
    assert (sale.status()["desc"], sale.ledger().codes) == ("After", codes)
    sale.check(sold=4)


def test_operators_who_create_one_event_at_once_get_one_stock(stack):
    sale = Sale(stack)
    calls = [node.request("POST", "/setevent", headers=basic_auth(node.admin_login), id=sale.id,
                          effectOn=now_ms() - 1000, duration="1h", stock=50)
             for node in stack.nodes * 2]

    assert tally(reply for _, reply in send_together(calls, at_once=4)) == {"ok": 4}
    assert sale.totals()["stock"] == 50
    sale.check(sold=0)


def test_a_lower_stock_withdraws_only_free_units(stack):
    sale = stack.sale(stock=10)
    sale.rush(crowd(3))

    ok(sale.set(stock=5))

    assert tally(sale.rush(crowd(10))) == {"ok": 2, "sold_out": 8}
    sale.check(sold=5)


def test_the_stock_can_fall_to_what_is_sold_and_no_further(stack):
    sale = stack.sale(stock=5, desc="Before")
    sale.rush(crowd(3))

    assert_reason(sale.set(stock=2, desc="After"), "conflict", naming="stock")
    assert (sale.totals()["free"], sale.status()["desc"]) == (2, "Before")

    ok(sale.set(stock=3))
    assert_reason(sale.claim(Buyer()), "sold_out")
    sale.check(sold=3)


def test_a_top_up_does_not_bring_withdrawn_codes_back(stack):
    sale = stack.sale(stock=6)
    original = set(sale.ledger().codes)
    ok(sale.set(stock=2))
    kept = set(sale.ledger().codes)

    ok(sale.set(stock=6))

    assert set(sale.ledger().codes) & original == kept
    sale.check(sold=0)


def test_generated_codes_are_all_different_and_in_no_order(stack):
    sale = stack.sale(stock=12_000)  # more than one Lua unpack can take

    codes = sale.ledger().codes

    assert len(set(codes)) == 12_000
    assert 5_500 < sum(code < following for code, following in zip(codes, codes[1:])) < 6_500
    assert stack.redis.client.zrange(f"sn:{sale.id}", 0, -1) == codes
    sale.check(sold=0)


def test_an_event_without_units_warns_and_waits_for_them(stack):
    sale, buyer = stack.sale(), Buyer()

    assert sale.set()["warnings"]
    assert_reason(sale.claim(buyer), "not_started")

    assert not ok(sale.set(stock=1)).get("warnings")
    ok(sale.claim(buyer))
    sale.check(sold=1)
