"""Payment notices: on time, late, repeated and wrong."""

import json

import pytest

from support.buyer import Buyer
from support.client import send
from support.contract import assert_reason, ok
from support.paid_sale import CURRENCY, PRICE, PaidSale, notice_fields
from support.payment_service import notice_request, signed_headers
from support.reconciler import reconcile
from support.rush import send_together
from support.sale import MINUTE_MS, now_ms
from support.webhooks import SECRET as ANOTHER_SECRET


@pytest.fixture
def sale(stack):
    return PaidSale(stack).create(stock=1)


@pytest.fixture
def buyer():
    return Buyer()


@pytest.fixture
def order(sale, buyer):
    return sale.place_order(buyer)


def expire(sale, order):
    sale.pass_deadline(order)
    assert reconcile(sale, "--event", str(sale.id))["expired"] == 1


def fates(sale):
    return sorted(payment.state for payment in sale.ledger().payments)


@pytest.mark.both_mpms
def test_a_claim_brings_a_bill_and_its_payment_the_code(stack, sale, buyer):
    began_ms = now_ms()
    order = sale.place_order(buyer)
    bill = ok(sale.result(buyer, node=1))
    assert began_ms <= bill["payBy"] - 15 * MINUTE_MS <= now_ms()
    assert bill == {"order": order, "state": "unpaid", "price": PRICE, "currency": CURRENCY,
                    "payBy": bill["payBy"],
                    "payUrl": f"/pay?order={order}&amount={PRICE}&currency={CURRENCY}"}

    assert ok(sale.pay(order)) == {"order": order, "state": "paid", "payment": f"pay-{order}",
                                   "refundDue": False}

    [code] = sale.ledger().codes
    for reply in (sale.claim(buyer, node=1), sale.result(buyer), sale.look_up(buyer, order)):
        assert (reply["coupon"], reply["state"], reply["price"]) == (code, "paid", PRICE)
        assert "payUrl" not in reply.json
    assert sale.coupon(buyer)["coupon"] == code
    sale.check(sold=1)


def test_no_route_shows_the_code_before_payment(stack, sale, buyer, order):
    replies = [sale.claim(buyer), sale.result(buyer), sale.coupon(buyer),
               sale.look_up(buyer, order), stack.node.get("/orders", headers=buyer.cookie_header()),
               stack.node.admin("GET", "/admin/orders", order=order), sale.export("orders.csv"),
               sale.export("orders.jsonl"), sale.cancel(buyer, order), sale.look_up(buyer, order)]

    [code] = sale.ledger().codes
    assert [reply for reply in replies if reply.status != 200 or code.encode() in reply.body] == []


def test_a_notice_must_be_signed_with_the_secret(stack, sale, order):
    body, secret = json.dumps(notice_fields(order)).encode(), stack.settings["payment_secret"]
    right = signed_headers(secret, body)
    wrong = [signed_headers(ANOTHER_SECRET, body), signed_headers(secret, body + b" "),
             right | {"webhook-id": "another"}, right | {"webhook-signature": ""}, {}]
    for headers in wrong:
        assert_reason(stack.node.call("POST", "/payments", headers=headers, body=body),
                      "bad_signature")
    assert fates(sale) == []

    # A service that is changing its secret signs with both.
    both = f"{wrong[0]['webhook-signature']} {right['webhook-signature']}"
    reply = stack.node.call("POST", "/payments", headers=right | {"webhook-signature": both},
                            body=body)
    assert ok(reply)["state"] == "paid"


def test_a_notice_must_be_recent_and_match_the_bill(sale, order):
    for age_s in (360, -360):
        assert_reason(sale.pay(order, age_s=age_s), "bad_signature", naming="webhook-timestamp")
    for amount in (PRICE - 1, PRICE + 1, 0, -PRICE, 9.9, None):
        assert_reason(sale.pay(order, amount=amount), "bad_request", naming="amount")
    for currency in ("USD", "", "CNYX"):
        assert_reason(sale.pay(order, currency=currency), "bad_request", naming="currency")
    assert_reason(sale.pay("0" * 32), "no_order")
    assert (sale.states_of(order), fates(sale)) == (["unpaid"], ["refund_due"])

    # The notices have all had one id, so the right one corrects the first wrong one.
    assert ok(sale.pay(order, age_s=200, currency="cny"))["state"] == "paid"
    assert (fates(sale), sale.owed()) == (["applied"], [])
    sale.check(sold=1)


def test_the_fields_may_be_wrapped_in_data(stack, order):
    notice = {"type": "payment.succeeded", "data": notice_fields(order)}

    assert ok(send(notice_request(stack, notice)))["state"] == "paid"


def test_a_free_order_takes_no_payment(stack, buyer):
    sale = PaidSale(stack).create(stock=1, price=0)

    assert_reason(sale.pay(sale.place_order(buyer), amount=0), "conflict", naming="free")


