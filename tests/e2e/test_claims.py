"""One buyer at a time: who wins, what a retry gets, and who may see a code."""

import re

import pytest

from support.buyer import TOKEN_COOKIE, Buyer, crowd
from support.client import FORM, JSON
from support.contract import assert_reason, ok
from support.ledger import Order
from support.sale import MINUTE_MS, now_ms, tally


@pytest.mark.both_mpms
def test_a_code_is_in_mysql_by_the_time_it_is_shown(stack):
    sale, buyer = stack.sale(stock=1), Buyer()

    win = ok(sale.claim(buyer))

    assert sale.ledger().orders == [Order(win["order"], buyer.phone, win["coupon"], "won")]
    assert re.fullmatch(r"[0-9A-F]{8}-[0-9A-F]{4}", win["coupon"])
    assert re.fullmatch(r"[0-9a-f]{32}", win["order"])
    sale.check(sold=1)


@pytest.mark.both_mpms
def test_ten_clicks_use_one_unit(stack):
    sale, (ann, bob, cat) = stack.sale(stock=3), crowd(3)

    clicks = [ok(sale.claim(ann, node=click % 2)) for click in range(10)]

    assert clicks == [clicks[0]] * 10
    ok(sale.claim(bob))
    ok(sale.claim(cat))
    sale.check(sold=3)


@pytest.mark.both_mpms
def test_claims_before_the_start_use_no_stock(stack):
    sale = stack.sale(stock=2, effectOn=now_ms() + MINUTE_MS)

    assert tally(sale.rush(crowd(20))) == {"not_started": 20}
    assert sale.totals()["free"] == 2
    sale.check(sold=0)


@pytest.mark.both_mpms
def test_a_winner_gets_the_same_order_after_the_end(stack):
    sale, (winner, latecomer) = stack.sale(stock=2), crowd(2)
    win = ok(sale.claim(winner))

    sale.end()

    for node in (0, 1):
        assert_reason(sale.claim(latecomer, node), "ended")
        assert ok(sale.claim(winner, node)) == win
        assert ok(sale.result(winner, node)) == win
    sale.check(sold=1)


def test_every_spelling_of_a_phone_is_one_buyer(stack):
    sale, buyer = stack.sale(stock=5), Buyer("+8619900000001")
    win = ok(sale.claim(buyer, phone="19900000001"))

    for spelling in ["+86 199 0000 0001", "0086-19900000001", "8619900000001", "08619900000001",
                     " 8619900000001", "(199) 0000-0001", "１９９００００００01"]:
        assert ok(sale.claim(buyer, phone=spelling)) == win
        assert_reason(sale.claim(buyer.in_another_browser(), phone=spelling), "already_won")
    sale.check(sold=1)


def test_a_phone_from_another_country_can_win(stack):
    sale = stack.sale(stock=1)

    ok(sale.claim(Buyer("+447700900123"), phone="+44 7700 900123"))

    sale.check(sold=1)


@pytest.mark.parametrize("content_type, template", [
    (FORM, "id={id}&phone={phone}&salt={salt}"),
    (JSON, '{{"id": {id}, "phone": "{phone}", "salt": "{salt}"}}'),
    (JSON + "; charset=utf-8", '{{"id": "{id}", "phone": {phone}, "salt": "{salt}"}}'),
], ids=["form", "json", "json-with-other-types"])
def test_a_claim_can_come_in_a_body(stack, content_type, template):
    sale, buyer = stack.sale(stock=1), Buyer()
    body = template.format(id=sale.id, phone=buyer.phone.removeprefix("+86"), salt=sale.salt)

    ok(sale.claim(buyer, method="POST", headers={"Content-Type": content_type},
                  body=body.encode(), id=None, phone=None, salt=None))

    sale.check(sold=1)


def test_tracking_parameters_of_any_quality_are_ignored(stack):
    sale = stack.sale(stock=1)

    reply = stack.node.get("/seckill?utm=%zz&utm=%ff&&flag", id=sale.id, phone=Buyer().phone,
                           salt=sale.salt)

    assert ok(reply)["coupon"] == sale.ledger().codes[0]


def test_result_never_claims(stack):
    sale = stack.sale(stock=1)

    assert_reason(sale.result(Buyer()), "no_order")
    sale.check(sold=0)


def test_result_tells_a_loser_no_order_after_a_sell_out(stack):
    sale, (winner, loser) = stack.sale(stock=1), crowd(2)
    win = ok(sale.claim(winner))
    sale.wait_for_state("sold_out")

    assert ok(sale.result(winner, node=1)) == win
    assert_reason(sale.result(loser, node=1), "no_order")
    sale.check(sold=1)


@pytest.mark.parametrize("stock", [1, 2], ids=["sold-out", "open"])
@pytest.mark.parametrize("cookies", [{}, {TOKEN_COOKIE: "0" * 32}], ids=["no-token", "own-token"])
def test_a_phone_number_is_not_a_key(stack, stock, cookies):
    sale, winner = stack.sale(stock=stock), Buyer()
    ok(sale.claim(winner))
    stranger = winner.in_another_browser()
    stranger.cookies.update(cookies)

    assert_reason(sale.result(stranger), "already_won")
    assert ok(sale.coupon(stranger)) == ok(sale.coupon(Buyer())) == {"sent": False}
    assert_reason(sale.claim(stranger, node=1), "already_won")
    sale.check(sold=1)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_coupon_shows_the_code_to_its_owner(stack, method):
    sale, winner = stack.sale(stock=1), Buyer()
    code = sale.claim(winner)["coupon"]

    assert ok(sale.coupon(winner, node=1, method=method)) == {"sent": False, "coupon": code}
    sale.check(sold=1)


def test_coupon_without_an_id_finds_the_newest_code(stack):
    earlier, later, winner = stack.sale(stock=1), stack.sale(stock=1), Buyer()
    ok(later.claim(winner))
    newest = earlier.claim(winner)["coupon"]

    assert earlier.coupon(winner, id=None)["coupon"] == newest


def test_events_run_side_by_side(stack):
    small, large, buyers = stack.sale(stock=2), stack.sale(stock=20), crowd(10)

    assert tally(small.rush(buyers)) == {"ok": 2, "sold_out": 8}
    assert tally(large.rush(buyers)) == {"ok": 10}
    assert_reason(large.claim(Buyer(), salt=small.salt), "bad_salt")
    small.check(sold=2)
    large.check(sold=10)
