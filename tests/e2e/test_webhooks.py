"""What the shop hears of orders, verified with the Standard Webhooks library."""

import json
from dataclasses import replace
from datetime import datetime

import pytest

from support.buyer import Buyer, crowd
from support.client import send
from support.contract import ok
from support.damage import Damage
from support.logs import RESYNC
from support.outbox import (WEBHOOK_OUTAGE, assert_not_logged, outbox, outbox_check, retry_outbox,
                            secret_file, wait_for_delivery)
from support.paid_sale import PaidSale, notice_fields
from support.payment_service import signed_headers
from support.receiver import Receiver
from support.reconciler import reconcile, strand_claims
from support.recovery import wait_for_line
from support.sale import now_ms, tally
from support.wait import wait_until
from support.webhooks import SECRET, verdicts, verified_payloads


@pytest.fixture
def shop(scratch_stack):
    with Receiver.beside(scratch_stack) as receiver:
        receiver.open()
        yield receiver


@pytest.fixture
def use_shop(scratch_stack, shop, tmp_path):
    def restart(*directives):
        scratch_stack.apache.restart(f"SeckillWebhookUrl {shop.url}/hooks",
                                     f"SeckillWebhookSecretFile {secret_file(tmp_path, SECRET)}",
                                     "SeckillCommitWait 20s", *directives)

    return restart


def news(stack, shop):
    wait_for_delivery(stack)
    return sorted((each["type"], each["data"]["phone"])
                  for each in verified_payloads(shop.accepted()))


def cancel(stack, order_id):
    ok(stack.node.admin("POST", f"/admin/orders/{order_id}/cancel", reason="fraud"))


def test_each_change_of_an_order_is_announced_once(scratch_stack, shop, use_shop):
    use_shop()
    sale, buyer, began_ms = scratch_stack.sale(stock=1), Buyer(), now_ms()
    win = ok(sale.claim(buyer))
    assert tally([sale.claim(buyer), sale.claim(Buyer())]) == {"ok": 1, "sold_out": 1}
    wait_for_delivery(scratch_stack)
    cancel(scratch_stack, win["order"])
    cancel(scratch_stack, win["order"])
    wait_for_delivery(scratch_stack)
    ok(scratch_stack.node.admin("POST", f"/admin/orders/{win['order']}/resend", channel="webhook"))
    wait_for_delivery(scratch_stack)

    won, cancelled, resent = verified_payloads(shop.requests)

    assert (won["type"], cancelled["type"]) == ("order.won", "order.cancelled")
    assert won["data"] == {"order": win["order"], "event": sale.id, "coupon": win["coupon"],
                           "phone": buyer.phone, "state": "won", "unit": "sold", "version": 1,
                           "time": won["data"]["time"]}
    recorded_ms = round(datetime.fromisoformat(won["timestamp"]).timestamp() * 1000)
    assert began_ms <= won["data"]["time"] <= recorded_ms <= now_ms()
    assert cancelled["data"] == won["data"] | {"state": "cancelled", "unit": "void", "version": 2}
    assert resent["data"] == cancelled["data"]
    assert len({each.headers["webhook-id"] for each in shop.requests}) == 3
    genuine = shop.requests[0]
    [forged] = verdicts([replace(genuine, body=genuine.body.replace(b"won", b"paid"))])
    assert "signature" in forged["error"]


def test_a_repeat_has_the_same_id_and_body_though_the_order_moved_on(scratch_stack, shop, use_shop):
    scratch_stack.error_log.expect(WEBHOOK_OUTAGE)
    shop.status = None
    use_shop("SeckillDeliveryTimeout 1s")
    sale, buyer = scratch_stack.sale(stock=1), Buyer()
    win = ok(sale.claim(buyer))
    unanswered = shop.wait_for_requests(1)[0]
    cancel(scratch_stack, win["order"])
    wait_for_line(scratch_stack, f"{WEBHOOK_OUTAGE}: Timeout")

    shop.status = 200

    assert set(news(scratch_stack, shop)) == {("order.cancelled", buyer.phone),
                                              ("order.won", buyer.phone)}
    assert {each.body for each in shop.accepted()
            if each.headers["webhook-id"] == unanswered.headers["webhook-id"]} == {unanswered.body}
    assert_not_logged(scratch_stack, buyer.phone[3:], win["coupon"], SECRET.removeprefix("whsec_"))


