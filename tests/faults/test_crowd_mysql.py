"""A crowd hurts nobody else: how requests share MySQL, and keep their connections."""

from contextlib import ExitStack, contextmanager, suppress

import pymysql
import pytest

from support.buyer import Buyer, crowd
from support.client import Exchange
from support.contract import assert_reason, ok
from support.logs import MYSQL_OUTAGE, REDIS_OUTAGE, RESYNC
from support.paid_sale import PaidSale
from support.rush import send_together
from support.sale import tally
from support.wait import wait_until

PATIENT = "SeckillMySQLTimeout 60s"
BUYERS_CONNECTIONS = 2  # half of the default
LOSER = {"Cookie": "DM_SK_UID=" + "5a" * 16}


@contextmanager
def held_up(mysql, writes, condition="TRUE"):
    """During the block, such writes stand still. Gives a function that counts them."""
    def count():
        return sum(row["State"] == "User lock" for row in mysql.query_as_admin("SHOW PROCESSLIST"))

    mysql.query_as_admin(
        f"CREATE TRIGGER hold_up BEFORE {writes} FOR EACH ROW"
        f" SET @passed = IF({condition}, GET_LOCK('barrier', 60) + RELEASE_LOCK('barrier'), 0)")
    with mysql.connect() as session, session.cursor() as cursor:
        cursor.execute("DO GET_LOCK('barrier', 60)")
        yield count


def open_my_orders(stack, times, at_once=1):
    requests = [stack.node.request("GET", "/orders", headers=LOSER)] * times
    return [reply for _, reply in send_together(requests, at_once)]


def connections_made_for(stack, requests):
    with stack.mysql.connect() as session, session.cursor() as cursor:
        def made():
            cursor.execute("SHOW GLOBAL STATUS LIKE 'Connections'")
            return int(cursor.fetchone()["Value"])

        before = made()
        assert tally(open_my_orders(stack, requests)) == {"ok": requests}
        return made() - before


@pytest.mark.both_mpms
def test_buyers_who_fill_their_share_stop_no_payment_sale_or_pause(scratch_stack):
    stack = scratch_stack
    stack.apache.restart(PATIENT)
    sale, quitters = PaidSale(stack).create(stock=4), crowd(BUYERS_CONNECTIONS)
    given_up = [sale.place_order(buyer) for buyer in quitters]
    kept = sale.place_order(Buyer())

    with held_up(stack.mysql, "UPDATE ON orders", "NEW.state = 'cancelled'") as count_held:
        cancellations = [
            Exchange(stack.node.request("POST", f"/orders/{order}/cancel", buyer.cookie_header()))
            for buyer, order in zip(quitters, given_up)]
        wait_until(lambda: count_held() == BUYERS_CONNECTIONS, "the buyers' share to fill")
        waiting = [Exchange(stack.node.request("GET", "/orders", LOSER)) for _ in range(12)]

        assert ok(sale.pay(kept))["state"] == "paid"
        ok(sale.claim(Buyer()))
        ok(sale.control("pause"))
        for reply in [exchange.finish() for exchange in waiting]:
            assert_reason(reply, "busy")
            assert reply.headers["Retry-After"]
        assert count_held() == BUYERS_CONNECTIONS

    assert [ok(each.finish())["state"] for each in cancellations] == ["cancelled"] * len(quitters)
    assert ok(stack.node.get("/orders", headers=LOSER))["orders"] == []


def test_a_notice_does_not_wait_for_other_changes_to_be_copied(scratch_stack):
    stack = scratch_stack
    stack.apache.restart(PATIENT)
    sale, buyers = PaidSale(stack).create(stock=2), crowd(2)
    first, second = [sale.place_order(buyer) for buyer in buyers]

    with held_up(stack.mysql, "UPDATE ON order_changes") as count_held:
        ok(sale.pay(first))
        wait_until(count_held, "resync to note the first copy")
        ok(sale.pay(second))
        assert ok(sale.result(buyers[1]))["state"] == "paid"

    wait_until(lambda: not stack.mysql.query("SELECT 1 FROM order_changes WHERE uncopied"),
               "every change to be noted as copied")
    sale.check(sold=2)


def test_a_late_payment_gives_up_on_a_stalled_queue_and_does_not_record_it(scratch_stack):
    stack = scratch_stack
    stack.apache.restart(PATIENT)
    stack.error_log.expect("The work has taken too long")
    sale = PaidSale(stack).create(stock=2)
    late, timely = [sale.place_order(buyer) for buyer in crowd(2)]
    sale.pass_deadline(late)

    with held_up(stack.mysql, "INSERT ON orders") as count_held:
        assert_reason(sale.pay(late), "unavailable")
        assert count_held() == 1  # the recorder
        assert ok(sale.pay(timely))["state"] == "paid"

    [reply] = sale.pay_until_acknowledged(late)
    assert ok(reply)["state"] == "paid"
    sale.check(sold=2)


def test_a_late_payment_is_stored_while_redis_is_down_and_applied_afterwards(scratch_stack):
    stack = scratch_stack
    stack.error_log.expect(RESYNC, REDIS_OUTAGE)
    sale = PaidSale(stack).create(stock=1)
    late = sale.place_order(Buyer())
    sale.pass_deadline(late)

    with stack.redis.killed():
        wait_until(lambda: stack.error_log.lines(REDIS_OUTAGE), "the outage to be noticed")
        assert_reason(sale.pay(late), "unavailable")
        assert stack.mysql.query("SELECT state FROM payments") == [{"state": "late"}]

    [reply] = sale.pay_until_acknowledged(late)
    assert ok(reply)["state"] == "paid"
    sale.check(sold=1)


def test_connections_are_kept_while_mysql_has_room_and_replaced_when_lost(scratch_stack):
    stack, mysql = scratch_stack, scratch_stack.mysql
    stack.error_log.expect(MYSQL_OUTAGE)
    assert connections_made_for(stack, 60) < 30

    with mysql.connect() as session, session.cursor() as cursor:
        cursor.execute("SELECT id FROM information_schema.processlist WHERE id <> CONNECTION_ID()")
        for row in cursor.fetchall():
            with suppress(pymysql.OperationalError):  # It has just ended.
                cursor.execute("KILL %s", row["id"])
    assert tally(open_my_orders(stack, 20)) == {"ok": 20}

    [usual] = mysql.query("SELECT @@max_connections AS most")
    with ExitStack() as others:
        others.callback(mysql.query_as_admin, f"SET GLOBAL max_connections = {usual['most']}")
        mysql.query_as_admin("SET GLOBAL max_connections = 60")
        for _ in range(30):
            others.enter_context(mysql.connect())
        wait_until(lambda: connections_made_for(stack, 10) >= 10, "no connection to be kept")
