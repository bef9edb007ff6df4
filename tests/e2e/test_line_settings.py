"""What an operator may still change about a draw, a waiting list or a group."""

from concurrent.futures import ThreadPoolExecutor

from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.line_sale import LineSale
from support.paid_sale import PRICE
from support.sale import HOUR_MS, MINUTE_MS, now_ms


def assert_rule(reply, reason, rule, **values):
    assert_reason(reply, reason)
    assert reply["detail"] == {"rule": rule, **values}


def test_mode_and_group_are_fixed_by_an_order_even_one_that_has_ended(stack):
    sale, buyer = LineSale(stack).create(stock=2, price=PRICE), Buyer()
    draw = {"mode": "draw", "drawOn": now_ms() + MINUTE_MS}
    ok(sale.set(**draw, group="a first thought"))
    ok(sale.set(**draw | {"mode": "first"}, group=""))
    ok(sale.cancel(buyer, sale.place_order(buyer)))

    assert_rule(sale.set(**draw), "conflict", "fixed_by_buyers", param="mode")
    assert_rule(sale.set(group="late"), "conflict", "fixed_by_buyers", param="group")
    ok(sale.set(mode="first", group="", label="free to change"))


def test_an_entry_fixes_the_draw(stack):
    sale = LineSale(stack).create_draw(stock=1)
    draw_on = ok(sale.set(drawOn=sale.draw_on + 1))["drawOn"]
    ok(sale.enter(Buyer()))

    assert_rule(sale.set(drawOn=draw_on + 1), "conflict", "draw_time_fixed")
    assert_rule(sale.set(mode="first"), "conflict", "fixed_by_buyers", param="mode")
    assert_rule(sale.set(buyer="account"), "conflict", "buyer_fixed")
    ok(sale.set(mode="draw", drawOn=draw_on, buyer="phone", desc="the whole form again"))


def test_a_draw_that_nobody_entered_is_not_held_again(stack):
    sale = LineSale(stack).create_draw(stock=1)
    sale.draw_now()
    sale.wait_until_drawn()

    assert_rule(sale.set(drawOn=sale.draw_on), "conflict", "fixed_by_draw", param="drawOn")
    assert_rule(sale.set(mode="first"), "conflict", "fixed_by_draw", param="mode")
    ok(sale.set(drawOn=sale.status()["drawOn"], stock=2))


def test_a_useless_draw_time_is_refused(stack):
    sale, times = LineSale(stack), {"effectOn": now_ms() - MINUTE_MS, "duration": HOUR_MS}

    assert_rule(sale.set(**times, drawOn=now_ms() + MINUTE_MS), "bad_request", "no_draw")
    assert_rule(sale.set(**times, mode="draw", drawOn=now_ms() - 1), "bad_request", "draw_in_past")
    assert_rule(sale.set(**times, mode="draw"), "bad_request", "bad_draw_time")
    assert_reason(sale.event(), "no_event")


def test_a_group_is_named_without_the_spaces_around_it(stack):
    first, second, buyer = LineSale(stack), LineSale(stack), Buyer()
    name = f"Size  {first.id}"
    first.create(stock=1, group=name)
    second.create(stock=1, group=f"\u3000 {name}\u00a0\u200b ")
    first.place_order(buyer)

    assert second.status()["group"] == name
    assert_reason(second.claim(buyer), "already_won")
    ok(first.set(group=f"{name} "))
    assert_rule(second.set(group="a\tb"), "bad_request", "bad_group")
    assert ok(second.set(group="  "))["group"] == ""
    second.place_order(buyer)


def test_a_group_has_one_kind_of_buyer_even_if_its_events_are_made_at_once(stack):
    sales = [LineSale(stack) for _ in range(4)]

    def create(sale, buyer):
        return sale.set(effectOn=now_ms(), duration=HOUR_MS, group=f"by {sales[0].id}", buyer=buyer)

    with ThreadPoolExecutor(4) as operators:
        replies = list(operators.map(create, sales, ["phone", "account"] * 2))

    made = [reply for reply in replies if reply.status == 200]
    assert len(made) == 2 and made[0]["buyer"] == made[1]["buyer"]
    assert_rule(LineSale(stack, made[0]["id"]).set(buyer="apache"), "conflict", "group_buyer",
                event=made[1]["id"])
