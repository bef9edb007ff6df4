"""The real release 1.0.0 is upgraded to this build, node by node, in the middle of a rush."""

import pytest

from support.contract import ok
from support.logs import MYSQL_OUTAGE, RESYNC
from support.paid_sale import PaidSale
from support.recovery import UNDECIDED, insist, wait_for_line
from support.wait import wait_until
from upgrade.traffic import Traffic, at_node, newcomers

pytestmark = pytest.mark.xdist_group("fleet")

SERVED = {"ok", "queued", "paused"}  # none of these is a 503


@pytest.fixture
def traffic(fleet):
    return Traffic(fleet.front)


def migrate(fleet):
    done = fleet.cluster.reconciler("migrate")
    assert done.returncode == 0 and "Applied" in done.stdout, done.stderr


def replace(fleet, traffic, node, as_old=False):
    """As the operations page says: take the node out of HAProxy, restart it, and put it back."""
    with traffic.between_waves():
        fleet.route_around(node)
    fleet.restart(node, as_old)
    with traffic.between_waves():
        fleet.route_around(None)


def pause_and_resume(traffic, pausing, resuming):
    ok(at_node(traffic.free, pausing).control("pause"))
    traffic.wait_for("paused")
    for node in (pausing, resuming):
        wait_until(lambda: at_node(traffic.free, node).event().json.get("state") == "paused")
    ok(at_node(traffic.free, resuming).control("resume"))
    traffic.wait_for("ok")


def order_and_cancel(traffic, ordering, cancelling):
    [buyer] = newcomers(1)
    order = at_node(traffic.paid, ordering).place_order(buyer)
    assert ok(at_node(traffic.paid, cancelling).cancel(buyer, order))["state"] == "cancelled"


def owe_and_return(fleet, old, new):
    """What 1.0.0 leaves owed is listed, and money that has gone back buys nothing there."""
    [buyer] = newcomers(1)
    sale = PaidSale(fleet.front).create(stock=2)
    at_old, at_new = at_node(sale, old), at_node(sale, new)
    order = at_old.place_order(buyer)
    for payment in ("first", "second"):
        ok(at_old.pay(order, payment=payment))
    ok(at_old.amend(order, "cancel"))
    assert [debt["cause"] for debt in at_new.owed()] == ["cancelled", "paid_twice"]

    ok(at_new.refund(order))

    for payment in ("first", "second"):
        assert ok(at_old.pay(order, payment=payment))["state"] == "cancelled"
    assert (at_new.owed(), len(sale.ledger().orders)) == ([], 1)


def flush_redis(fleet, traffic):
    """Within one release too, buyers get 503 until the events are rebuilt."""
    fleet.cluster.error_log.expect(RESYNC)
    fleet.cluster.redis.flush()
    for node in fleet.cluster.nodes:
        for sale, buyers in traffic.buyers.items():
            [buyer] = newcomers(1)
            buyers.append(buyer)
            ok(insist(at_node(sale, node), [buyer])[0])
    assert traffic.take_replies() <= SERVED | UNDECIDED


def upgrade_warning(node):
    checks = ok(node.admin("GET", "/admin/check"))["checks"]
    return next((check for check in checks if check["name"] == "upgrade"), None)


def assert_both_reconcilers_find_nothing(fleet):
    for reconciler in (fleet.old_reconciler, fleet.cluster.reconciler):
        done = reconciler("--full")
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_migrating_first_refuses_no_request(fleet, traffic):
    new, old = fleet.cluster.nodes
    with traffic.flowing():
        traffic.wait_for("ok")
        migrate(fleet)
        replace(fleet, traffic, new)
        wait_until(lambda: "1.0.0 (1)" in upgrade_warning(new)["msg"],
                   "the replaced node's last heartbeat to lapse")
        assert upgrade_warning(new)["status"] == "warning"
        for one, other in ((old, new), (new, old)):
            pause_and_resume(traffic, one, other)
            order_and_cancel(traffic, one, other)
        owe_and_return(fleet, old, new)
        assert traffic.take_replies() <= SERVED

        flush_redis(fleet, traffic)

        replace(fleet, traffic, old)
        traffic.wait_for("ok")
        wait_until(lambda: upgrade_warning(new) is None, "the old node's heartbeat to lapse")
    assert traffic.take_replies() <= SERVED
    traffic.check(new)
    assert_both_reconcilers_find_nothing(fleet)


def test_migrating_last_breaks_no_promise(fleet, traffic):
    fleet.cluster.error_log.expect(MYSQL_OUTAGE)
    new, old = fleet.cluster.nodes
    with traffic.flowing():
        traffic.wait_for("ok")
        replace(fleet, traffic, new)
        wait_for_line(fleet.cluster, "lacks 007.*seckill-reconciler .* migrate")
        assert ok(new.get("/health"))["mysql"] is False
        pause_and_resume(traffic, old, old)
        order_and_cancel(traffic, new, old)
        flush_redis(fleet, traffic)

        replace(fleet, traffic, old)
        traffic.wait_for("queued")
        migrate(fleet)
        fleet.cluster.wait_until_healthy()
        traffic.wait_for("ok")
    assert traffic.take_replies() <= SERVED | UNDECIDED
    traffic.check(new)
    assert_both_reconcilers_find_nothing(fleet)


def test_a_graceful_restart_upgrades_a_node_and_a_restart_takes_it_back(fleet, traffic):
    nodes = fleet.cluster.nodes
    migrate(fleet)
    with traffic.flowing():
        traffic.wait_for("ok")
        old_children = {pid for node in nodes for pid in node.child_pids()}
        for node in nodes:
            fleet.reload_as_new(node)
        wait_until(lambda: all(old_children.isdisjoint(node.child_pids()) for node in nodes),
                   "the old children to end", timeout_s=60)
        traffic.wait_for("ok")
        assert not any(fleet.runs_old_module(node.pid()) for node in nodes)
        assert traffic.take_replies() <= SERVED

        flush_redis(fleet, traffic)  # so that 1.0.0 meets a copy that this build alone has written

        replace(fleet, traffic, nodes[0], as_old=True)
        traffic.wait_for("ok")
    assert traffic.take_replies() <= SERVED
    traffic.check(nodes[1])
    assert_both_reconcilers_find_nothing(fleet)


def test_a_winner_keeps_the_order_whichever_release_closes_the_sale(fleet):
    new, old = fleet.cluster.nodes
    migrate(fleet)
    fleet.restart(new)
    for closing in (old, new):
        sale, (winner, loser) = fleet.cluster.sale(stock=2), newcomers(2)
        win = ok(*insist(at_node(sale, old), [winner]))

        ok(at_node(sale, closing).control("close"))

        for node in (old, new):
            assert ok(at_node(sale, node).result(winner)) == win
            assert at_node(sale, node).result(loser).reason == "no_order"
