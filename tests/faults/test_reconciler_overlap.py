"""Runs do not pile up behind another run's check, and leave nothing urgent to it."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.buyer import Buyer
from support.damage import Damage
from support.logs import RESYNC
from support.paid_sale import PaidSale
from support.processes import frozen_process
from support.reconciler import actions, assert_silent, halted_sale, reconcile
from support.wait import wait_until

# Holds up only the first run that comes by.
STALL = """CREATE TRIGGER stall BEFORE INSERT ON {table} FOR EACH ROW
    IF NEW.event_id = {event} THEN
        IF GET_LOCK('stalled', 0) THEN DO GET_LOCK('resume', 60); END IF;
    END IF"""
NOTING_A_REPAIR, SAVING_ITS_RESULT = "repairs", "reconciliations"


@pytest.fixture
def stalled_run(scratch_stack, tmp_path):
    """Gives a run that has stopped inside its check of the sale, and the way to let it go on."""
    mysql = scratch_stack.mysql
    program, _, config = scratch_stack.settings["reconciler"]
    patient = tmp_path / "patient.conf"
    patient.write_text(Path(config).read_text() + "mysql_timeout = 60s\n")

    @contextmanager
    def start(sale, table, *options):
        mysql.query_as_admin(STALL.format(table=table, event=sale.id))
        with mysql.connect() as obstacle:
            obstacle.query("DO GET_LOCK('resume', 0)")
            with subprocess.Popen([program, "--config", patient, *options]) as run:
                try:
                    wait_until(lambda: mysql.query("SELECT IS_USED_LOCK('stalled') s")[0]["s"])
                    yield run, lambda: obstacle.query("DO RELEASE_LOCK('resume')")
                finally:
                    run.kill()

    return start


def make_all_checks_due(stack):
    stack.mysql.query("UPDATE reconciliations SET full_due_at_ms = 1")


def test_a_second_run_does_all_but_the_check_under_way(scratch_stack, stalled_run):
    stack = scratch_stack
    stack.error_log.expect(RESYNC)
    checked = PaidSale(stack).create(stock=3)
    order = checked.place_order(Buyer())
    leaking, broken = stack.sale(stock=2), stack.sale(stock=2)
    stack.apache.stop()
    Damage(checked).leak_unit()

    with stalled_run(checked, NOTING_A_REPAIR) as (first, resume):
        checked.pass_deadline(order)
        Damage(leaking).leak_unit()
        stack.redis.client.delete(f"sk:free:{broken.id}")

        second = stack.reconciler()

        assert (second.returncode, second.stderr) == (1, ""), "the first leak is still there"
        rows = {int(line.split()[0]): line for line in second.stdout.splitlines()[1:]}
        assert rows[checked.id].endswith(
            "Expired 1 unpaid orders.  Its check is left to another run.")
        assert rows[leaking.id].split()[1:] == ["2", "1", "0", "0", "1", "0", "0"]
        assert "Rebuilt" in rows[broken.id]
        resume()
        assert first.wait(20) == 0
    assert_silent(stack, "--full", "--dry-run")


def test_one_run_at_a_time_makes_routine_checks(scratch_stack, stalled_run):
    stack, early = scratch_stack, scratch_stack.sale(stock=1)
    late, _ = halted_sale(stack)
    assert_silent(stack)
    make_all_checks_due(stack)

    with stalled_run(early, SAVING_ITS_RESULT) as (first, resume):
        assert_silent(stack)
        assert reconcile(late).items() >= {"full": False, "leftToAnotherRun": True}.items()
        assert reconcile(late, "--dry-run")["full"]
        stack.mysql.query("UPDATE reconciliations SET conflicts = 2 WHERE event_id = %s", late.id)
        assert actions(reconcile(late, status=1)) == {"conflicts": 2}
        resume()
        assert first.wait(20) == 0

    assert stack.mysql.query("SELECT was_full, conflicts FROM reconciliations") == [
        {"was_full": 1, "conflicts": 0}] * 2
    assert [run["exit_status"] for run in stack.mysql.query(
        "SELECT exit_status FROM reconciler_runs ORDER BY id")] == [0, 0, 0, 0, 1]


def test_a_check_on_request_is_never_left_to_another_run(scratch_stack, stalled_run):
    sale, _ = halted_sale(scratch_stack)
    Damage(sale).leak_unit()

    with stalled_run(sale, NOTING_A_REPAIR, "--full"):
        assert actions(reconcile(sale, "--full")) == {"refunded": 1}


@pytest.mark.parametrize("fate", ["killed", "frozen"])
def test_a_run_that_stops_loses_its_check_to_the_next(scratch_stack, stalled_run, fate):
    sale, _ = halted_sale(scratch_stack)
    Damage(sale).leak_unit()

    with stalled_run(sale, NOTING_A_REPAIR) as (first, resume), frozen_process(first.pid):
        if fate == "killed":
            first.kill()
        resume()

        wait_until(lambda: scratch_stack.reconciler().returncode == 0, "a run to take over")

        assert_silent(scratch_stack, "--full", "--dry-run")


def test_a_run_that_waits_for_a_publisher_has_seen_to_the_other_events(scratch_stack):
    stack, locked = scratch_stack, scratch_stack.sale(stock=1)
    broken, _ = halted_sale(stack)
    redis = stack.redis.client
    redis.hset(f"sk:event:{locked.id}",
               mapping={"lock": redis.hget("sk:root", "epoch") + "other", "lock_ends_ms": 2**45})
    redis.delete(f"sk:free:{broken.id}")

    with subprocess.Popen(stack.settings["reconciler"]) as run:
        try:
            wait_until(lambda: redis.exists(f"sk:free:{broken.id}"), "the later event's rebuild")
        finally:
            redis.hset(f"sk:event:{locked.id}", "lock_ends_ms", 0)

    assert run.returncode == 0
