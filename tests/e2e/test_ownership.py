"""Whose order it is, and the conditions under which a claim is made."""

from support.accounts import log_in, member, post
from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.paid_sale import CURRENCY, PRICE, PaidSale
from support.recovery import insist
from support.wait import wait_until


def orders_of(stack, buyer):
    return [each["order"] for each in
            ok(stack.node.get("/orders", headers=buyer.cookie_header()))["orders"]]


def test_an_order_by_phone_follows_the_login_that_made_it(stack):
    sale, buyer, relative = stack.sale(stock=1), member(stack.node), Buyer()
    buyer.keep_cookies(sale.event())
    other_device = buyer.in_another_browser()
    ok(log_in(stack.node, other_device))
    for device in (buyer, other_device):
        device.phone = relative.phone
    [won] = insist(sale, [buyer])
    order = ok(won)["order"]

    ok(post(stack.node, buyer, "/logout"))
    buyer.cookies["token"] = member(stack.node).cookies["token"]

    assert orders_of(stack, buyer) == []
    assert orders_of(stack, other_device) == [order]
    for step in ("open", "closed"):
        assert_reason(sale.result(buyer), "already_won")
        assert "coupon" not in ok(sale.coupon(buyer))
        assert ok(sale.result(other_device)) == ok(sale.claim(other_device)) == won.json
        if step == "open":
            ok(sale.control("close"))


def test_a_visitors_order_stays_with_the_browser_after_a_login(stack):
    sale, account = stack.sale(stock=2), member(stack.node)
    visitor = account.in_another_browser()
    [won] = insist(sale, [visitor])

    ok(log_in(stack.node, visitor))

    assert ok(sale.claim(visitor)) == ok(sale.result(visitor)) == won.json
    assert_reason(sale.result(account), "already_won")
    assert orders_of(stack, account) == []


def test_a_claim_whose_conditions_fail_orders_nothing(stack):
    sale, buyer = PaidSale(stack).create(stock=1), member(stack.node)
    login = ok(stack.node.get("/event", id=sale.id, headers=buyer.cookie_header()))["login"]
    assert "login" not in ok(sale.event())

    for stale in ({"ifPrice": 0}, {"ifPrice": PRICE, "ifCurrency": "USD"}, {"ifLogin": "none"}):
        assert_reason(sale.claim(buyer, **stale), "conflict")
    assert_reason(sale.claim(member(stack.node), ifLogin=login), "conflict")
    assert_reason(sale.claim(buyer, ifPrice="cheap"), "bad_request")
    assert sale.totals()["free"] == 1

    sale.claim(buyer, ifPrice=PRICE, ifCurrency=CURRENCY, ifLogin=login)
    sale.check(sold=1)


def test_the_buyer_of_an_expired_order_claims_again_at_once(stack):
    sale, buyer = PaidSale(stack).create(stock=1, payWithin="1s"), Buyer()
    first = sale.place_order(buyer)
    ok(sale.set(payWithin="15m"))
    wait_until(lambda: ok(sale.result(buyer))["state"] == "expired", "the deadline")

    second = sale.place_order(buyer)

    assert [sale.record_of(each)["state"] for each in (first, second)] == ["expired", "unpaid"]
    sale.check(sold=1)
