"""The sale's page shows what the server says, whatever the browser remembers."""

import pytest
from selenium.webdriver import Keys

from support.accounts import member
from support.buyer import TOKEN_COOKIE, Buyer
from support.contract import ok
from support.paid_sale import PaidSale
from support.receiver import Receiver
from support.recovery import insist
from support.sale import HOUR_MS, now_ms
from support.shopper import Shopper


@pytest.fixture
def shopper(browser, stack):
    return Shopper(browser, stack)


def log_in(shopper, account, sale):
    shopper.phone = account.phone
    shopper.visit(f"/#/login/sale/{sale.id}")
    shopper.submit_login("Log in")
    shopper.browser.find(".recovery")


def log_out(browser):
    browser.click("My orders")
    browser.click("Log out")
    browser.see("No orders yet")


def test_a_win_outlasts_another_tabs_refusal_and_lost_storage(shopper, browser, stack):
    sale, driver = stack.sale(stock=1, desc="Tea"), browser.driver
    shopper.visit_sale(sale)
    browser.fill("Mobile number", shopper.phone)
    first_tab = driver.current_window_handle
    driver.switch_to.new_window("tab")
    second_tab = driver.current_window_handle
    shopper.visit_sale(sale)
    browser.fill("Mobile number", Buyer().phone)
    # This tab hears nothing of the win, and still offers the button.
    browser.run("addEventListener('visibilitychange', (e) => e.stopPropagation(), true);"
                "const live = fetch; window.fetch = (url, options) =>"
                "  url.includes('/state') ? new Promise(() => {}) : live(url, options)")

    driver.switch_to.window(first_tab)
    browser.click("Claim mine")
    code = shopper.code()
    driver.switch_to.window(second_tab)
    browser.click("Claim mine")
    browser.see("They are all taken")
    driver.close()
    driver.switch_to.window(first_tab)

    browser.reload()
    assert shopper.code() == code
    ok(sale.control("close"))
    browser.run("localStorage.clear()")
    browser.reload()
    assert shopper.code() == code
    browser.see("Tea", "h1")


def test_a_waiting_buyer_is_told_the_present_terms(shopper, browser, stack):
    sale = stack.sale(stock=1, effectOn=now_ms() + HOUR_MS, duration=2 * HOUR_MS, desc="Tea")
    ok(sale.control("pause"))
    shopper.visit_sale(sale)
    browser.see("It is due to open")
    browser.see("Starts in")
    assert shopper.seconds_left() <= 3600 + 3

    sale.end()
    shopper.see_on_return("This sale has ended")
    ok(sale.set(effectOn=now_ms() + HOUR_MS, duration=HOUR_MS, desc="Coffee\nFreshly ground",
                price=990, currency="CNY"))
    ok(sale.control("resume"))
    shopper.see_on_return("CN¥9.90")
    assert (browser.text("h1"), browser.text(".description")) == ("Coffee", "Freshly ground")
    browser.fill("Mobile number", "1380013800")
    browser.press(Keys.TAB)
    browser.see("That does not look like a mobile number.", "[role=alert]")
    browser.fill("Mobile number", shopper.phone)

    ok(sale.set(effectOn=now_ms() - 1000, price=0))
    shopper.see_on_return("Claim mine")
    assert browser.text(".price") == "Free"
    browser.wait(lambda: "event" in shopper.routes_asked(), "the salt")
    shopper.suffer(state="request lost")
    ok(sale.set(price=500, currency="CNY"))
    browser.click("Claim mine")
    browser.see("nothing was ordered", "[role=alert]")
    browser.see("CN¥5.00", ".price")
    assert sale.totals()["free"] == 1
    browser.click("Buy now")
    browser.see("Pay CN¥5.00")


def test_claims_and_orders_stay_with_their_account(shopper, browser, stack):
    sale, first, second = stack.sale(stock=1), member(stack.node), member(stack.node)
    log_in(shopper, first, sale)
    shopper.suffer(seckill="request lost")
    browser.click("Claim mine")
    browser.see("Checking your result…")
    log_out(browser)
    shopper.suffer()

    log_in(shopper, second, sale)
    browser.see("nothing was ordered", "[role=alert]")
    assert sale.totals()["free"] == 1

    insist(sale, [second])  # on another device
    browser.reload()
    assert [shopper.code()] == [order.code for order in sale.ledger().orders]
    log_out(browser)
    shopper.visit_sale(sale)
    browser.see("They are all taken")


def test_a_logged_in_loser_is_not_looked_up_in_mysql(shopper, browser, stack):
    sale = stack.sale(stock=1)
    insist(sale, [Buyer()])
    sale.wait_for_state("sold_out")
    log_in(shopper, member(stack.node), sale)

    browser.reload()

    browser.see("They are all taken")
    assert set(shopper.routes_asked()) == {"state", "me", "result"}
    browser.click("Already won? Find my order")
    browser.see("We cannot text your code.")


def test_the_last_unit_can_be_bought_again_as_soon_as_its_order_expires(shopper, browser, stack):
    sale = PaidSale(stack).create(stock=1, payWithin="1s")
    shopper.claim(sale, "Buy now")
    shopper.see_on_return("The time to pay ran out")
    first = browser.text(".fine code")
    ok(sale.set(payWithin="15m"))
    shopper.see_on_return("Sold out")

    browser.click("Back to the sale")
    browser.click("Buy now")

    browser.see("Reserved for you")
    assert browser.text(".fine code") != first
    assert sale.record_of(first)["state"] == "expired"


def test_each_text_has_the_code_that_was_asked_for(browser, scratch_stack):
    stack, shopper = scratch_stack, Shopper(browser, scratch_stack)
    with Receiver.beside(stack) as gateway:
        gateway.open()
        stack.apache.restart(f"SeckillSmsUrl {gateway.url}/{{digits}}", "SeckillCommitWait 20s",
                             """SeckillSmsBody '{"text": "{text}"}'""",
                             "SeckillRateLimit sms 9/1m")
        sale, later, winner = stack.sale(stock=1), stack.sale(stock=3), Buyer()
        code, later_code = (ok(insist(each, [winner])[0])["coupon"] for each in (sale, later))

        def ask_for_code(phone):
            browser.fill("The number that you used", phone)
            browser.click("Text me my code")

        def text_number(number):
            return gateway.wait_for_requests(number)[number - 1].json["text"]

        sale.wait_for_state("sold_out")
        shopper.visit_sale(sale)
        browser.click("Already won? Text me my code")
        ask_for_code(shopper.phone)
        browser.see("This number has no order in this sale.")
        assert "coupon" not in shopper.routes_asked()
        ask_for_code(winner.phone)
        browser.see("we are sending it")
        assert code in text_number(1)
        assert browser.accessibility_violations() == []

        ok(sale.control("close"))
        browser.reload()
        browser.click("Already won? Text me my code")
        ask_for_code(winner.phone)
        assert code in text_number(2)

        shopper.phone = winner.phone
        shopper.claim(later)
        browser.see("This number already has one")
        browser.click("Text me my code")
        assert later_code in text_number(3)
        assert later_code not in browser.text()

        browser.click("Use another number")
        first, second = Buyer(), Buyer()
        shopper.phone = first.phone
        shopper.claim(later)
        first_code = shopper.code()
        second.cookies[TOKEN_COOKIE] = browser.driver.get_cookie(TOKEN_COOKIE)["value"]
        insist(later, [second])
        browser.click(f"Text it to +86*******{first.phone[-4:]}")
        assert first_code in text_number(4)
