"""The reconciler serves and checks a line with no Apache."""

from support.buyer import crowd
from support.contract import ok
from support.line_sale import LineSale
from support.logs import RESYNC
from support.outbox import wait_for_delivery
from support.receiver import Receiver
from support.reconciler import assert_silent, reconcile, rehearse_and_repair
from support.sale import now_ms


def test_it_draws_and_its_winners_are_texted_while_their_offers_last(scratch_stack):
    stack = scratch_stack
    stack.error_log.expect(RESYNC)
    with Receiver.beside(stack) as gateway:
        gateway.open()
        sms = (f"SeckillSmsUrl {gateway.url}/send",
               """SeckillSmsBody '{"to": "{phone}", "text": "{text}"}'""")
        stack.apache.restart(*sms)
        sale, free = LineSale(stack).create_draw(stock=2, price=990), LineSale(stack)
        buyers = crowd(2)
        sale.enter_in_turn(buyers)
        ok(free.create_draw(stock=1).enter(buyers[0]))
        stack.apache.stop()
        stack.mysql.query("UPDATE events SET draw_on_ms = %s, version = version + 1", now_ms())

        for report in (reconcile(sale, "--dry-run", status=1), reconcile(sale)):
            assert (report["drew"], report["granted"]) == (True, 2)
        assert_silent(stack, "--full")
        late, prompt = stack.mysql.query("SELECT * FROM orders WHERE event_id = %s", sale.id)
        sale.pass_deadline(late["claim_id"])
        stack.apache.start()
        wait_for_delivery(stack)
        ok(sale.mark_paid(prompt["claim_id"]))
        wait_for_delivery(stack)

        free_code = free.result(buyers[0])["coupon"]
        offer, *codes = sorted((each.json["text"], each.json["to"]) for each in gateway.accepted())
    assert "Pay by 20" in offer[0] and f"/pay?order={prompt['claim_id']}" in offer[0]
    assert offer[1] == prompt["phone"] and prompt["code"].decode() not in offer[0]
    assert set(codes) == {(f"Your code is {prompt['code'].decode()}", prompt["phone"]),
                          (f"Your code is {free_code}", buyers[0].phone)}


def test_a_full_check_rebuilds_a_line_that_differs(scratch_stack):
    stack, redis = scratch_stack, scratch_stack.redis.client
    sale, (winner, *buyers) = LineSale(stack).create(stock=1), crowd(4)
    ok(sale.claim(winner))
    sale.enter_in_turn(buyers)
    stack.apache.stop()
    key = f"sk:line:{sale.id}"
    line = redis.zrange(key, 0, -1)
    assert_silent(stack, "--full")

    redis.zrem(key, line[2])
    redis.zadd(key, {"0" * 25 + buyers[2].phone: 0})
    assert rehearse_and_repair(sale, "--full") == {"rebuilt": True}
    assert redis.zrange(key, 0, -1) == line

    stack.mysql.query("DELETE FROM entries WHERE phone = %s", buyers[0].phone)
    assert rehearse_and_repair(sale, "--full") == {"rebuilt": True}
    assert redis.zrange(key, 0, -1) == line[1:]