def test_one_payment_pays_one_order(stack):
    sale = PaidSale(stack).create(stock=2)
    first, second = sale.place_order(Buyer()), sale.place_order(Buyer())
    ok(sale.pay(first))

    assert_reason(sale.pay(second, payment=f"pay-{first}"), "conflict", naming="another order")
    sale.check(sold=2)


def test_a_second_payment_is_owed_back(sale, buyer, order):
    ok(sale.pay(order))
    second = ok(sale.pay(order, payment=f"again-{order}"))

    assert (second["state"], second["refundDue"]) == ("paid", True)
    assert [each["state"] for each in sale.record_of(order)["payments"]] == [
        "applied", "refund_due"]
    sale.check(sold=1)


def test_an_order_keeps_its_price(stack, buyer):
    sale = PaidSale(stack).create(stock=2)
    order = sale.place_order(buyer)
    ok(sale.set(price=2 * PRICE, currency="USD"))

    assert (sale.claim(buyer)["price"], sale.result(buyer)["currency"]) == (PRICE, CURRENCY)
    assert sale.record_of(sale.place_order(Buyer()))["price"] == 2 * PRICE
    assert_reason(sale.pay(order, amount=2 * PRICE, currency="USD"), "bad_request")
    assert ok(sale.pay(order))["state"] == "paid"


def test_a_late_payment_takes_no_unit_from_the_next_buyer(sale, buyer, order):
    expire(sale, order)
    sale.wait_for_state("open")
    rival = Buyer()
    rivals_order = sale.place_order(rival)

    for _ in range(2):
        reply = ok(sale.pay(order))
        assert (reply["state"], reply["refundDue"]) == ("refund_due", True)

    own = ok(sale.look_up(buyer, order))
    assert own["state"] == "refund_due" and "coupon" not in own
    assert_reason(sale.result(buyer), "no_order")
    ok(sale.pay(rivals_order))
    assert [sale.result(rival)["coupon"]] == sale.ledger().codes
    sale.check(sold=1)


@pytest.mark.parametrize("cron_has_run", [True, False])
def test_a_late_payment_buys_a_free_unit_at_the_old_price(sale, buyer, order, cron_has_run):
    (expire if cron_has_run else PaidSale.pass_deadline)(sale, order)
    ok(sale.set(price=2 * PRICE))

    replies = [ok(reply) for reply in sale.pay_until_acknowledged(order, times=3)]

    own = ok(sale.look_up(buyer, order))
    assert {(each["order"], each["state"], each["refundDue"]) for each in replies} == {
        (own["order"], "paid", False)}
    assert (own["replaces"], own["price"], [own["coupon"]]) == (order, PRICE, sale.ledger().codes)
    assert sale.result(buyer)["coupon"] == own["coupon"]
    assert sale.record_of(order)["state"] == "expired"
    sale.check(sold=1)


def test_a_second_late_payment_does_not_hide_what_the_first_bought(sale, buyer, order):
    sale.pass_deadline(order)
    [first] = sale.pay_until_acknowledged(order)

    assert ok(sale.pay(order, payment=f"again-{order}"))["refundDue"] is True
    assert ok(sale.look_up(buyer, order))["order"] == first["order"]
    assert fates(sale) == ["applied", "refund_due"]
    sale.check(sold=1)


def test_a_late_payment_after_the_close_is_owed_back(sale, order):
    sale.pass_deadline(order)
    ok(sale.control("close"))

    assert ok(sale.pay(order))["refundDue"] is True
    assert sale.states_of(order) == ["unpaid", "expired", "refund_due"]


def test_marking_a_replaced_order_paid_is_no_second_payment(sale, order):
    expire(sale, order)
    [late] = sale.pay_until_acknowledged(order)

    marked = ok(sale.amend(order, "paid"))

    assert (marked["order"], marked["state"]) == (late["order"], "paid")
    assert fates(sale) == ["applied"]


def test_paying_the_new_price_after_a_late_payment_is_owed_back(sale, buyer, order):
    expire(sale, order)
    ok(sale.set(price=PRICE + 300))
    dearer_order = sale.place_order(buyer)
    sale.pay_until_acknowledged(order)

    assert ok(sale.pay(dearer_order, amount=PRICE + 300))["refundDue"] is True
    assert fates(sale) == ["applied", "refund_due"]


def test_one_payment_pays_only_one_of_the_orders_that_name_it_at_once(stack):
    sale = PaidSale(stack).create(stock=6)
    requests = [notice_request(stack, notice_fields(sale.place_order(Buyer()),
                                                    payment=f"shared-{sale.id}"), index % 2)
                for index in range(6)]

    replies = [reply for _, reply in send_together(requests, len(requests))]

    assert sorted(reply.status for reply in replies) == [200] + [409] * 5
    assert sale.status()["unpaid"] == 5


def test_coupon_passes_over_a_newer_order_that_awaits_payment(stack, sale, buyer):
    code = stack.sale(stock=1).claim(buyer)["coupon"]
    sale.place_order(buyer)

    reply = stack.node.get("/coupon", phone=buyer.phone, headers=buyer.cookie_header())

    assert reply["coupon"] == code
