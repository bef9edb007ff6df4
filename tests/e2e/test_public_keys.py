"""The Redis keys that management platforms read."""

from support.buyer import Buyer
from support.contract import ok
from support.sale import HOUR_MS, MINUTE_MS, now_ms
from support.wait import wait_until


def test_the_public_keys_describe_a_sale(scratch_stack):
    start_s, buyer, redis = now_ms() // 1000 - 5, Buyer(), scratch_stack.redis.client
    sale = scratch_stack.sale(effectOn=start_s * 1000, duration=HOUR_MS, stock=3, desc="Tea")

    win = ok(sale.claim(buyer))

    order_key = f"tr:{sale.id}:{win['coupon']}"
    assert redis.lrange("events", 0, -1) == [str(sale.id)]
    assert redis.hgetall(f"event:{sale.id}").items() >= {
        "id": str(sale.id), "effectOn": str(start_s), "duration": "3600", "desc": "Tea"}.items()
    assert redis.zrange(f"sn:{sale.id}", 0, -1) == sale.ledger().codes
    assert redis.get(f"count:{sale.id}") == "1"
    assert redis.hgetall(order_key).items() >= {
        "phone": buyer.phone, "state": "won", "order": win["order"]}.items()
    wait_until(lambda: redis.get("cur_eid") == str(sale.id), "cur_eid")
    assert {key for key in redis.keys() if not key.startswith("sk:")} == {
        "events", "cur_eid", f"event:{sale.id}", f"sn:{sale.id}", f"count:{sale.id}", order_key}


def test_sn_follows_top_ups_and_withdrawals(stack):
    sale = stack.sale(stock=3)

    for stock in (6, 2):
        ok(sale.set(stock=stock))
        assert stack.redis.client.zrange(f"sn:{sale.id}", 0, -1) == sale.ledger().codes


def test_cur_eid_is_the_running_event_that_started_last_or_else_the_next(scratch_stack):
    def starting_in(minutes):
        return scratch_stack.sale(stock=1, effectOn=now_ms() + minutes * MINUTE_MS)

    def wait_until_current(sale):
        wait_until(lambda: scratch_stack.redis.client.get("cur_eid") == str(sale.id),
                   f"cur_eid to be {sale.id}")

    _, soon, recent, older = map(starting_in, (20, 10, -1, -2))

    wait_until_current(recent)
    recent.end()
    wait_until_current(older)
    older.end()
    wait_until_current(soon)
