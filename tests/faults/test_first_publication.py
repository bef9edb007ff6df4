"""An event's first publication is no repair, even if it is cut short or overtaken."""

import subprocess
from contextlib import contextmanager

import pytest

from support.reconciler import actions, assert_silent, halted_sale, reconcile, repairs
from support.sale import Sale
from support.wait import wait_until

# The first connection to raise a fence waits, before it has locked any row, for the lock 'resume'.
STALL_FIRST_FENCE = """
    CREATE TRIGGER {0}.stall BEFORE INSERT ON {0}.fences FOR EACH ROW
    IF GET_LOCK('stalled', 0) THEN DO GET_LOCK('resume', 60); END IF"""


@pytest.fixture
def unpublished(scratch_stack):
    """An event of three units that only MySQL has, with no Apache to publish it."""
    mysql = scratch_stack.mysql
    model, _ = halted_sale(scratch_stack, stock=3, sold=1)
    sale = Sale(scratch_stack)
    [row] = mysql.query("SELECT * FROM events")
    mysql.query("INSERT INTO events VALUES %s", tuple((row | {"id": sale.id}).values()))
    mysql.query("INSERT INTO serials (event_id, sequence, code, score)"
                " SELECT %s, sequence, code, score FROM serials WHERE event_id = %s",
                sale.id, model.id)
    return sale


def fence_of(sale):
    rows = sale.stack.mysql.query("SELECT generation FROM fences WHERE event_id = %s", sale.id)
    return rows[0]["generation"] if rows else 0


def let_the_lock_lapse(sale):
    sale.stack.redis.client.hset(f"sk:event:{sale.id}", "lock_ends_ms", 0)


@contextmanager
def publisher(sale):
    command = [*sale.stack.settings["reconciler"], "--event", str(sale.id)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def kill_a_publisher_after_its_fence(sale):
    old_fence = fence_of(sale)
    with sale.stack.mysql.connect() as obstacle:
        obstacle.cursor().execute("LOCK TABLES withdrawn_serials WRITE")
        with publisher(sale):
            wait_until(lambda: fence_of(sale) != old_fence, "the fence")
    assert sale.stack.redis.client.hget(f"sk:event:{sale.id}", "version") is None
    let_the_lock_lapse(sale)


def test_a_first_publication_that_was_cut_short_is_finished_in_silence(unpublished):
    kill_a_publisher_after_its_fence(unpublished)

    assert actions(reconcile(unpublished)) == {}

    assert repairs(unpublished) == []
    assert unpublished.stack.redis.client.zcard(f"sk:free:{unpublished.id}") == 3
    assert_silent(unpublished.stack, "--full")


def test_a_repair_that_was_cut_short_is_still_reported(scratch_stack):
    sale, _ = halted_sale(scratch_stack, sold=3)
    scratch_stack.redis.flush()
    kill_a_publisher_after_its_fence(sale)

    assert actions(reconcile(sale)) == {"rebuilt": True, "restored": 3}


def test_an_overtaken_publisher_leaves_its_successors_fence(unpublished):
    mysql, database = unpublished.stack.mysql, unpublished.stack.settings["database"]
    mysql.query_as_admin(STALL_FIRST_FENCE.format(database))
    try:
        with mysql.connect() as obstacle:
            obstacle.cursor().execute("DO GET_LOCK('resume', 0)")
            with publisher(unpublished) as overtaken:
                wait_until(lambda: mysql.query("SELECT IS_USED_LOCK('stalled') AS id")[0]["id"])
                let_the_lock_lapse(unpublished)
                assert actions(reconcile(unpublished)) == {}
                fence = fence_of(unpublished)

                obstacle.cursor().execute("DO RELEASE_LOCK('resume')")

                assert (overtaken.communicate(timeout=30)[0], overtaken.returncode) == ("", 0)
    finally:
        mysql.query_as_admin(f"DROP TRIGGER {database}.stall")
    assert (fence_of(unpublished), repairs(unpublished)) == (fence, [])
