"""Who gets a code by SMS, and what a bad gateway can and cannot do."""

import re
from urllib.parse import parse_qs

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.kannel import PASSWORD, Kannel
from support.logs import MYSQL_OUTAGE, RESYNC
from support.mysql_relay import SlowCommit
from support.outbox import (SMS_OUTAGE, assert_not_logged, messages_of, outbox, retry_outbox,
                            secret_file, wait_for_delivery)
from support.receiver import Receiver
from support.recovery import poll_result, wait_for_line
from support.sale import tally
from support.stack import REPOSITORY
from support.wait import wait_until

SECRET = "key-of-the-gateway"
# So that a busy machine does not turn a prompt win into a late one.
PATIENT = "SeckillCommitWait 20s"


@pytest.fixture
def gateway(scratch_stack):
    with Receiver.beside(scratch_stack) as receiver:
        yield receiver


@pytest.fixture
def use_gateway(scratch_stack, gateway, tmp_path):
    def restart(*directives):
        scratch_stack.apache.restart(
            f"SeckillSmsUrl {gateway.url}/send/{{digits}}?key={{secret}}",
            'SeckillSmsHeader "Authorization: Bearer {secret}"',
            """SeckillSmsBody '{"to": "{phone}", "text": "{text}"}'""",
            f"SeckillSmsSecretFile {secret_file(tmp_path, SECRET)}", PATIENT, *directives)

    return restart


def texts(stack, gateway):
    wait_for_delivery(stack)
    return sorted((each.json["to"], each.json["text"]) for each in gateway.accepted())


def own_order(stack, buyer, order):
    return stack.node.get(f"/orders/{order}", headers=buyer.cookie_header())


def resend(stack, buyer, order):
    return stack.node.call("POST", f"/orders/{order}/resend", headers=buyer.cookie_header())


def texts_owed(sale):
    return sorted((order.phone, f"Your code is {order.code}") for order in sale.ledger().orders)


def test_the_documented_kannel_set_up_delivers_chinese(scratch_stack, tmp_path):
    guide = (REPOSITORY / "docs/configuration.md").read_text()
    example = re.search(r"### With Kannel.*?```apache\n(.*?)```", guide, re.DOTALL)[1]
    buyer = Buyer()
    with Kannel.running(tmp_path) as kannel:
        scratch_stack.apache.restart(PATIENT, example.replace("http://127.0.0.1:13013", kannel.url)
                                     .replace("/etc/seckill/sms.secret",
                                              str(secret_file(tmp_path, PASSWORD))))
        sale = scratch_stack.sale(stock=1, desc="咖啡 1+1 & 50%", reveal="sms")

        replies = [sale.claim(buyer), sale.claim(buyer), sale.result(buyer)]

        [order] = sale.ledger().orders
        message = (buyer.phone, f"【好店】咖啡 1+1 & 50%：您的兑换码是 {order.code}")
        assert wait_until(kannel.messages) == [message]

        replies.append(sale.coupon(buyer))

        wait_for_delivery(scratch_stack)
        wait_until(lambda: len(kannel.messages()) > 1, "the second SMS")
        assert kannel.messages() == [message, message]
    assert [reply for reply in replies if order.code in str(ok(reply))] == []
    assert_not_logged(scratch_stack, buyer.phone[3:], order.code, PASSWORD)


def test_without_a_gateway_nothing_is_sent(stack):
    sale, buyer = stack.sale(stock=1), Buyer()
    sale.claim(buyer)
    win = poll_result(sale, buyer)

    assert ok(sale.coupon(buyer)) == {"sent": False, "coupon": win["coupon"]}
    assert ok(sale.coupon(buyer.in_another_browser())) == {"sent": False}
    assert "sms" not in ok(stack.node.get("/state"))
    assert "sms" not in ok(own_order(stack, buyer, win["order"]))
    assert_reason(resend(stack, buyer, win["order"]), "conflict")
    assert messages_of(stack, win["order"]) == []


