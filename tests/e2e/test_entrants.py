"""Every kind of buyer can enter, past every guard."""

from support.accounts import log_in, member, post
from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.guards import ask_path, solve_captcha
from support.line_sale import LineSale


def test_a_guarded_draw_is_entered_by_a_path_after_a_captcha(stack):
    sale, buyer = LineSale(stack).create_draw(stock=1, guard="captcha"), Buyer()
    assert_reason(sale.enter(buyer), "bad_path")
    assert_reason(ask_path(sale, buyer), "bad_captcha")

    path = ok(ask_path(sale, buyer, solve_captcha(sale, buyer)))["path"]
    entered = post(stack.node, buyer, f"/entries/{path}", id=sale.id, phone=buyer.phone)

    assert ok(entered)["state"] == "entered"
    assert_reason(post(stack.node, Buyer(), f"/entries/{path}", id=sale.id, phone=buyer.phone),
                  "bad_path")


def test_an_accounts_entry_and_its_order_follow_it_to_another_device(stack):
    sale, buyer = LineSale(stack).create_draw(stock=1, buyer="account"), member(stack.node)
    assert_reason(sale.enter(Buyer()), "login_required")
    entry = ok(sale.enter(buyer))["entry"]
    other_device = buyer.in_another_browser()
    ok(log_in(stack.node, other_device))

    sale.draw_now()
    sale.wait_until_drawn()

    assert sale.entry(other_device).json == {"entry": entry, "state": "granted"}
    assert ok(sale.result(other_device))["coupon"]
    assert [order.phone for order in sale.ledger().orders] == [buyer.phone]
