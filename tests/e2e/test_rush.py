"""A crowd on two nodes: every unit is sold once, and every answer can be had again."""

import pytest

from support.buyer import crowd
from support.contract import ok
from support.sale import tally

pytestmark = pytest.mark.both_mpms


def test_1200_buyers_on_300_units_give_300_winners_whose_retries_repeat(stack):
    sale, buyers = stack.sale(stock=300), crowd(1200)

    replies = sale.rush(buyers)

    assert tally(replies) == {"ok": 300, "sold_out": 900}
    assert len({reply["coupon"] for reply in replies if reply.status == 200}) == 300
    for first_node in (1, 0):
        retries = sale.rush(buyers, first_node=first_node)
        assert [retry.json for retry in retries] == [reply.json for reply in replies]
    sale.check(sold=300)


def test_50_buyers_at_once_on_2_units_give_2_winners(stack):
    sale = stack.sale(stock=2)

    assert tally(sale.rush(crowd(50))) == {"ok": 2, "sold_out": 48}
    sale.check(sold=2)


def test_simultaneous_clicks_of_one_browser_share_one_order(stack):
    sale, buyers = stack.sale(stock=10), crowd(10)
    for buyer in buyers:
        buyer.keep_cookies(stack.node.get("/event", id=sale.id))

    replies = sale.rush([buyer for buyer in buyers for _ in range(12)])

    assert tally(replies) == {"ok": 120}
    sale.check(sold=10)


def test_many_browsers_with_one_phone_give_one_winner(stack):
    sale, [buyer] = stack.sale(stock=5), crowd(1)

    replies = sale.rush([buyer.in_another_browser() for _ in range(30)])

    assert tally(replies) == {"ok": 1, "already_won": 29}
    sale.check(sold=1)


def test_a_top_up_in_a_rush_is_sold_in_full(stack):
    sale = stack.sale(stock=40)

    replies = sale.rush(crowd(400), midway=lambda: ok(sale.set(stock=80)))

    assert tally(replies) == {"ok": 80, "sold_out": 320}
    sale.check(sold=80)


def test_a_withdrawal_in_a_rush_takes_no_sold_unit(stack):
    sale = stack.sale(stock=1000)

    replies = sale.rush(crowd(400), midway=lambda: ok(sale.set(stock=300)))

    assert tally(replies) == {"ok": 300, "sold_out": 100}
    sale.check(sold=300)
