"""Erasing a person from every store."""

import pytest
from redis import Redis

from support.accounts import me, member, register
from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.helpdesk import cancel, erase, find_orders
from support.logs import MYSQL_OUTAGE
from support.paid_sale import PaidSale
from support.platform import Platform
from support.reconciler import assert_silent

READ_BY_TYPE = {"string": "GET {}", "hash": "HGETALL {}", "list": "LRANGE {} 0 -1",
                "set": "SMEMBERS {}", "zset": "ZRANGE {} 0 -1", "stream": "XRANGE {} - +"}


def everything_in_redis(stack):
    # Latin-1, because some values are binary.
    with Redis("127.0.0.1", stack.redis.port, decode_responses=True, encoding="latin-1") as redis:
        return {key: redis.execute_command(*(word.format(key) for word in read.split()))
                for key in redis.keys() if (read := READ_BY_TYPE.get(redis.type(key)))}


def everything_in_mysql(stack):
    return [stack.mysql.query(f"SELECT * FROM {table}")
            for row in stack.mysql.query("SHOW TABLES") for table in row.values()]


def places_that_know(sale, buyer):
    stack = sale.stack
    places = {"redis": everything_in_redis(stack), "mysql": everything_in_mysql(stack),
              "audit": ok(stack.node.admin("GET", "/admin/audit")),
              "csv": sale.export("orders.csv").body, "jsonl": sale.export("orders.jsonl").body}
    return {name for name, held in places.items() if buyer.phone.removeprefix("+86") in repr(held)}


def test_an_erased_winner_leaves_no_trace_and_the_same_totals(scratch_stack):
    stack = scratch_stack
    sale, (person, bystander) = stack.sale(stock=4), crowd(2)
    ok(cancel(stack, sale.claim(person)["order"], reason=f"Asked by {person.phone}"))
    win, bystanders_win = ok(sale.claim(person)), ok(sale.claim(bystander))
    assert places_that_know(sale, person) == {"redis", "mysql", "csv", "jsonl"}
    totals = sale.totals()
    ok(sale.control("close"))

    assert ok(erase(stack, person.phone.removeprefix("+86"))) == {"erased": 2}
    assert_silent(stack, "--full")

    assert places_that_know(sale, person) == set()
    assert sale.totals() == totals
    assert win["coupon"].encode() not in sale.export("unused.jsonl").body
    [order] = find_orders(stack, coupon=win["coupon"])
    assert (order["unit"], order.get("phone")) == ("sold", None)
    assert_reason(sale.result(person), "no_order")
    assert_reason(sale.claim(Buyer()), "ended")
    assert ok(sale.result(bystander)) == bystanders_win
    trail = stack.node.admin("GET", "/admin/audit")["audit"]
    entry = next(entry for entry in trail if entry["action"] != "export")
    assert (entry["action"], entry["user"], entry["detail"]) == ("erase", "admin", {"orders": 2})


def test_nothing_is_erased_until_all_of_a_persons_sales_are_closed(stack):
    first, second, person = stack.sale(stock=1), stack.sale(stock=1), Buyer()
    ok(first.claim(person))
    ok(second.claim(person))
    ok(first.control("close"))

    assert_reason(erase(stack, person.phone), "conflict", str(second.id))
    assert len(find_orders(stack, phone=person.phone)) == 2

    ok(second.control("close"))
    assert [erase(stack, person.phone)["erased"] for _ in range(2)] == [2, 0]
    assert find_orders(stack, phone=person.phone) == []


def test_orders_adopted_from_a_platform_are_erased_too(stack):
    platform, person = Platform(stack), Buyer()
    platform.write_event("OLD-1", "OLD-2")
    for code in ("OLD-1", "OLD-2"):
        platform.write_old_order(code, person.phone)
    platform.announce()
    ok(platform.sale.control("close"))

    ok(erase(stack, person.phone))

    assert places_that_know(platform.sale, person) == set()
    assert platform.sale.totals() == {"stock": 2, "free": 0, "queued": 0, "sold": 1, "void": 1}


def test_erasing_needs_a_phone(stack):
    for phone in (None, "", "%"):
        assert_reason(erase(stack, phone), "bad_request", "phone")


def test_a_claim_that_is_still_queued_stops_an_erasure(scratch_stack):
    stack = scratch_stack
    stack.apache.restart("SeckillMySQLTimeout 2s", "SeckillCommitWait 100ms")
    sale, person = stack.sale(stock=1), Buyer()
    stack.error_log.expect(MYSQL_OUTAGE)
    with stack.mysql.orders_locked():
        assert_reason(sale.claim(person), "queued")
        assert_reason(erase(stack, person.phone), "unavailable")

    assert_reason(erase(stack, person.phone), "conflict")


@pytest.mark.parametrize("as_1_0_0_stored_them", [False, True])
def test_a_typed_reference_goes_and_a_payment_services_id_stays(stack, as_1_0_0_stored_them):
    sales, person = [PaidSale(stack).create(stock=1) for _ in range(3)], Buyer()
    by_hand, by_service, too_late = [sale.place_order(person) for sale in sales]
    ok(sales[0].amend(by_hand, "paid", payment=f"Cash from {person.phone}"))
    ok(sales[0].pay(by_hand))
    ok(sales[1].pay(by_service))
    ok(sales[2].cancel(person, too_late))
    for sale in sales:
        ok(sale.control("close"))
    assert ok(sales[2].amend(too_late, "paid", payment=f"Cheque of {person.phone}"))["refundDue"]
    if as_1_0_0_stored_them:
        stack.mysql.query("UPDATE payments SET is_typed = NULL WHERE claim_id IN (%s, %s, %s)",
                          by_hand, by_service, too_late)

    assert ok(erase(stack, person.phone)) == {"erased": 3}

    assert places_that_know(sales[0], person) == set()
    assert [(payment["state"], payment["payment"] == f"pay-{order}")
            for order in (by_hand, by_service, too_late)
            for payment in sales[0].record_of(order)["payments"]] == [
        ("applied", False), ("refund_due", True), ("applied", True), ("refund_due", False)]


@pytest.mark.parametrize("named_by", ["phone", "buyer"])
def test_the_orders_and_logins_of_an_account_that_a_restore_lost_are_erased(stack, named_by):
    sale, person = stack.sale(stock=2, buyer="account"), member(stack.node)
    [lost] = find_orders(stack, order=ok(sale.claim(person))["order"])
    stack.mysql.query("DELETE FROM accounts WHERE phone = %s", person.phone)
    again = person.in_another_browser()
    ok(register(stack.node, again))
    ok(sale.claim(again))
    ok(sale.control("close"))

    assert ok(stack.node.admin("POST", "/admin/erase", **{named_by: lost[named_by]})) == {
        "erased": 2}

    assert places_that_know(sale, person) == set()
    assert_reason(me(stack.node, person), "login_required")
