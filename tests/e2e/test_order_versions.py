"""An operator's change is made only to the version of an order that they saw."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.paid_sale import PaidSale
from support.wait import wait_until


@pytest.fixture
def sale(stack):
    return PaidSale(stack).create(stock=2)


def test_a_change_to_an_order_that_has_moved_on_is_refused(sale):
    paid, cancelled = sale.place_order(Buyer()), sale.place_order(Buyer())
    ok(sale.pay(paid))
    ok(sale.amend(cancelled, "cancel", ifVersion=1))
    before = [sale.record_of(order) for order in (paid, cancelled)]

    for order, state in [(paid, "paid"), (cancelled, "cancelled")]:
        for action in ("cancel", "paid", "ship"):
            for version in (0, 1, 3):
                assert_reason(sale.amend(order, action, ifVersion=version), "conflict", state)
    assert_reason(sale.amend(paid, "ship", ifVersion="x"), "bad_request", "ifVersion")

    assert [sale.record_of(order) for order in (paid, cancelled)] == before
    assert ok(sale.amend(paid, "ship", ifVersion=2))["version"] == 3


def test_of_two_operators_who_saw_the_same_version_one_is_refused(stack, sale):
    """Both have read the order by the time that either can lock it."""
    def both_wait_for_the_lock():
        return len(stack.mysql.query(
            "SELECT id FROM information_schema.processlist WHERE info LIKE %s"
            " AND id <> CONNECTION_ID()", f"%{order}%FOR UPDATE")) == 2

    for actions in [("paid", "paid"), ("cancel", "cancel")]:
        order = sale.place_order(Buyer())
        with ThreadPoolExecutor() as threads, stack.mysql.orders_locked():
            replies = [threads.submit(sale.amend, order, each, ifVersion=1) for each in actions]
            wait_until(both_wait_for_the_lock)

        assert sorted(reply.result().status for reply in replies) == [200, 409]
        assert sale.record_of(order)["version"] == 2