def test_a_redirect_is_no_delivery(scratch_stack, shop, use_shop):
    scratch_stack.error_log.expect(WEBHOOK_OUTAGE)
    shop.status = 302
    use_shop("SeckillDeliveryAttempts 1")
    ok(scratch_stack.sale(stock=1).claim(Buyer()))

    wait_for_delivery(scratch_stack)

    [message] = outbox(scratch_stack)["messages"]
    assert (message["channel"], message["state"], message["error"]) == (
        "webhook", "failed", "HTTP status 302")


def test_wins_that_the_reconciler_completes_are_announced(scratch_stack, shop, use_shop):
    use_shop("SeckillCommitWait 200ms")
    sale, buyers = scratch_stack.sale(stock=5), crowd(3)
    wait_until(lambda: scratch_stack.mysql.query("SELECT * FROM channels"), "Apache's note")
    strand_claims(sale, buyers)

    assert reconcile(sale)["completed"] == 3

    assert len(scratch_stack.mysql.query("SELECT id FROM messages")) == 3
    scratch_stack.apache.start()
    assert news(scratch_stack, shop) == [("order.won", buyer.phone) for buyer in buyers]


def test_a_cancellation_that_the_reconciler_restores_is_announced(scratch_stack, shop, use_shop):
    stack = scratch_stack
    stack.error_log.expect(RESYNC)
    use_shop()
    sale, buyer = stack.sale(stock=2), Buyer()
    win = ok(sale.claim(buyer))
    cancel(stack, win["order"])
    wait_for_delivery(stack)
    stack.apache.stop()
    Damage(sale).lose_order_in_mysql(win["coupon"])
    stack.mysql.query("DELETE FROM messages")
    shop.requests.clear()

    reconcile(sale, "--full")

    assert len(stack.mysql.query("SELECT id FROM messages")) == 1
    stack.apache.start()
    assert news(stack, shop) == [("order.cancelled", buyer.phone)]


def test_410_stops_webhooks_until_an_operator_resumes_them(scratch_stack, shop, use_shop):
    stack, buyers = scratch_stack, crowd(2)
    stack.error_log.expect(f"{WEBHOOK_OUTAGE}: HTTP status 410")
    shop.status = 410
    use_shop("SeckillDeliveryAttempts 1")
    sale = stack.sale(stock=2)
    ok(sale.claim(buyers[0]))
    wait_until(lambda: outbox(stack)["webhook"].get("stopped"), "the stop")

    shop.status = 200
    ok(sale.claim(buyers[1]))
    use_shop()

    assert "webhooks are stopped (2 waiting)" in str(outbox_check(stack))
    assert outbox(stack)["webhook"] == {"configured": True, "pending": 2, "failed": 0,
                                        "stopped": True}
    assert len(shop.requests) == 1
    retry_outbox(stack)
    assert news(stack, shop) == [("order.won", buyer.phone) for buyer in buyers]
    assert outbox_check(stack)["status"] == "ok"


def test_either_secret_is_good_while_one_is_replaced(scratch_stack, shop, use_shop, tmp_path):
    stack, secrets = scratch_stack, [SECRET, scratch_stack.settings["payment_secret"]]
    (tmp_path / "the other").mkdir()
    files = f'{secret_file(tmp_path, SECRET)} "{secret_file(tmp_path / "the other", secrets[1])}"'
    use_shop(f"SeckillWebhookSecretFile {files}", f"SeckillPaymentSecretFile {files}")
    order = PaidSale(stack).create(stock=1).place_order(Buyer())
    body = json.dumps(notice_fields(order)).encode()

    replies = [send(stack.node.request("POST", "/payments", body=body,
                                       headers=signed_headers(secret, body)))
               for secret in (f"whsec_{'A' * 32}", *secrets)]

    assert [reply.reason for reply in replies] == ["bad_signature", "ok", "ok"]
    wait_for_delivery(stack)
    for secret in secrets:
        assert sorted(each["payload"]["type"] for each in verdicts(shop.requests, secret)) == [
            "order.paid", "order.unpaid"]
