"""Logs are kept for long and read by many, so they hold no phone, code or token."""

from pathlib import Path

from support.buyer import Buyer
from support.contract import ok
from support.logs import REDIS_OUTAGE


def test_no_log_holds_a_phone_a_code_or_a_token(scratch_stack):
    stack = scratch_stack
    stack.error_log.expect(REDIS_OUTAGE)
    sale, buyer = stack.sale(stock=2), Buyer("+8619912345678")
    referer = {"Referer": "https://shop.example/?phone=19912345678"}
    code = sale.claim(buyer, headers=referer)["coupon"]
    ok(sale.result(buyer))
    ok(sale.coupon(buyer))
    sale.claim(buyer, phone="19912345678x", headers=referer)
    sale.claim(buyer, method="PUT")
    stack.node.get("/nothing", phone=buyer.phone)
    stack.redis.stop()
    sale.claim(buyer, headers=referer)
    stack.apache.stop()

    paths = stack.settings["apache_access_logs"] + stack.settings["apache_error_logs"]
    logged = "".join(Path(path).read_text() for path in paths)

    assert "/api/v1/seckill" in logged
    assert [secret for secret in ("19912345678", code, buyer.token) if secret in logged] == []
