"""Each finding and its repair, with no Apache to help."""

import subprocess

from support.buyer import Buyer, crowd
from support.contract import assert_reason
from support.damage import Damage
from support.logs import RESYNC
from support.platform import Platform
from support.reconciler import (actions, assert_silent, halted_sale, reconcile,
                                rehearse_and_repair, repairs, strand_claims)
from support.sale import HOUR_MS, tally


def assert_wins_stand(sale, winners):
    sale.stack.apache.start()
    assert {sale.result(buyer)["coupon"]: buyer for buyer in winners.values()} == winners
    sale.check(sold=len(winners))


def mysql_program(stack, program, **options):
    return subprocess.run([program, *stack.mysql.admin_options(), stack.mysql.database], check=True,
                          capture_output=True, timeout=60, **options).stdout


def test_claims_that_were_never_recorded_are_completed(scratch_stack):
    sale, buyers = scratch_stack.sale(stock=5), crowd(3)
    strand_claims(sale, buyers)

    assert rehearse_and_repair(sale) == {"completed": 3}

    scratch_stack.apache.start()
    assert tally(sale.result(buyer) for buyer in buyers) == {"ok": 3}
    sale.check(sold=3)


def test_wins_since_a_restored_dump_are_completed(scratch_stack):
    stack = scratch_stack
    sale, early, late = stack.sale(stock=6), crowd(2), crowd(6)
    replies = sale.rush(early)
    dump = mysql_program(stack, stack.settings["mysql_dumper"])
    assert sale.set(stock=9).reason == "ok"
    replies += sale.rush(late)
    stack.apache.stop()
    mysql_program(stack, stack.settings["mysql_client"], input=dump)

    done = actions(reconcile(sale))

    assert done == {"adopted": 3, "completed": 4}
    assert_silent(stack, "--full")
    assert_wins_stand(sale, {reply["coupon"]: buyer for reply, buyer in zip(replies, early + late)})


def test_a_leaked_unit_is_refunded_and_another_buyer_wins_it(scratch_stack):
    sale, _ = halted_sale(scratch_stack, stock=4, sold=3)
    code = Damage(sale).leak_unit()
    scratch_stack.apache.start()
    sale.wait_for_state("sold_out")

    assert actions(reconcile(sale)) == {"refunded": 1}

    sale.wait_for_state("open")
    assert sale.claim(Buyer())["coupon"] == code
    assert_reason(sale.claim(Buyer()), "sold_out")
    assert repairs(sale) == [("refunded", code)]
    sale.check(sold=4)


def test_an_ended_order_frees_or_voids_its_unit_as_mysql_says(scratch_stack):
    sale, (released, voided, _) = halted_sale(scratch_stack, stock=3, sold=3)
    Damage(sale).release_order_in_mysql(released)
    Damage(sale).void_order_in_mysql(voided)

    assert rehearse_and_repair(sale) == {"refunded": 1, "restored": 1}

    scratch_stack.apache.start()
    assert sale.totals() == {"stock": 3, "free": 1, "queued": 0, "sold": 1, "void": 1}
    assert sale.claim(Buyer())["coupon"] == released


def test_what_redis_lacks_or_has_wrong_is_rebuilt(scratch_stack):
    sale, winners = halted_sale(scratch_stack)
    redis = scratch_stack.redis.client

    Damage(sale).lose_order_in_redis(min(winners))
    assert rehearse_and_repair(sale, "--full") == {"restored": 1, "rebuilt": True}

    redis.incrby(f"count:{sale.id}", 2)
    assert rehearse_and_repair(sale) == {"rebuilt": True}

    for key in ("count", "sn", "sk:buyers", "sk:log", "sk:event", "sk:free"):
        assert redis.delete(f"{key}:{sale.id}")
        assert rehearse_and_repair(sale)["rebuilt"], key

    redis.flushall()
    assert rehearse_and_repair(sale) == {"restored": 3, "rebuilt": True}
    assert_wins_stand(sale, winners)


