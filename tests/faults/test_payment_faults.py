"""Paid orders when a store has lost what it knew."""

from support.buyer import Buyer, crowd
from support.contract import ok
from support.logs import REDIS_OUTAGE, RESYNC
from support.paid_sale import PRICE, PaidSale
from support.reconciler import assert_silent, reconcile
from support.recovery import insist


def test_bills_and_payments_survive_the_loss_of_redis(scratch_stack):
    scratch_stack.error_log.expect(RESYNC)
    sale, buyers = PaidSale(scratch_stack).create(stock=2), crowd(2)
    paid, unpaid = [sale.place_order(buyer) for buyer in buyers]
    ok(sale.pay(paid))
    ok(sale.set(price=2 * PRICE))
    before = [ok(sale.result(buyer)) for buyer in buyers]

    scratch_stack.redis.flush()

    assert [ok(reply) for reply in insist(sale, buyers)] == before
    assert ok(sale.pay(unpaid))["state"] == "paid"
    sale.check(sold=2)


def test_a_payment_is_taken_while_redis_is_down(scratch_stack):
    scratch_stack.error_log.expect(RESYNC, REDIS_OUTAGE)
    sale, buyer = PaidSale(scratch_stack).create(stock=1), Buyer()
    order = sale.place_order(buyer)

    with scratch_stack.redis.killed():
        assert ok(sale.pay(order))["state"] == "paid"

    assert [reply["coupon"] for reply in insist(sale, [buyer])] == sale.ledger().codes
    sale.check(sold=1)


def test_an_order_that_redis_knows_as_paid_outlives_an_older_mysql_dump(scratch_stack):
    sale, mysql = PaidSale(scratch_stack).create(stock=2), scratch_stack.mysql
    paid, unpaid = [sale.place_order(buyer) for buyer in crowd(2)]
    tables = ("orders", "order_changes", "payments")
    for table in tables:
        mysql.query(f"CREATE TABLE dumped_{table} AS SELECT * FROM {table}")
    ok(sale.pay(paid))
    scratch_stack.apache.stop()
    for table in tables:
        mysql.query(f"DELETE FROM {table}")
        mysql.query(f"INSERT INTO {table} SELECT * FROM dumped_{table}")
    sale.pass_deadline(paid)
    sale.pass_deadline(unpaid)

    assert reconcile(sale)["expired"] == 1

    assert {order.id: order.state for order in sale.ledger().orders} == {
        paid: "paid", unpaid: "expired"}
    assert scratch_stack.redis.client.get(f"count:{sale.id}") == "1"
    assert_silent(scratch_stack, "--full")
