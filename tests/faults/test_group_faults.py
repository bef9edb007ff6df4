"""Groups, and the settings of a line, while a store is down or has gone back in time."""

import subprocess

from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.line_sale import LineSale
from support.logs import RESYNC
from support.reconciler import actions, assert_silent, reconcile, strand_claims
from support.sale import MINUTE_MS, now_ms


def mysql_program(stack, name, **options):
    command = [stack.settings[name], *stack.mysql.admin_options(), stack.mysql.database]
    return subprocess.run(command, check=True, capture_output=True, timeout=60, **options).stdout


def states(sale):
    return [row["state"] for row in sale.stack.mysql.query(
        "SELECT state FROM orders WHERE event_id = %s ORDER BY id", sale.id)]


def test_a_restored_mysql_turns_no_draw_and_no_group_into_a_plain_sale(scratch_stack):
    stack, buyer = scratch_stack, Buyer()
    stack.error_log.expect(RESYNC)
    old_size, old_draw = (LineSale(stack).create(stock=1, waitlist=0) for _ in range(2))
    dump = mysql_program(stack, "mysql_dumper")
    ok(old_size.set(group="shoes", stock=2))
    ok(old_draw.set(mode="draw", drawOn=now_ms() + MINUTE_MS))
    new_size = LineSale(stack).create(stock=2, waitlist=0, group="shoes")
    new_draw = LineSale(stack).create_draw(stock=1)
    old_size.place_order(buyer)
    ok(new_draw.enter(Buyer()))
    stack.apache.stop()
    mysql_program(stack, "mysql_client", input=dump)

    stack.reconciler("--full")

    assert_silent(stack, "--full")
    stack.apache.start()
    assert stack.mysql.query("SELECT MAX(version) AS v FROM schema_migrations")[0]["v"] == 7
    assert_reason(old_draw.claim(Buyer()), "draw")
    assert_reason(new_draw.claim(Buyer()), "paused")
    assert old_draw.draw_row()["stage"] == new_draw.draw_row()["stage"] == 0
    ok(old_size.control("close"))
    assert_reason(new_size.claim(buyer), "already_won")


def test_a_second_order_that_a_restored_mysql_meets_is_reported_and_its_code_kept(scratch_stack):
    stack, buyer = scratch_stack, Buyer()
    small, large = (LineSale(stack).create(stock=2, group="shoes") for _ in range(2))
    order = small.place_order(buyer)
    ok(small.control("close"))
    dump = mysql_program(stack, "mysql_dumper")
    ok(small.amend(order, "cancel"))
    large.place_order(buyer)
    stack.apache.stop()
    mysql_program(stack, "mysql_client", input=dump)

    assert actions(reconcile(large, status=1)) == {"conflicts": 1}

    assert (states(small), states(large)) == (["won"], ["cancelled"])
    assert_silent(stack, "--full")


def test_a_claim_that_slips_in_as_the_event_becomes_a_draw_is_refused(scratch_stack):
    sale = LineSale(scratch_stack).create(stock=1)
    strand_claims(sale, [Buyer()])
    scratch_stack.mysql.query("INSERT INTO draws (event_id, secret) VALUES (%s, '')", sale.id)
    scratch_stack.mysql.query("UPDATE events SET mode = 1, draw_on_ms = %s, version = version + 1",
                              now_ms() + MINUTE_MS)

    scratch_stack.reconciler()

    assert states(sale) == ["refused"]
    assert scratch_stack.redis.client.zcard(f"sk:free:{sale.id}") == 1


def test_a_group_has_at_most_fifty_events_that_are_not_closed(scratch_stack):
    first = LineSale(scratch_stack).create(group="shops")
    [row] = scratch_stack.mysql.query("SELECT * FROM events")
    scratch_stack.mysql.query("INSERT INTO events VALUES " + ", ".join(["%s"] * 49),
                              *[tuple((row | {"id": id_}).values()) for id_ in range(1, 50)])
    last = LineSale(scratch_stack).create()

    assert last.set(group="shops")["detail"] == {"rule": "group_limit", "max": 50}
    ok(first.set(desc="a member may still be changed"))
    ok(first.control("close"))
    ok(last.set(group="shops"))