def test_a_change_that_never_reached_redis_is_published(scratch_stack):
    sale, _ = halted_sale(scratch_stack)
    scratch_stack.mysql.query("UPDATE events SET description = 'New', version = version + 1")

    assert rehearse_and_repair(sale) == {"rebuilt": True}

    assert scratch_stack.redis.client.hget(f"event:{sale.id}", "desc") == "New"


def test_counts_that_agree_by_accident_are_found_by_flag_and_when_due(scratch_stack):
    sale, winners = halted_sale(scratch_stack)
    damage, redis = Damage(sale), scratch_stack.redis.client

    def swap_a_sold_unit_for_a_free_one():
        redis.zadd(f"sk:free:{sale.id}", {min(winners): 0})
        redis.zpopmax(f"sk:free:{sale.id}")
        damage.lose_order_in_redis(min(winners))
        assert_silent(scratch_stack)

    found = {"refunded": 1, "restored": 1, "rebuilt": True}
    swap_a_sold_unit_for_a_free_one()
    assert rehearse_and_repair(sale, "--full") == found

    swap_a_sold_unit_for_a_free_one()
    scratch_stack.mysql.query(
        "UPDATE reconciliations SET full_due_at_ms = full_due_at_ms - %s", HOUR_MS)
    assert rehearse_and_repair(sale) == found
    assert not reconcile(sale)["full"]
    assert_wins_stand(sale, winners)


def test_a_conflict_is_reported_on_every_run_and_never_freed(scratch_stack):
    sale, _ = halted_sale(scratch_stack, stock=3, sold=3)
    code, _, later_code = sale.ledger().codes
    Damage(sale).replace_order_in_mysql(code, Buyer().phone)

    assert actions(reconcile(sale, "--full", status=1)) == {"conflicts": 1}
    again = scratch_stack.reconciler()
    assert again.returncode == 1 and "A conflict is" in again.stdout
    assert set(repairs(sale)) == {("conflict", code)}

    Damage(sale).lose_order_in_redis(later_code)
    assert actions(reconcile(sale, status=1)) == {"conflicts": 1, "restored": 1, "rebuilt": True}
    assert_silent(scratch_stack, "--full")
    scratch_stack.apache.start()
    assert_reason(sale.claim(Buyer()), "sold_out")


def test_a_platforms_event_is_adopted_as_it_is_written(scratch_stack):
    scratch_stack.error_log.expect(RESYNC)
    scratch_stack.apache.stop()
    platform, veteran = Platform(scratch_stack), Buyer()
    sale = platform.sale
    platform.list_event()
    assert_silent(scratch_stack)

    platform.describe_event()
    platform.add_codes("A", "B")
    platform.write_old_order("A", veteran.phone)
    assert reconcile(sale, "--dry-run", status=1)["adopted"] == 2
    assert sale.ledger().codes == []
    assert actions(reconcile(sale)) == {"adopted": 2}
    platform.add_codes("C", first_index=3)
    assert rehearse_and_repair(sale) == {"adopted": 1}

    scratch_stack.apache.start()
    sale.wait_for_state("open")
    assert_reason(sale.claim(veteran), "already_won")
    assert sale.claim(Buyer())["coupon"] == "B"
    sale.check(sold=2)


def test_a_second_code_shown_to_one_buyer_ends_as_void(scratch_stack):
    sale, winners = halted_sale(scratch_stack, stock=2, sold=2)
    disputed, kept = sale.ledger().codes
    Damage(sale).lose_order_in_mysql(disputed)
    scratch_stack.mysql.query("UPDATE orders SET buyer = %s WHERE code = %s",
                              winners[disputed].phone, kept)
    assert actions(reconcile(sale, status=1)) == {"conflicts": 2}

    scratch_stack.redis.client.delete(f"count:{sale.id}")
    assert actions(reconcile(sale, status=1)) == {"conflicts": 2, "rebuilt": True}

    assert_silent(scratch_stack)
    scratch_stack.apache.start()
    assert sale.totals() == {"stock": 2, "free": 0, "queued": 0, "sold": 1, "void": 1}