def test_the_owner_is_told_what_became_of_the_text(scratch_stack, gateway, use_gateway):
    stack, buyer = scratch_stack, Buyer()
    gateway.open()
    use_gateway("SeckillRateLimit sms 2/1h", "SeckillDeliveryAttempts 2")
    stack.error_log.expect(SMS_OUTAGE)
    first, _ = (ok(stack.sale(stock=1).claim(buyer)) for _ in range(2))
    order = first["order"]

    def sms():
        return ok(own_order(stack, buyer, order))["sms"]

    assert ok(stack.node.get("/state"))["sms"] is True
    assert sms() == {"to": f"+86*******{buyer.phone[-4:]}", "state": "none"}
    gateway.status = 500
    ok(resend(stack, buyer, order))
    wait_until(lambda: sms()["state"] == "delayed", "a failed attempt")
    stack.mysql.query("UPDATE messages SET due_at_ms = 0")
    wait_until(lambda: sms()["state"] == "failed", "the last attempt")
    gateway.status = 200
    ok(resend(stack, buyer, order))
    wait_until(lambda: sms()["state"] == "sent", "the second SMS")

    assert [each.json["text"] for each in gateway.accepted()] == [f"Your code is {first['coupon']}"]
    assert_reason(resend(stack, buyer, order), "rate_limited")
    assert_reason(resend(stack, buyer.in_another_browser(), order), "login_required")


def test_coupon_texts_the_winner_and_tells_strangers_nothing(scratch_stack, gateway, use_gateway):
    gateway.open()
    use_gateway("SeckillRateLimit sms 2/1h")
    sale, winner, loser = scratch_stack.sale(stock=1), Buyer(), Buyer()
    win = ok(sale.claim(winner))
    stranger = winner.in_another_browser()
    assert texts(scratch_stack, gateway) == [], "a prompt win needs no SMS"

    assert ok(sale.coupon(winner)) == {"sent": True, "coupon": win["coupon"]}
    allowed = [sale.coupon(stranger, id=None), sale.coupon(loser), sale.coupon(loser)]
    capped = [sale.coupon(stranger, phone=winner.phone[3:]), sale.coupon(loser)]

    assert [ok(reply) for reply in allowed] == [{"sent": True}] * 3
    assert [(reply.status, reply.reason) for reply in capped] == [(429, "rate_limited")] * 2
    assert capped[0].body == capped[1].body
    assert all(0 < int(reply.headers["Retry-After"]) <= 3600 for reply in capped)
    assert ok(sale.coupon(winner)) == {"sent": False, "coupon": win["coupon"]}
    assert texts(scratch_stack, gateway) == texts_owed(sale) * 2

    resent = scratch_stack.node.admin("POST", f"/admin/orders/{win['order']}/resend")

    assert ok(resent)["sent"] is True
    assert texts(scratch_stack, gateway) == texts_owed(sale) * 3, "support has no cap"


def test_any_text_survives_json_and_a_form(scratch_stack, gateway, use_gateway):
    template, description = "SeckillSmsTemplate {desc}/{order}/{code}", '"茶" \\ a&b=c+ {secret}'
    gateway.open()
    use_gateway(template)
    sale, buyer = scratch_stack.sale(stock=1, desc=description), Buyer()
    win = ok(sale.claim(buyer))
    ok(sale.coupon(buyer))
    wait_for_delivery(scratch_stack)
    use_gateway(template, "SeckillSmsBody to={phone}&text={text}")
    ok(sale.coupon(buyer))

    as_json, as_form = gateway.wait_for_requests(2)

    text = f"{description}/{win['order']}/{win['coupon']}"
    assert as_json.target == f"/send/{buyer.phone[1:]}?key={SECRET}"
    assert as_json.headers["authorization"] == f"Bearer {SECRET}"
    assert as_json.headers["content-type"] == "application/json"
    assert as_json.json == {"to": buyer.phone, "text": text}
    assert as_form.headers["content-type"] == "application/x-www-form-urlencoded"
    assert parse_qs(as_form.body.decode()) == {"to": [buyer.phone], "text": [text]}


def test_wins_queued_while_mysql_was_stopped_are_texted(scratch_stack, gateway, use_gateway):
    scratch_stack.error_log.expect(MYSQL_OUTAGE)
    gateway.open()
    use_gateway("SeckillCommitWait 300ms")
    sale, buyers = scratch_stack.sale(stock=3), crowd(3)

    scratch_stack.mysql.stop()
    assert tally(sale.claim(buyer) for buyer in buyers) == {"queued": 3}
    scratch_stack.mysql.start()

    scratch_stack.wait_until_healthy()
    sale.check(sold=3)
    assert texts(scratch_stack, gateway) == texts_owed(sale)


