"""A buyer in a draw, on a waiting list, and before the choices of a group."""

import pytest

from support.accounts import member
from support.buyer import crowd
from support.contract import ok
from support.line_sale import LineSale
from support.sale import HOUR_MS, now_ms
from support.shopper import Shopper

SCRIPTS = "return performance.getEntriesByType('resource').filter(({name}) => /\\.js$/.test(name))"


@pytest.fixture
def shopper(browser, stack):
    return Shopper(browser, stack)


def choices(browser):
    browser.find(".choices")
    return browser.text(".choices").splitlines()


def test_an_entrant_on_a_bad_network_sees_a_draw_to_its_end(shopper, browser, stack):
    sale = LineSale(stack).create_draw(stock=1, desc="Teapot", cid="teapot", guard="captcha")
    shopper.visit("/?cid=teapot")
    browser.see("Draw open")
    browser.see("Draw in")
    assert len(browser.run(SCRIPTS)) == 2
    browser.click("Teapot")
    browser.fill("Mobile number", shopper.phone)
    assert set(shopper.routes_asked()) == {"state"}

    shopper.suffer(entries="request lost")
    browser.click("Enter the draw")
    browser.fill("Result of the sum", str(shopper.captcha_answer(sale)))
    browser.click("Confirm")
    browser.see("Checking your entry")
    assert "You are in" not in shopper.headlines() and not sale.entry_rows()
    browser.reload()
    browser.see("The draw is on", ".standing")
    assert browser.accessibility_violations() == []
    [row] = sale.entry_rows()
    link = browser.find("a.aside").get_attribute("href")
    assert link.endswith(f"#/draws/{sale.id}/{row['entry_id']}")

    ok(sale.set(guard="path"))
    browser.reload()
    browser.click("Leave the draw")
    shopper.suffer(entries="reply lost")
    browser.click("Yes, leave")
    browser.see("We could not reach the shop")
    shopper.suffer()
    shopper.see_on_return("You have left the draw")
    with stack.mysql.connect() as session:
        session.begin()
        session.query(f"SELECT * FROM entries WHERE id = {row['id']} FOR UPDATE")
        browser.click("Enter the draw")
        browser.see("Checking your entry")
    browser.see("You are in")

    shopper.suffer(entries="busy")
    sale.draw_now()
    shopper.see_on_return("The draw is under way")
    shopper.suffer()
    shopper.see_on_return("It’s yours!")
    code = shopper.code()
    browser.reload()
    assert shopper.code() == code
    assert len(sale.entry_rows()) == 1


def test_a_member_moves_up_the_waiting_list_and_misses_the_offer(open_browser, stack):
    browser = open_browser(language="zh-CN", viewport=(320, 568))
    shopper = Shopper(browser, stack)
    sale = LineSale(stack).create(stock=1, price=990, buyer="account", maxEntries=2)
    holder, ahead, me, last = (member(stack.node) for _ in range(4))
    order = sale.place_order(holder)
    sale.wait_for_state("sold_out")
    ok(sale.enter(ahead))
    shopper.visit_sale(sale)
    browser.see("登录后参与")
    shopper.share_cookies_with(me)
    browser.reload()

    browser.see("可候补")
    browser.run("const it = document.querySelector('.counter button'); it.click(); it.click()")
    browser.see("你排在第 2 位")
    assert browser.run("return document.documentElement.scrollWidth <= innerWidth")
    ok(sale.leave(ahead))
    shopper.see_on_return("你排在第 1 位")

    shopper.share_cookies_with(last)
    shopper.come_back()
    browser.click("加入候补")
    browser.see("报名人数已满")
    shopper.share_cookies_with(me)
    browser.reload()
    browser.see("你排在第 1 位")

    ok(sale.set(payWithin="4s"))
    ok(sale.cancel(holder, order))
    shopper.see_on_return("购买资格已过期")
    browser.reload()
    browser.see("购买资格已过期")
    assert browser.text(".counter button") == ""


def test_a_group_is_one_card_and_gives_each_buyer_one_choice(shopper, browser, stack):
    def choice(label, **settings):
        return LineSale(stack).create(**{"stock": 1, "desc": "Boots", "cid": "boots", "waitlist": 0,
                                         "group": "boots & co", "label": label, **settings})

    start = now_ms()
    small = choice("Size 40", effectOn=start, waitlist=1)
    large = choice("Size 42", effectOn=start, stock=2)
    choice("Size 44", effectOn=start + HOUR_MS)
    stack.sale(stock=1, desc="Socks", cid="boots")
    holder, ahead = crowd(2)
    small.place_order(holder)
    small.wait_for_state("sold_out")
    ok(small.enter(ahead))
    shopper.visit("/?cid=boots")
    browser.see("Size 40 · Size 42 · Size 44")
    assert browser.text().count("Boots") == 1

    browser.click("Boots")
    assert choices(browser) == ["Size 40", "Waiting list", "Size 42", "Live now",
                                "Size 44", "Coming up"]
    browser.see("Next round: ")
    assert browser.accessibility_violations() == []
    browser.click("Size 40")
    browser.see("They are all taken")
    browser.fill("Mobile number", shopper.phone)
    browser.click("Join the waiting list")
    browser.see("You are number 2 in line")
    browser.click("Size 42")
    browser.see("You have entered for Size 40")
    browser.click("See my entry")
    small.end()
    shopper.see_on_return("Not this time")
    browser.reload()
    browser.see("Not this time")

    shopper.visit_sale(large)
    browser.click("Claim mine")
    code = shopper.code()
    browser.click("Size 44")
    browser.see("You already have an order for Size 42")
    large.end()
    browser.reload()
    shopper.see_on_return("You already have an order for an earlier round")
    browser.click("See my order")
    assert shopper.code() == code
