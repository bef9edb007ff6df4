"""Redis answers, but has lost scripts, keys or its latest writes."""

import shutil
from pathlib import Path

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.logs import LOCK_WAIT_TIMEOUT, REDIS_OUTAGE, RESYNC
from support.recovery import insist, rush_through, visitors
from support.sale import tally
from support.wait import wait_until

PUBLIC_KEYS = ["events", "cur_eid", "event:{id}", "sn:{id}", "count:{id}", "tr:{id}:{code}"]
PRIVATE_KEYS = ["sk:root", "sk:queue", "sk:verdicts",
                "sk:event:{id}", "sk:free:{id}", "sk:buyers:{id}", "sk:log:{id}"]


@pytest.fixture
def stack_to_damage(scratch_stack):
    scratch_stack.error_log.expect(RESYNC)
    return scratch_stack


def sell(sale, count):
    """Each new winner, with the reply that they must get for ever."""
    buyers = visitors(sale, count)
    return {buyer: ok(reply) for buyer, reply in zip(buyers, insist(sale, buyers))}


def assert_six_sold_and_four_free(sale, wins):
    # The newcomers go first, to be offered any unit that the damage has wrongly freed.
    assert tally(insist(sale, visitors(sale, 10))) == {"ok": 4, "sold_out": 6}
    assert [ok(reply) for reply in insist(sale, list(wins))] == list(wins.values())
    sale.check(sold=10)


def name_key(pattern, sale, wins):
    return pattern.format(id=sale.id, code=next(iter(wins.values()))["coupon"])


def test_the_lists_of_keys_are_complete(scratch_stack):
    sale = scratch_stack.sale(stock=2)
    wins = sell(sale, 1)
    wait_until(lambda: scratch_stack.redis.client.exists("cur_eid"), "cur_eid")

    assert set(scratch_stack.redis.client.keys()) == {
        name_key(pattern, sale, wins) for pattern in PUBLIC_KEYS + PRIVATE_KEYS}


@pytest.mark.parametrize("patterns", [PUBLIC_KEYS, PRIVATE_KEYS], ids=["public", "private"])
def test_any_one_key_can_be_deleted(stack_to_damage, patterns):
    redis = stack_to_damage.redis.client
    for pattern in patterns:  # on one stack, because a reset takes longer than a case
        print("deleting", pattern)
        sale = stack_to_damage.sale(stock=10)
        wins = sell(sale, 6)
        key = name_key(pattern, sale, wins)

        wait_until(lambda: redis.delete(key), f"{key} to be deleted")

        assert_six_sold_and_four_free(sale, wins)
        if pattern in PUBLIC_KEYS:
            wait_until(lambda: redis.exists(key), f"{key} to be back")


@pytest.mark.both_mpms
def test_all_keys_are_deleted_in_a_rush(scratch_stack):
    scratch_stack.error_log.expect(RESYNC)

    reasons = rush_through(scratch_stack, lambda _sale: scratch_stack.redis.flush())

    assert reasons <= {"ok", "sold_out", "queued", "unavailable", "busy"}


def test_all_keys_can_be_deleted(stack_to_damage):
    sale = stack_to_damage.sale(stock=10)
    wins = sell(sale, 6)

    stack_to_damage.redis.flush()

    assert_six_sold_and_four_free(sale, wins)


def test_a_claim_is_completed_although_its_queue_is_deleted(stack_to_damage):
    stack = stack_to_damage
    sale, buyers = stack.sale(stock=3), crowd(2)
    with stack.mysql.orders_locked():
        # The recorder is stuck with the first claim, so it has not read the second.
        for buyer in buyers:
            assert_reason(sale.claim(buyer), "queued")
        stack.redis.client.delete("sk:queue")

    for buyer in buyers:
        wait_until(lambda: sale.result(buyer).status == 200, "the order")
    sale.check(sold=2)


