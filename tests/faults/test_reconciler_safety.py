"""The reconciler does no harm beside a rush, beside itself, or when it is killed."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from support.buyer import crowd
from support.damage import Damage
from support.reconciler import assert_silent, halted_sale
from support.sale import tally
from support.tripwire import run_until_request


def assert_sells_out_exactly(sale, winners, stock):
    sale.stack.apache.start()
    assert {sale.result(buyer)["coupon"]: buyer for buyer in winners.values()} == winners
    assert tally(sale.rush(crowd(stock)))["sold_out"] == len(winners)
    sale.check(sold=stock)


def test_runs_in_a_rush_are_silent_and_harmless(scratch_stack):
    sale = scratch_stack.sale(stock=1200)
    with ThreadPoolExecutor(1) as threads:
        rush = threads.submit(sale.rush, crowd(1500))
        for runs in count(1):
            assert_silent(scratch_stack, *(["--full"] if runs % 2 else []))
            if rush.done():
                break

    assert tally(rush.result())["sold_out"] == 300
    sale.check(sold=1200)
    assert scratch_stack.mysql.query("SELECT * FROM repairs") == []


def test_runs_at_once_repair_each_unit_once(scratch_stack):
    sale, winners = halted_sale(scratch_stack, stock=60, sold=30)
    damage = Damage(sale)

    def run_together():
        with ThreadPoolExecutor(3) as threads:
            runs = list(threads.map(scratch_stack.reconciler, ["--full"] * 3))
        assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 3
        assert_silent(scratch_stack, "--full")

    for _ in range(3):
        for code in list(winners)[:10]:
            damage.leak_unit()
            damage.lose_order_in_mysql(code)
        run_together()
        scratch_stack.redis.flush()
        run_together()
    assert_sells_out_exactly(sale, winners, stock=60)


@pytest.mark.parametrize("rebuilding", [False, True], ids=["unit by unit", "rebuilding"])
def test_a_run_killed_at_any_point_is_finished_by_the_next(scratch_stack, tmp_path, rebuilding):
    sale, winners = halted_sale(scratch_stack)
    damage, orders = Damage(sale), set(sale.ledger().orders)

    for last_request in count(1):
        damage.leak_unit()
        damage.lose_order_in_mysql(min(winners))
        if rebuilding:
            damage.lose_order_in_redis(max(winners))
        was_killed = run_until_request(scratch_stack, tmp_path, last_request)
        # Spares the wait for the dead run's lock to lapse.
        scratch_stack.redis.client.hset(f"sk:event:{sale.id}", "lock_ends_ms", 0)

        assert scratch_stack.reconciler("--full").returncode == 0, last_request
        assert_silent(scratch_stack, "--full")
        assert set(sale.ledger().orders) == orders, last_request
        if not was_killed:
            break

    assert last_request > 10
    assert_sells_out_exactly(sale, winners, stock=6)
