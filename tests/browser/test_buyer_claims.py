"""Claiming from the buyer's page, with good luck and bad."""

import pytest
from selenium.webdriver import Keys

from support.buyer import Buyer
from support.contract import ok
from support.logs import MYSQL_OUTAGE
from support.recovery import insist
from support.sale import HOUR_MS, MINUTE_MS, now_ms
from support.shopper import WON, Shopper

QUEUED = "You are in the queue"
CHECKING = "Checking your result…"
NO_LOSS = {"Trying for yours…", QUEUED, CHECKING, WON}


@pytest.fixture
def shopper(browser, stack):
    return Shopper(browser, stack)


def codes_sold(sale):
    return [order.code for order in sale.ledger().orders]


def test_a_coupon_drop_by_keyboard_alone(shopper, browser, stack):
    sale = stack.sale(stock=2, desc="Tea\nA pot for two", cid="keyboard")
    shopper.visit("/?cid=keyboard")
    browser.see("A pot for two")
    assert browser.accessibility_violations() == []

    browser.press(Keys.TAB * 3, Keys.ENTER)
    browser.see("Claim mine")
    assert browser.accessibility_violations() == []
    browser.press(Keys.TAB * 2, shopper.phone, Keys.ENTER)

    assert [shopper.code()] == codes_sold(sale)
    assert browser.run("return document.activeElement.textContent") == WON
    assert browser.accessibility_violations() == []
    browser.press(Keys.TAB, Keys.ENTER)
    browser.see("Copied.")


def test_a_double_tap_claims_once_and_the_win_outlasts_the_sale(shopper, browser, stack):
    sale = stack.sale(stock=2, desc="Tea")
    shopper.visit_sale(sale)
    browser.fill("Mobile number", shopper.phone)

    browser.run("arguments[0].click(); arguments[0].click()", browser.find("form button"))

    code = shopper.code()
    assert shopper.routes_asked().count("seckill") == 1
    sale.end()
    browser.reload()
    assert [shopper.code()] == [code] == codes_sold(sale)
    browser.click("My orders")
    browser.click("Tea")
    assert shopper.code() == code


@pytest.mark.parametrize("guard", ["none", "path"])
def test_a_lost_reply_for_the_last_unit_ends_on_the_win(shopper, browser, stack, guard):
    sale = stack.sale(stock=1, guard=guard)
    shopper.visit_sale(sale)
    shopper.suffer(seckill="reply lost", result="reply lost")

    shopper.claim(sale)
    browser.see(CHECKING)
    shopper.see_on_return("Sold out")  # the badge: this buyer's claim took the last unit
    shopper.suffer()

    assert [shopper.code()] == codes_sold(sale)
    assert set(shopper.headlines()) <= NO_LOSS


@pytest.mark.parametrize("mishap", ["request lost", "reply lost"])
def test_a_reload_during_a_claim_ends_on_the_win(shopper, browser, stack, mishap):
    sale = stack.sale(stock=1)
    shopper.visit_sale(sale)
    shopper.suffer(seckill=mishap, result="request lost")
    shopper.claim(sale)
    browser.see(CHECKING)

    browser.reload()

    assert [shopper.code()] == codes_sold(sale)
    assert set(shopper.headlines()) <= NO_LOSS


def test_a_claim_waits_in_the_queue_through_a_mysql_outage(browser, scratch_stack):
    shopper = Shopper(browser, scratch_stack)
    scratch_stack.error_log.expect(MYSQL_OUTAGE)
    shopper.visit("/")
    browser.see("No sales right now")
    sale = scratch_stack.sale(stock=1)
    scratch_stack.mysql.stop()

    shopper.claim(sale)
    browser.see(QUEUED)
    browser.reload()
    browser.see(QUEUED)
    assert browser.accessibility_violations() == []
    scratch_stack.mysql.start()

    shopper.see_on_return(WON)
    assert [shopper.code()] == codes_sold(sale)
    assert set(shopper.headlines()) <= NO_LOSS


def test_the_page_follows_a_sale_through_its_states(shopper, browser, stack):
    sale = stack.sale(stock=1)
    ok(sale.control("pause"))
    shopper.visit_sale(sale)
    browser.see("Paused for a moment")
    ok(sale.control("resume"))
    shopper.see_on_return("Claim mine")
    insist(sale, [Buyer()])
    shopper.see_on_return("They are all taken")
    sale.end()
    shopper.see_on_return("This sale has ended")
    browser.reload()
    browser.see("This sale is not on")


def test_refusals_of_a_number_can_be_put_right(shopper, browser, stack):
    sale, rival = stack.sale(stock=2), Buyer()
    insist(sale, [rival])
    shopper.visit_sale(sale)

    browser.fill("Mobile number", "123")
    browser.click("Claim mine")
    browser.see("That does not look like a mobile number.", "[role=alert]")
    browser.fill("Mobile number", rival.phone)
    browser.click("Claim mine")
    browser.click("Use another number")
    shopper.claim(sale)

    assert shopper.code() in codes_sold(sale)


@pytest.mark.parametrize("error_ms", [-3 * HOUR_MS, 3 * HOUR_MS])
def test_the_countdown_keeps_the_servers_time(shopper, browser, stack, error_ms):
    start_ms = now_ms() + HOUR_MS
    sale = stack.sale(stock=1, effectOn=start_ms)
    browser.before_each_page(f"clockErrorMs = {error_ms}")

    def is_right():
        return abs(shopper.seconds_left() - (start_ms - now_ms()) / 1000) < 3

    shopper.visit_sale(sale)
    browser.see("Starts in")
    browser.wait(is_right, "the right countdown")

    # To a page, a sleep and a clock that is set look alike: Date jumps and its timers do not.
    looks = shopper.routes_asked().count("state")
    browser.run(f"clockErrorMs += {10 * MINUTE_MS}")
    browser.wait(lambda: shopper.routes_asked().count("state") > looks, "a look at the state")
    browser.wait(is_right, "the right countdown")


def test_a_waiting_page_keeps_the_phone_and_opens_on_time(shopper, browser, stack):
    sale = stack.sale(stock=1, effectOn=now_ms() + HOUR_MS)
    shopper.visit_sale(sale)
    browser.fill("Mobile number", shopper.phone)
    browser.press(Keys.ENTER)
    assert "seckill" not in shopper.routes_asked()

    ok(sale.set(effectOn=now_ms() + 2000))
    shopper.come_back()
    browser.click("Claim mine")

    assert [shopper.code()] == codes_sold(sale)
