"""An order, or the list of them, that stays open while things happen to it."""

import pytest

from support.accounts import member, post
from support.contract import ok
from support.paid_sale import PaidSale
from support.shopper import Shopper

# As if the payment service had sent the buyer straight back.
TAP_PAY_AND_STAY = """
const link = document.querySelector("a.primary");
link.addEventListener("click", (event) => event.preventDefault());
link.click();
"""


@pytest.fixture
def shopper(browser, stack):
    return Shopper(browser, stack)


def operate(stack, order, step):
    ok(stack.node.admin("POST", f"/admin/orders/{order}/{step}"))


def test_an_order_is_followed_from_payment_to_the_end_of_the_login(shopper, browser, stack):
    sale, buyer = PaidSale(stack).create(stock=2, buyer="account"), member(stack.node)
    order = ok(sale.claim(buyer))["order"]
    shopper.share_cookies_with(buyer)
    shopper.visit(f"/#/orders/{order}")
    browser.see("Reserved for you")
    browser.run(TAP_PAY_AND_STAY)
    browser.reload()
    browser.see("Checking your payment")
    assert browser.accessibility_violations() == []
    ok(sale.pay(order))
    browser.see("Paid.")
    assert "Reserved for you" not in shopper.headlines()
    assert "Text it" not in browser.text(), "there is no gateway"

    operate(stack, order, "ship")
    shopper.see_on_return("On its way")
    browser.click("My orders")
    browser.see("Shipped")
    operate(stack, order, "cancel")
    shopper.see_on_return("Cancelled")

    late = ok(sale.claim(buyer))["order"]
    sale.pass_deadline(late)
    shopper.visit(f"/#/orders/{late}")
    browser.see("The time to pay ran out")
    ok(sale.pay(late))
    browser.see("Paid.")
    code = shopper.code()

    ok(post(stack.node, buyer, "/logout"))
    shopper.see_on_return("Order not found")
    assert code not in browser.text()


def test_my_orders_keeps_its_place_and_says_when_it_cannot_know(shopper, browser, stack):
    buyer = member(stack.node)
    sales = [stack.sale(stock=1, desc=f"Lot {number}", buyer="account") for number in range(3)]
    for sale in sales:
        ok(sale.claim(buyer))
    shopper.share_cookies_with(buyer)
    browser.resize((390, 300))
    shopper.visit(f"/#/sale/{sales[0].id}?utm_source=mail")
    browser.see("Lot 0", "h1")

    shopper.suffer(orders="busy")
    shopper.visit("/#/orders")
    browser.see("We cannot show your orders just now.")
    browser.see(f"Logged in as {buyer.phone}")
    shopper.suffer()
    shopper.see_on_return("Lot 0")
    assert "We cannot" not in browser.text()

    place = browser.run("scrollTo(0, 9999); document.querySelector('li:last-child a').click();"
                        "return scrollY")
    shopper.code()
    browser.driver.back()
    browser.see("Lot 2")
    assert browser.run("return scrollY") == place > 0

    ok(post(stack.node, buyer, "/logout"))
    shopper.see_on_return("No orders yet")
    assert "Logged in" not in browser.text()
