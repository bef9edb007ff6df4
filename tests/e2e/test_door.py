"""The crowd stops at the door: what has no chance is answered from shared memory."""

import re
import time

import pytest

from support.buyer import crowd
from support.rush import send_together
from support.sale import HOUR_MS, MINUTE_MS, now_ms, tally
from support.wait import wait_until

pytestmark = pytest.mark.both_mpms

CROWD = 600
COMPARISONS = 4


def phones_in(command):
    return set(re.findall(r"\+86199\d{8}", command))


def calls_during(stack, action):
    """What action returns, Redis's commands, and the number of MySQL's statements."""
    statements_before = stack.mysql.statements_served()
    with stack.redis.monitored() as commands:
        result = action()
    return result, commands, stack.mysql.statements_served() - statements_before


def sent_without_the_stores(stack, send_crowd):
    """The replies to a crowd, none of whose requests may have reached Redis or MySQL.

    The crews call both all the time, and more for each event that other tests have left running.
    So the crowd is compared with an equally long silence. A crew's burst may spoil a comparison,
    whereas calls that requests cause would spoil every one.
    """
    replies, excesses = [], []
    for _ in range(COMPARISONS):
        started = time.monotonic()
        its_replies, commands, statements = calls_during(stack, send_crowd)
        seconds = time.monotonic() - started
        assert [command for command in commands if phones_in(command)] == []
        assert not replies or tally(its_replies) == tally(replies)
        replies = its_replies
        _, idle_commands, idle_statements = calls_during(stack, lambda: time.sleep(seconds))
        excesses.append((len(commands) - len(idle_commands), statements - idle_statements))
        if max(excesses[-1]) < CROWD / 10:
            return replies
    raise AssertionError(f"the crowd added these commands and statements: {excesses}")


def test_sold_out_requests_reach_neither_store(stack):
    sale = stack.sale(stock=4)
    assert tally(sale.rush(crowd(20))) == {"ok": 4, "sold_out": 16}
    sale.wait_for_state("sold_out")

    replies = sent_without_the_stores(stack, lambda: sale.rush(crowd(CROWD)))

    assert tally(replies) == {"sold_out": CROWD}
    sale.check(sold=4)


def test_early_requests_reach_neither_store(stack):
    sale = stack.sale(stock=4, effectOn=now_ms() + MINUTE_MS)

    replies = sent_without_the_stores(stack, lambda: sale.rush(crowd(CROWD)))

    assert tally(replies) == {"not_started": CROWD}


def test_late_requests_reach_neither_store(stack):
    sale = stack.sale(stock=4)
    sale.end()

    def is_refused_at_the_door():
        with stack.redis.monitored() as commands:
            sale.rush(crowd(len(stack.nodes)))
        return not any(map(phones_in, commands))

    wait_until(is_refused_at_the_door)
    replies = sent_without_the_stores(stack, lambda: sale.rush(crowd(CROWD)))

    assert tally(replies) == {"ended": CROWD}


def test_the_countdown_reaches_neither_store(stack):
    sale = stack.sale(stock=4, effectOn=now_ms() + HOUR_MS)
    polls = [node.request("GET", "/event", id=sale.id) for node in stack.nodes] * (CROWD // 2)

    replies = sent_without_the_stores(
        stack, lambda: [reply for _, reply in send_together(polls, at_once=64)])

    assert tally(replies) == {"ok": CROWD}


def test_batch_bounds_what_reaches_redis(stack):
    batch = 2
    sale, buyers = stack.sale(stock=100, batch=batch), crowd(CROWD)

    with stack.redis.monitored() as commands:
        replies = sale.rush(buyers, at_once=128)

    children = [len(node.child_pids()) for node in stack.nodes]
    claim_calls = [phones_in(command) for command in commands if "evalsha" in command.lower()]
    losers = {buyer.phone for buyer, reply in zip(buyers, replies) if reply.status != 200}
    assert tally(replies) == {"ok": 100, "sold_out": CROWD - 100}
    assert 0 < max(map(len, claim_calls)) <= batch * max(children)
    assert len(losers & set().union(*claim_calls)) <= batch * sum(children)
    sale.check(sold=100)


def test_claims_that_arrive_together_share_calls_to_redis(stack):
    sale = stack.sale(stock=200)

    with stack.redis.monitored() as commands:
        assert tally(sale.rush(crowd(200))) == {"ok": 200}

    assert max(len(phones_in(command)) for command in commands) > 1
    sale.check(sold=200)
