"""Logins, captchas, payment and text messages on the buyer's pages."""

import re

import pytest

from support.accounts import member
from support.contract import ok
from support.paid_sale import PaidSale
from support.receiver import Receiver
from support.shopper import WON, Shopper

RESERVED = "Reserved for you"
NOTE_TIMERS = """
const realSetTimeout = setTimeout;
window.longestTimerMs = 0;
window.setTimeout = (callback, ms) => {
  longestTimerMs = Math.max(longestTimerMs, ms || 0);
  return realSetTimeout(callback, ms);
};
"""


@pytest.fixture
def shopper(browser, stack):
    return Shopper(browser, stack)


def order_shown(browser):
    browser.see(RESERVED)
    return browser.text(".fine code")


def test_a_new_member_solves_a_captcha_and_pays(shopper, browser, stack):
    sale = PaidSale(stack).create(stock=1, desc="Teapot", buyer="account", guard="captcha")
    shopper.visit_sale(sale)
    browser.click("Create an account")
    shopper.submit_login("Create an account")
    browser.click("Buy now")

    browser.fill("Result of the sum", shopper.captcha_answer(sale) + 1)
    browser.click("Confirm")
    browser.see("That answer was wrong")
    browser.fill("Result of the sum", shopper.captcha_answer(sale))
    assert browser.accessibility_violations() == []
    browser.click("Confirm")

    order = order_shown(browser)
    pay = browser.find("a.primary")
    assert pay.text == "Pay CN¥9.90"
    assert f"/pay?order={order}" in pay.get_attribute("href")
    assert browser.accessibility_violations() == []
    browser.click("My orders")
    browser.see("To pay")
    assert 13 * 60 < shopper.seconds_left() <= 15 * 60 + 1
    assert browser.accessibility_violations() == []
    browser.click("Teapot")
    browser.see(RESERVED)
    ok(sale.pay(order))
    shopper.see_on_return("Paid.")
    assert shopper.code() == sale.record_of(order)["coupon"]


def test_an_order_that_lapses_leads_back_to_the_sale(shopper, browser, stack):
    sale = PaidSale(stack).create(stock=2)
    shopper.claim(sale, "Buy now")
    first = order_shown(browser)

    browser.click("Cancel this order")
    browser.click("Yes, give it up")
    browser.click("Back to the sale")
    assert sale.record_of(first)["state"] == "cancelled"
    browser.click("Buy now")
    second = order_shown(browser)
    sale.pass_deadline(second)
    shopper.suffer(orders="busy")
    browser.run(NOTE_TIMERS)
    # An undisturbed page waits 15 s at most.
    browser.wait(lambda: shopper.come_back() or browser.run("return longestTimerMs") > 30_000,
                 "the polls to slow down")
    shopper.suffer()

    shopper.see_on_return("The time to pay ran out")
    assert second != first


def test_a_members_win_follows_their_login(shopper, browser, stack):
    sale, buyer = stack.sale(stock=1, buyer="account"), member(stack.node)
    sale.claim(buyer)
    shopper.phone = buyer.phone
    shopper.visit(f"/#/login/sale/{sale.id}")

    shopper.submit_login("Log in", password="not the password")
    browser.see("The number or the password is wrong.")
    assert browser.accessibility_violations() == []
    shopper.submit_login("Log in")

    assert [shopper.code()] == [order.code for order in sale.ledger().orders]
    browser.click("My orders")
    browser.click("Log out")
    browser.see("No orders yet")


def test_a_site_with_a_gateway_and_a_login_of_its_own(browser, scratch_stack):
    stack = scratch_stack
    shopper = Shopper(browser, stack)
    with Receiver.beside(stack) as gateway:
        gateway.open()
        stack.apache.restart(
            f"SeckillSmsUrl {gateway.url}/{{digits}}", """SeckillSmsBody '{"text": "{text}"}'""",
            '<If "-n %{HTTP:Authorization}">', "AuthType Basic", "AuthName site",
            'AuthUserFile "${SECKILL_ADMINS}"', "Require valid-user", "</If>")

        def text_number(number):
            return gateway.wait_for_requests(number)[number - 1].json["text"]

        shopper.visit("/#/register")
        shopper.submit_login("Create an account")
        browser.fill("Verification code", re.search(r"\d{6}", text_number(1))[0])
        browser.click("Create an account")
        browser.see(f"Logged in as {shopper.phone}")

        secret = stack.sale(stock=1, reveal="sms")
        shopper.claim(secret)
        browser.see(f"We have sent the code to +86*******{shopper.phone[-4:]}.")
        [order] = secret.ledger().orders
        assert order.code in text_number(2)
        assert order.code not in browser.text()
        stack.mysql.query("UPDATE messages SET state = 'failed'")
        shopper.see_on_return("could not be sent.")
        browser.click("Send again")
        assert order.code in text_number(3)
        browser.see("We have sent the code")

        shopper.visit_sale(stack.sale(stock=1, buyer="apache"))
        browser.see("Log in to the site that sent you here")
        browser.log_in(stack.node.admin_login)
        browser.reload()
        browser.click("Claim mine")
        browser.see(WON)
