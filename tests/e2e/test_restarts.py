"""Apache holds nothing that it cannot load again."""

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.sale import tally
from support.wait import wait_until


def test_a_restarted_apache_loads_its_events_and_knows_its_winners(scratch_stack):
    sold_out, running, winner = scratch_stack.sale(stock=1), scratch_stack.sale(stock=2), Buyer()
    win = ok(sold_out.claim(winner))

    scratch_stack.apache.restart()

    assert ok(sold_out.claim(winner)) == win
    assert_reason(sold_out.claim(Buyer()), "sold_out")
    ok(running.claim(winner))
    sold_out.check(sold=1)
    running.check(sold=1)


def test_a_graceful_restart_does_not_interrupt_a_sale(scratch_stack):
    sale, node = scratch_stack.sale(stock=30), scratch_stack.node
    old_children = set(node.child_pids())
    assert tally(sale.rush(crowd(10))) == {"ok": 10}

    scratch_stack.apache.reload()

    assert tally(sale.rush(crowd(10))) == {"ok": 10}
    wait_until(lambda: old_children.isdisjoint(node.child_pids()), "the old children to end")
    assert tally(sale.rush(crowd(20))) == {"ok": 10, "sold_out": 10}
    sale.check(sold=30)
