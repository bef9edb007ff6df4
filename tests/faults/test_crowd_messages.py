"""Neither a backlog nor a slow answer keeps a message from a person who is waiting for it."""

import pytest

from support.accounts import register
from support.buyer import Buyer, crowd
from support.contract import ok
from support.outbox import SMS_OUTAGE, outbox
from support.receiver import Receiver
from support.sale import tally
from support.wait import wait_until

WINDOW = 32
BACKLOG = 3 * WINDOW


@pytest.fixture
def gateway(scratch_stack):
    with Receiver.beside(scratch_stack) as receiver:
        receiver.open()
        scratch_stack.apache.restart(
            f"SeckillSmsUrl {receiver.url}", "SeckillDeliveryTimeout 1m", "SeckillCommitWait 20s",
            """SeckillSmsBody '{"to": "{phone}", "text": "{text}"}'""")
        yield receiver


def phones(requests):
    return sorted(request.json["to"] for request in requests)


def test_what_was_asked_for_passes_a_backlog_that_has_every_slot(scratch_stack, gateway):
    gateway.status = None
    sale = scratch_stack.sale(stock=BACKLOG, reveal="sms")
    winners, newcomer = crowd(BACKLOG), Buyer()
    assert tally(sale.rush(winners)) == {"ok": BACKLOG}
    gateway.wait_for_requests(WINDOW)

    for winner in winners[:WINDOW + 1]:
        ok(sale.coupon(winner))
    gateway.wait_for_requests(2 * WINDOW)
    ok(register(scratch_stack.node, newcomer))

    requests = gateway.wait_for_requests(2 * WINDOW + 1)
    assert phones(requests[WINDOW:2 * WINDOW]) == sorted(each.phone for each in winners[:WINDOW])
    assert phones(requests[2 * WINDOW:]) == [newcomer.phone]


def test_the_rest_is_sent_once_while_some_answers_hang(scratch_stack, gateway):
    sale, stuck, others = scratch_stack.sale(stock=999, reveal="sms"), WINDOW - 1, crowd(BACKLOG)
    gateway.status = None
    sale.rush(crowd(stuck))
    gateway.wait_for_requests(stuck)
    gateway.status = 200

    sale.rush(others)

    wait_until(lambda: outbox(scratch_stack)["sms"]["pending"] == stuck, "the others to be sent")
    assert phones(gateway.accepted()) == sorted(each.phone for each in others)


def test_one_refusal_among_requests_under_way_is_no_outage(scratch_stack, gateway):
    sale = scratch_stack.sale(stock=9, reveal="sms")
    gateway.status = None
    sale.rush(crowd(8))
    gateway.wait_for_requests(8)
    gateway.status = 400

    ok(sale.claim(Buyer()))

    [refused] = wait_until(lambda: outbox(scratch_stack)["messages"], "the refusal")
    assert refused["error"] == "HTTP status 400"
    assert scratch_stack.error_log.lines(SMS_OUTAGE) == []