def test_a_queue_entry_that_cannot_be_read_is_reported_and_loses_no_claim(stack_to_damage):
    stack, redis = stack_to_damage, stack_to_damage.redis.client
    stack.error_log.expect("has a line that is no claim")
    sale, buyers = stack.sale(stock=3), crowd(2)
    with stack.mysql.orders_locked():
        for buyer in buyers:
            assert_reason(sale.claim(buyer), "queued")
        entry_id, entry = redis.xrange("sk:queue")[-1]
        damaged = {**entry, "claims": entry["claims"] + "\ta sixth column"}
        redis.pipeline().xdel("sk:queue", entry_id).xadd("sk:queue", damaged).execute()

    for buyer in buyers:
        wait_until(lambda: sale.result(buyer).status == 200, "the order")
    sale.check(sold=2)
    assert len(stack.error_log.lines("has a line that is no claim")) == 1


def test_an_old_snapshot_is_loaded_in_place(stack_to_damage):
    stack = stack_to_damage
    stack.error_log.expect(REDIS_OUTAGE)  # it answers LOADING for a moment
    sale = stack.sale(stock=10)
    wins = sell(sale, 2)
    stack.redis.take_snapshot()
    wins |= sell(sale, 4)

    stack.redis.load_snapshot()

    assert_six_sold_and_four_free(sale, wins)


def test_a_starting_node_notices_an_old_snapshot_before_any_claim(stack_to_damage):
    stack = stack_to_damage
    sale = stack.sale(stock=2)
    stack.redis.take_snapshot()
    [(winner, win)] = sell(sale, 1).items()
    stack.apache.stop()

    stack.redis.load_snapshot()
    stack.apache.start()

    wait_until(lambda: sale.result(winner).json == win, "the win to be restored")
    assert stack.error_log.lines("Redis has fewer orders than MySQL")
    assert sale.totals() == {"stock": 2, "free": 1, "queued": 0, "sold": 1, "void": 0}


def test_redis_restarts_from_an_old_backup(stack_to_damage, tmp_path):
    stack = stack_to_damage
    stack.error_log.expect(REDIS_OUTAGE)
    data = Path(stack.redis.client.config_get("dir")["dir"]) / "appendonlydir"
    sale = stack.sale(stock=10)
    wins = sell(sale, 2)
    backup = shutil.copytree(data, tmp_path / "backup")
    wins |= sell(sale, 4)

    with stack.redis.killed():
        shutil.copytree(backup, data, dirs_exist_ok=True)

    stack.wait_until_healthy()
    wait_until(lambda: sale.result(list(wins)[-1]).status == 200, "the last win to be restored")
    assert_six_sold_and_four_free(sale, wins)


@pytest.mark.parametrize("apache_forgets", [False, True], ids=["node-remembers", "node-forgets"])
def test_a_rollback_does_not_give_a_win_to_whoever_types_the_phone(stack_to_damage, apache_forgets):
    stack = stack_to_damage
    stack.error_log.expect(REDIS_OUTAGE)
    sale = stack.sale(stock=2)
    stack.redis.take_snapshot()
    [(winner, win)] = sell(sale, 1).items()
    stranger = winner.in_another_browser()

    stack.redis.load_snapshot()
    if apache_forgets:
        stack.apache.restart()

    assert_reason(*insist(sale, [stranger]), "already_won")
    assert ok(sale.coupon(stranger)) == {"sent": False}
    assert ok(*insist(sale, [winner])) == win
    sale.check(sold=1)


@pytest.mark.both_mpms
def test_flushing_the_scripts_in_a_rush_fails_no_request(scratch_stack):
    reasons = rush_through(scratch_stack, lambda _sale: scratch_stack.redis.client.script_flush())

    assert reasons <= {"ok", "sold_out", "queued"}


def test_rebuilding_an_ended_event_disturbs_no_other(stack_to_damage):
    stack = stack_to_damage
    stack.error_log.expect(LOCK_WAIT_TIMEOUT)
    ended, running = stack.sale(stock=2), stack.sale(stock=1)
    [(winner, win)] = sell(ended, 1).items()
    ended.end()

    with stack.mysql.connect() as session:
        # A rebuild cannot finish without the fence.
        session.begin()
        session.query(f"SELECT * FROM fences WHERE event_id = {ended.id} FOR UPDATE")
        stack.redis.client.delete(f"count:{ended.id}")
        wait_until(lambda: ended.event().reason == "unavailable", "the event to be stopped")

        assert [event["id"] for event in ok(stack.node.get("/events"))["events"]] == [running.id]
        ok(*insist(running, [Buyer()]))

    assert ok(*insist(ended, [winner])) == win
    ended.check(sold=1)
    running.check(sold=1)
