"""The module leaves alone a database whose schema it does not know, and says what to do."""

from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.logs import MYSQL_OUTAGE
from support.recovery import insist
from support.sale import Sale, now_ms
from support.wait import wait_until


def start_and_wait_for_advice(stack, advice):
    stack.error_log.expect(MYSQL_OUTAGE)
    stack.apache.start(wait=False)
    wait_until(lambda: stack.error_log.lines(advice), f"the log to say {advice}")


def test_a_newer_schema_is_not_written_to(scratch_stack):
    stack = scratch_stack
    stack.apache.stop()
    stack.mysql.query("INSERT INTO schema_migrations (version, name) VALUES (999, 'future')")

    start_and_wait_for_advice(stack, "Upgrade")

    wait_until(lambda: stack.node.get("/health").status == 200, "Redis to be reached")
    assert ok(stack.node.get("/health")) == {"redis": True, "mysql": False}
    assert_reason(Sale(stack).set(effectOn=now_ms(), duration="1h", stock=1), "unavailable")
    assert stack.mysql.query("SELECT id FROM events") == []


def test_a_later_releases_additions_are_no_obstacle(scratch_stack):
    stack = scratch_stack
    stack.mysql.query("INSERT INTO schema_additions (number, name) VALUES (999, 'future')")
    stack.mysql.query("ALTER TABLE orders ADD future INT NOT NULL DEFAULT 0 FIRST")
    stack.apache.restart()

    sale = stack.sale(stock=1)
    ok(insist(sale, [Buyer()])[0])
    sale.check(sold=1)


def test_migrate_brings_a_running_apache_into_service(scratch_stack):
    stack = scratch_stack
    stack.apache.stop()
    stack.mysql.drop_tables()
    start_and_wait_for_advice(stack, "seckill-reconciler .* migrate")

    assert stack.reconciler("migrate").returncode == 0

    stack.wait_until_healthy()
    stack.sale(stock=1).check(sold=0)
