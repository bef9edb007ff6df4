"""Finding, resending and cancelling a buyer's order."""

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.helpdesk import cancel, find_orders, resend
from support.recovery import insist
from support.sale import now_ms, tally


@pytest.fixture
def sale(stack):
    return stack.sale(stock=3)


def test_an_order_is_found_by_any_spelling_of_its_phone_by_code_and_by_id(stack, sale):
    buyer, began = Buyer(), now_ms()
    win = ok(sale.claim(buyer))
    digits = buyer.phone.removeprefix("+86")

    [order] = find_orders(stack, phone=buyer.phone)

    assert began <= order["time"] <= now_ms()
    assert order == {**win, "event": sale.id, "phone": buyer.phone, "unit": "sold", "version": 1,
                     "time": order["time"], "messages": [],
                     "history": [{"time": order["time"], "state": "won"}]}
    for key in [{"phone": digits}, {"phone": f"0086 ({digits[:3]}) {digits[3:7]}-{digits[7:]}"},
                {"coupon": win["coupon"]}, {"order": win["order"]}]:
        assert find_orders(stack, **key) == [order], key


def test_a_phones_orders_come_newest_first(stack, sale):
    later, buyer = stack.sale(stock=1), Buyer()
    ok(sale.claim(buyer))
    ok(later.claim(buyer))

    assert [each["event"] for each in find_orders(stack, phone=buyer.phone)] == [later.id, sale.id]


def test_a_search_needs_exactly_one_key_and_may_find_nothing(stack):
    for key in [{"phone": Buyer().phone}, {"coupon": "%' OR ''='"}, {"order": "0" * 32},
                {"order": "tea"}]:
        assert find_orders(stack, **key) == []
    for keys in [{}, {"phone": Buyer().phone, "coupon": "A"}, {"phone": "12"}]:
        assert_reason(stack.node.admin("GET", "/admin/orders", **keys), "bad_request", "phone")


def test_a_cancellation_is_noted_once_with_its_reason(stack, sale):
    win = ok(sale.claim(Buyer()))

    cancelled = ok(cancel(stack, win["order"], reason="重复下单, it's \"a duplicate\""))

    assert (cancelled["state"], cancelled["unit"]) == ("cancelled", "void")
    assert [(step["state"], step.get("user"), step.get("reason"))
            for step in cancelled["history"]] == [
        ("won", None, None), ("cancelled", "admin", "重复下单, it's \"a duplicate\"")]
    assert ok(cancel(stack, win["order"], reason="again")) == cancelled
    assert find_orders(stack, coupon=win["coupon"]) == [cancelled]
    assert sale.totals() == {"stock": 3, "free": 2, "queued": 0, "sold": 0, "void": 1}


def test_a_cancelled_code_is_never_sold_again_but_its_buyer_may_claim(stack, sale):
    buyer = Buyer()
    first = ok(sale.claim(buyer))

    ok(cancel(stack, first["order"]))

    assert_reason(sale.result(buyer, node=1), "no_order")
    assert "coupon" not in ok(sale.coupon(buyer))
    second = ok(sale.claim(buyer, node=1))
    assert second["order"] != first["order"]
    others = insist(sale, crowd(3))
    assert tally(others) == {"ok": 1, "sold_out": 2}
    assert first["coupon"] not in [second["coupon"], *(each.json.get("coupon") for each in others)]
    assert sale.totals() == {"stock": 3, "free": 0, "queued": 0, "sold": 2, "void": 1}
    check = stack.reconciler("--event", str(sale.id), "--full", "--dry-run")
    assert (check.returncode, check.stdout) == (0, "")


def test_an_order_of_a_closed_sale_can_be_cancelled(stack, sale):
    buyer = Buyer()
    win = ok(sale.claim(buyer))
    ok(sale.control("close"))

    ok(cancel(stack, win["order"]))

    assert_reason(sale.result(buyer), "no_order")
    assert sale.totals() == {"stock": 3, "free": 2, "queued": 0, "sold": 0, "void": 1}
    assert stack.redis.client.keys(f"tr:{sale.id}:*") == []


def test_a_resend_says_why_nothing_goes_out(stack, sale):
    order_id = sale.claim(Buyer())["order"]

    without_gateway = ok(resend(stack, order_id))

    assert (without_gateway["sent"], without_gateway["messages"]) == (False, [])
    assert_reason(resend(stack, order_id, channel="fax"), "bad_request", "channel")
    ok(cancel(stack, order_id))
    assert_reason(resend(stack, order_id), "conflict", "cancelled")


@pytest.mark.parametrize("action", [cancel, resend])
def test_an_unknown_order_is_no_order(stack, action):
    for order_id in ("0" * 32, "tea"):
        assert_reason(action(stack, order_id), "no_order")


def test_orders_are_listed_by_event_state_and_buyer_in_pages(stack):
    def pages(**filters):
        reply = ok(stack.node.admin("GET", "/admin/orders", **filters))
        page = [order["order"] for order in reply["orders"]]
        return [page, *(pages(**filters | {"before": reply["next"]}) if "next" in reply else [])]

    sale, other, buyers = stack.sale(stock=5), stack.sale(stock=1), crowd(5)
    a, b, c, d, e = [ok(sale.claim(buyer))["order"] for buyer in buyers]
    elsewhere = ok(other.claim(buyers[0]))["order"]
    for order in (b, d, elsewhere):
        ok(cancel(stack, order))

    assert pages(event=sale.id, limit=2) == [[e, d], [c, b], [a]]
    assert pages(event=sale.id, state="won", limit=3) == [[e, c, a]]
    assert pages(event=sale.id, state="paid") == [[]]
    assert [each["order"] for each in find_orders(stack, state="cancelled", limit=3)] == [
        elsewhere, d, b]
    assert pages(buyer=buyers[0].phone, limit=1) == [[elsewhere], [a]]
    assert pages(phone=buyers[0].phone, event=sale.id) == [[a]]
    assert pages(phone=buyers[0].phone, state="cancelled") == [[elsewhere]]
    for name, value in [("state", "lost"), ("state", "refused"), ("limit", 201), ("before", "茶"),
                        ("before", "0" * 32), ("buyer", "")]:
        assert_reason(stack.node.admin("GET", "/admin/orders", event=sale.id, **{name: value}),
                      "bad_request", name)


def test_a_mistyped_code_is_found_where_only_one_can_be_meant(stack):
    def codes_found(typed, **filters):
        return [order["coupon"] for order in find_orders(stack, coupon=typed, **filters)]

    sale, other = stack.sale(stock=0), stack.sale(stock=0)
    for each, codes in [(sale, ["53CE051C-24DF", "Twin-77", "TWIN77", "茶-É9"]),
                        (other, ["twin7-7"])]:
        ok(stack.node.admin("POST", f"/admin/events/{each.id}/codes",
                            body="\n".join(codes).encode()))
        assert tally(insist(each, crowd(len(codes)))) == {"ok": len(codes)}

    assert codes_found("53ce051c24df") == codes_found(" 53CE 051C 24DF") == ["53CE051C-24DF"]
    assert codes_found("茶é9") == ["茶-É9"]
    assert codes_found("Twin-77") == ["Twin-77"]
    assert codes_found("twin77") == codes_found("53ce051c24d") == codes_found("-") == []
    assert codes_found("twin77", event=other.id) == ["twin7-7"]
