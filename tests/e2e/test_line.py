"""The waiting list: whoever has waited longest gets the unit that comes free."""

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.line_sale import LineSale
from support.paid_sale import PRICE
from support.wait import wait_until


def sold_out_sale(stack, **settings):
    sale, holder = LineSale(stack).create(stock=1, **settings), Buyer()
    order = sale.place_order(holder)
    return sale, holder, order


def test_there_is_a_line_only_where_a_waiting_list_is_sold_out(stack):
    plain = LineSale(stack).create(stock=1, waitlist=0)
    on_sale = LineSale(stack).create(stock=1)
    ok(plain.claim(Buyer()))

    assert_reason(plain.enter(Buyer()), "no_line")
    assert_reason(on_sale.enter(Buyer()), "no_line")
    assert_reason(on_sale.entry(Buyer()), "no_entry")
    plain.judge()
    on_sale.judge()


@pytest.mark.both_mpms
def test_buyers_stand_in_the_order_of_their_coming(stack):
    sale, holder, _ = sold_out_sale(stack)
    buyers = crowd(3)

    entries = sale.enter_in_turn(buyers)

    assert [(each["state"], each["place"]) for each in entries] == [
        ("waiting", 1), ("waiting", 2), ("waiting", 3)]
    assert [row["entry_id"] for row in sale.entry_rows()] == [each["entry"] for each in entries]
    assert sale.enter(buyers[1]).json == entries[1] == sale.entry(buyers[1], node=1).json
    assert_reason(sale.enter(holder), "already_won")
    for ask in (sale.enter, sale.entry, sale.leave):
        assert_reason(ask(buyers[0].in_another_browser()), "already_entered")
    sale.judge()


def test_many_clicks_at_once_make_one_entry(stack):
    sale, _, _ = sold_out_sale(stack)
    buyer = Buyer()
    buyer.cookies["DM_SK_UID"] = "ab" * 16

    replies = sale.enter_together([buyer] * 20)

    assert {ok(reply)["entry"] for reply in replies} == {sale.entry_rows()[0]["entry_id"]}
    sale.judge()


def test_who_leaves_and_returns_keeps_their_entry_and_goes_to_the_tail(stack):
    sale, _, _ = sold_out_sale(stack)
    first, second = buyers = crowd(2)
    entry = sale.enter_in_turn(buyers)[0]["entry"]

    assert sale.leave(first).json == sale.leave(first).json == {"entry": entry, "state": "left"}
    assert (sale.entry_rows()[0]["state"], sale.standing(second)) == ("left", 1)
    assert sale.enter(first).json == {"entry": entry, "state": "waiting", "place": 2}
    sale.judge()


def top_up(sale, _holder, _order):
    ok(sale.set(stock=2))


def import_a_code(sale, _holder, _order):
    ok(sale.import_codes(b"LATE-1\n"))


def buyer_cancels(sale, holder, order):
    ok(sale.cancel(holder, order))


def operator_cancels(sale, _holder, order):
    ok(sale.stack.node.admin("POST", f"/admin/orders/{order}/cancel"))


def order_expires(sale, _holder, order):
    sale.stack.mysql.query("UPDATE orders SET pay_by_ms = 1 WHERE claim_id = %s", order)


@pytest.mark.parametrize("free_a_unit", [top_up, import_a_code, buyer_cancels, operator_cancels,
                                         order_expires])
def test_a_unit_that_comes_free_goes_to_the_head_and_to_no_walk_up(stack, free_a_unit):
    sale, holder, order = sold_out_sale(stack, price=PRICE)
    head, _ = buyers = crowd(2)
    sale.enter_in_turn(buyers)

    free_a_unit(sale, holder, order)

    def head_is_served():
        assert_reason(sale.claim(Buyer()), "sold_out")
        return sale.standing(head) == "granted"
    wait_until(head_is_served)
    for node in (0, 1):
        assert ok(sale.result(head, node))["state"] == "unpaid"
    assert [row["state"] for row in sale.entry_rows()] == ["granted", "waiting"]
    assert sale.standing(buyers[1]) == 1
    assert_reason(sale.leave(head), "conflict")
    sale.judge()


def test_an_offer_that_expires_moves_on_and_ends_its_buyers_turn(stack):
    sale, holder, order = sold_out_sale(stack, price=PRICE)
    buyers = crowd(2)
    sale.enter_in_turn(buyers)
    ok(sale.set(payWithin="1s"))

    ok(sale.cancel(holder, order))

    sale.wait_for_standings(buyers, ["granted", "granted"])
    sale.wait_for_state("open")
    assert_reason(sale.claim(buyers[0]), "turn_over")
    assert sale.enter(buyers[0])["state"] == "granted"
    ok(sale.claim(Buyer()))
    sale.judge()


def test_a_late_payment_does_not_jump_the_line(stack):
    sale, holder, order = sold_out_sale(stack, price=PRICE)
    waiting = Buyer()
    ok(sale.enter(waiting))
    order_expires(sale, holder, order)

    assert ok(sale.pay(order))["refundDue"]
    sale.wait_for_standings([waiting], ["granted"])
    sale.judge()


def test_a_late_payment_for_an_offer_is_owed_though_a_unit_is_free(stack):
    sale, holder, order = sold_out_sale(stack, price=PRICE)
    buyer = Buyer()
    ok(sale.enter(buyer))
    ok(sale.cancel(holder, order))
    sale.wait_for_standings([buyer], ["granted"])
    offer = sale.result(buyer)["order"]
    order_expires(sale, buyer, offer)

    assert ok(sale.pay_until_acknowledged(offer)[0])["refundDue"]
    sale.judge()


def test_a_pause_holds_the_line_and_the_end_clears_it(stack):
    sale, _, _ = sold_out_sale(stack)
    buyers = crowd(2)
    sale.enter_in_turn(buyers)
    ok(sale.control("pause"))

    ok(sale.set(stock=2))
    assert stack.reconciler("--event", str(sale.id)).returncode == 0
    assert (sale.standing(buyers[0]), sale.totals()["free"]) == (1, 1)
    assert_reason(sale.enter(Buyer()), "paused")
    ok(sale.control("resume"))
    sale.wait_for_standings(buyers, ["granted", 1])

    sale.end()
    assert sale.standing(buyers[1]) == "lost"
    wait_until(lambda: [row["state"] for row in sale.entry_rows()] == ["granted", "lost"])
    ok(sale.control("close"))
    assert [sale.standing(buyer) for buyer in buyers] == ["granted", "lost"]
    assert not stack.redis.client.exists(f"sk:entries:{sale.id}", f"sk:line:{sale.id}")
    sale.judge()


def test_entries_past_the_limit_are_refused(stack):
    sale, _, _ = sold_out_sale(stack, maxEntries=5)

    replies = sale.enter_together(crowd(12))

    assert sorted(reply.reason for reply in replies) == ["line_full"] * 7 + ["ok"] * 5
    sale.judge()


def test_switching_the_list_off_keeps_the_places_of_those_who_wait(stack):
    sale, _, _ = sold_out_sale(stack)
    waiting = Buyer()
    ok(sale.enter(waiting))

    ok(sale.set(waitlist=0))
    assert_reason(sale.enter(Buyer()), "no_line")
    ok(sale.set(stock=2))

    sale.wait_for_standings([waiting], ["granted"])
    sale.judge()