def test_a_win_queued_by_a_slow_commit_is_texted(scratch_stack, gateway, use_gateway):
    gateway.open()
    with SlowCommit.before_mysql(scratch_stack) as commit:
        use_gateway(commit.directive, "SeckillCommitWait 1s", "SeckillMySQLTimeout 30s")
        sale, buyer = scratch_stack.sale(stock=1), Buyer()

        assert_reason(sale.claim(buyer), "queued")
        wait_until(lambda: commit.has_held_a_commit, "the commit")
        commit.mend()

        code = poll_result(sale, buyer)["coupon"]
        assert texts(scratch_stack, gateway) == [(buyer.phone, f"Your code is {code}")]


def test_rebuilding_redis_texts_no_earlier_winner(scratch_stack, gateway, use_gateway):
    scratch_stack.error_log.expect(RESYNC)
    gateway.open()
    use_gateway()
    sale = scratch_stack.sale(stock=3)
    assert tally(sale.rush(crowd(2))) == {"ok": 2}

    scratch_stack.redis.client.delete(f"sk:free:{sale.id}")

    wait_for_line(scratch_stack, RESYNC)
    wait_until(lambda: scratch_stack.redis.client.exists(f"sk:free:{sale.id}"), "the rebuild")
    assert texts(scratch_stack, gateway) == []


def test_a_hanging_gateway_holds_up_no_claim(scratch_stack, gateway, use_gateway):
    scratch_stack.error_log.expect(SMS_OUTAGE)
    gateway.status = None
    gateway.open()
    use_gateway("SeckillDeliveryTimeout 1m")
    sale = scratch_stack.sale(stock=50, reveal="sms")
    first = ok(sale.claim(Buyer()))
    gateway.wait_for_requests(1)

    assert tally(sale.rush(crowd(60))) == {"ok": 49, "sold_out": 11}

    [message] = messages_of(scratch_stack, first["order"])
    assert (message["state"], message["attempts"]) == ("pending", 1), "it should still hang"
    assert "error" not in message

    gateway.status = 200
    use_gateway()

    assert texts(scratch_stack, gateway) == texts_owed(sale)
    sale.check(sold=50)


def test_a_dead_gateway_loses_no_message(scratch_stack, gateway, use_gateway):
    scratch_stack.error_log.expect(SMS_OUTAGE)
    use_gateway()
    sale = scratch_stack.sale(stock=40, reveal="sms")
    assert tally(sale.rush(crowd(50))) == {"ok": 40, "sold_out": 10}
    wait_for_line(scratch_stack, SMS_OUTAGE)
    assert outbox(scratch_stack)["sms"] == {"configured": True, "pending": 40, "failed": 0}

    gateway.open()

    assert texts(scratch_stack, gateway) == texts_owed(sale)
    assert len(scratch_stack.error_log.lines(SMS_OUTAGE)) == 1
    assert len(scratch_stack.error_log.lines("The SMS gateway is back")) == 1
    for order in sale.ledger().orders:
        assert_not_logged(scratch_stack, order.phone[3:], order.code, SECRET)


def test_a_failed_message_waits_for_the_operator(scratch_stack, gateway, use_gateway):
    stack = scratch_stack
    stack.error_log.expect(SMS_OUTAGE)
    gateway.status = 503
    gateway.open()
    use_gateway("SeckillDeliveryAttempts 2")
    sale, buyers = stack.sale(stock=2, reveal="sms"), crowd(2)
    kept, cancelled = (reply["order"] for reply in sale.rush(buyers))

    wait_for_delivery(stack)

    failures = outbox(stack)
    assert failures["sms"] == {"configured": True, "pending": 0, "failed": 2}
    assert {(each["order"], each["state"], each["attempts"], each["error"])
            for each in failures["messages"]} == {
                (order, "failed", 2, "HTTP status 503") for order in (kept, cancelled)}
    assert len(gateway.requests) == 4

    ok(stack.node.admin("POST", f"/admin/orders/{cancelled}/cancel", reason="fraud"))
    gateway.status = 200

    assert retry_outbox(stack) == 2
    assert [phone for phone, _ in texts(stack, gateway)] == [buyers[0].phone]
    assert [each["state"] for each in messages_of(stack, kept)] == ["sent"]
    assert [each["state"] for each in messages_of(stack, cancelled)] == ["dropped"]
    assert retry_outbox(stack) == 0
    assert_reason(stack.node.admin("POST", f"/admin/orders/{cancelled}/resend"), "conflict")
