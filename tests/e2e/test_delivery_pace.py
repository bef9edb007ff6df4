"""Sending no faster than the operator or the receiver allows."""

import pytest

from support.accounts import register
from support.buyer import Buyer, crowd
from support.contract import ok
from support.outbox import SMS_OUTAGE, outbox
from support.receiver import Answer, Receiver
from support.sale import MINUTE_MS, now_ms, tally
from support.wait import wait_until


@pytest.fixture
def gateway(scratch_stack):
    with Receiver.beside(scratch_stack) as receiver:
        receiver.open()
        yield receiver


def use(stack, gateway, *directives):
    stack.apache.restart(f"SeckillSmsUrl {gateway.url}", "SeckillCommitWait 20s",
                         """SeckillSmsBody '{"to": "{phone}", "text": "{text}"}'""", *directives)


def wait_for_text(gateway, buyer):
    """How many came before it."""
    def phones():
        return [request.json["to"] for request in gateway.requests]

    wait_until(lambda: buyer.phone in phones(), "the verification code")
    return phones().index(buyer.phone)


def test_a_verification_code_gets_the_next_turn_of_the_pace(scratch_stack, gateway):
    stack, newcomer, per_second = scratch_stack, Buyer(), 4
    use(stack, gateway, f"SeckillSmsPerSecond {per_second}")
    began_ms = now_ms()
    assert tally(stack.sale(stock=150, reveal="sms").rush(crowd(150))) == {"ok": 150}
    gateway.wait_for_requests(3)

    ok(register(stack.node, newcomer))
    sent_before = len(gateway.requests)

    assert wait_for_text(gateway, newcomer) <= sent_before + 2
    # A slow machine only makes this easier to meet.
    assert len(gateway.requests) <= 2 + per_second * (now_ms() - began_ms) / 1000


def test_retry_after_holds_back_all_but_verification_codes(scratch_stack, gateway):
    stack, first, newcomers = scratch_stack, Buyer(), crowd(2)
    stack.error_log.expect(SMS_OUTAGE)
    use(stack, gateway)
    gateway.answer = lambda _: Answer(200) if gateway.requests else Answer(
        429, headers={"Retry-After": "600"})
    sale, began_ms = stack.sale(stock=2, reveal="sms"), now_ms()
    ok(sale.claim(first))
    wait_until(lambda: outbox(stack)["messages"], "the refusal")

    ok(sale.claim(Buyer()))
    for newcomer in newcomers:
        ok(register(stack.node, newcomer))
        wait_for_text(gateway, newcomer)

    assert [each.json["to"] for each in gateway.requests] == [
        each.phone for each in (first, *newcomers)]
    assert stack.mysql.query("SELECT id FROM messages WHERE due_at_ms >= %s",
                             began_ms + 10 * MINUTE_MS)
