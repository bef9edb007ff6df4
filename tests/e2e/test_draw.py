"""A draw: entries until its time, then units in the order of a lot that anybody can work out."""

import pytest

from support.buyer import Buyer, crowd
from support.contract import assert_reason, ok
from support.line_sale import LineSale


def enter_crowd(sale, size):
    """A table from each entry to its buyer."""
    buyers = crowd(size)
    return {ok(reply)["entry"]: buyer for reply, buyer in zip(sale.enter_together(buyers), buyers)}


@pytest.mark.both_mpms
def test_the_lot_decides_who_wins_and_who_waits(stack):
    sale = LineSale(stack).create_draw(stock=5)
    buyers = enter_crowd(sale, 30)
    assert sale.event()["state"] == "draw"
    assert_reason(sale.claim(Buyer()), "draw")
    assert {sale.standing(buyer) for buyer in buyers.values()} == {"entered"}

    sale.draw_now()
    sale.wait_until_drawn()

    by_lot = [buyers[entry] for entry in sale.lot(list(buyers))]
    assert [sale.standing(buyer) for buyer in by_lot] == ["granted"] * 5 + list(range(1, 26))
    assert all(ok(sale.result(winner, node=1))["coupon"] for winner in by_lot[:5])
    assert_reason(sale.claim(by_lot[5]), "sold_out")
    assert sale.enter(Buyer())["place"] == 26
    sale.judge()


def test_it_is_held_on_time_and_the_rest_is_sold_first_come(stack):
    sale = LineSale(stack).create_draw(closes_in_ms=5000, stock=2)
    buyer = Buyer()
    ok(sale.enter(buyer))

    sale.wait_for_state("open")

    sale.wait_for_standings([buyer], ["granted"])
    [order] = stack.mysql.query("SELECT * FROM orders WHERE event_id = %s", sale.id)
    assert order["claimed_at_ms"] >= sale.draw_on
    ok(sale.claim(Buyer()))
    sale.judge()


def test_who_has_left_stays_in_the_list_and_is_skipped(stack):
    sale = LineSale(stack).create_draw(stock=3)
    buyers = enter_crowd(sale, 3)
    gone, back, stayed = buyers.values()
    ok(sale.leave(gone))
    ok(sale.leave(back))
    assert sale.enter(back)["state"] == "entered"

    sale.draw_now()
    sale.wait_until_drawn()

    assert sale.draw_row()["entry_count"] == 3
    assert [sale.standing(each) for each in (gone, back, stayed)] == ["left", "granted", "granted"]
    sale.judge()


def test_winners_are_served_after_the_end_and_closing_waits_for_them(stack):
    sale = LineSale(stack).create_draw(stock=2)
    buyers = enter_crowd(sale, 4)
    ok(sale.control("pause"))
    sale.draw_now()
    stack.mysql.query("UPDATE events SET duration_ms = draw_on_ms + 1 - effect_on_ms, "
                      "version = version + 1 WHERE id = %s", sale.id)

    assert sale.control("close")["detail"] == {"rule": "draw_under_way"}
    ok(sale.control("resume"))
    ok(sale.control("close"))

    assert [sale.standing(buyers[entry]) for entry in sale.lot(list(buyers))] == [
        "granted", "granted", "lost", "lost"]
    sale.judge()
