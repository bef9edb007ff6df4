"""A graceful restart changes the crew under the requests that are waiting for it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support.buyer import crowd
from support.logs import MYSQL_OUTAGE
from support.recovery import poll_result, rush_through
from support.sale import tally
from support.wait import wait_until


@pytest.mark.both_mpms
def test_a_graceful_restart_in_a_rush_fails_no_request(scratch_stack):
    node = scratch_stack.node
    old_children = set(node.child_pids())

    reasons = rush_through(scratch_stack, lambda _sale: scratch_stack.apache.reload(), stock=500)

    assert reasons <= {"ok", "sold_out", "queued"}
    wait_until(lambda: old_children.isdisjoint(node.child_pids()), "the old children to end")


@pytest.mark.parametrize("scratch_stack", ["prefork"], indirect=True)
def test_waiting_claims_get_202_when_no_new_child_has_room_to_start(scratch_stack):
    """With no crew they would wait past SeckillCommitWait, for the time-out that gives 503."""
    stack, workers = scratch_stack, 4
    stack.error_log.expect("MaxRequestWorkers", MYSQL_OUTAGE)
    stack.apache.restart(
        "SeckillCommitWait 2s", "MinSpareServers 1",
        *(f"{name} {workers}" for name in ("ServerLimit", "MaxRequestWorkers", "StartServers")))
    sale, buyers = stack.sale(stock=workers), crowd(workers)

    with ThreadPoolExecutor() as background, stack.mysql.orders_locked():
        rush = background.submit(sale.rush, buyers)
        wait_until(lambda: stack.redis.client.get(f"count:{sale.id}") == str(workers),
                   "every worker to hold a claim")
        stack.apache.reload()

        assert tally(rush.result()) == {"queued": workers}

    assert tally(poll_result(sale, buyer) for buyer in buyers) == {"ok": workers}
    sale.check(sold=workers)
