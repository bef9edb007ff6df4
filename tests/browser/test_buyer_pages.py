"""How the buyer's pages are served, and how they show an operator's text."""

import time

import pytest

from support.browser import DESKTOP
from support.client import Request, send
from support.console import go, open_console
from support.contract import ok
from support.node import basic_auth
from support.paid_sale import PaidSale
from support.sale import HOUR_MS
from support.shopper import Shopper

NARROWEST_PHONE = (320, 568)
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def fetch(stack, path, **headers):
    return send(Request(stack.node.url, "GET", path, {"Accept-Encoding": "gzip", **headers}))


@pytest.mark.parametrize("path", ["/", "/buyer/main.js", "/shared/base.css"])
def test_a_cache_may_keep_and_revalidate_the_pages(stack, path):
    headers = fetch(stack, path).headers

    assert headers["Cache-Control"].startswith("public, max-age=")
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "Set-Cookie" not in headers
    assert fetch(stack, path, **{"If-Modified-Since": headers["Last-Modified"]}).status == 304


@pytest.mark.parametrize("path", ["/admin/", "/admin/lib/chart.js"])
def test_the_console_is_private(stack, path):
    assert fetch(stack, path).status == 401
    reply = fetch(stack, path, **basic_auth(stack.node.admin_login))
    assert (reply.status, reply.headers["Cache-Control"]) == (200, "private, no-cache")
    assert reply.headers["X-Content-Type-Options"] == "nosniff"


def test_markup_stays_text_and_fits_a_narrow_phone(open_browser, scratch_stack):
    browser = open_browser(viewport=NARROWEST_PHONE)
    shopper = Shopper(browser, scratch_stack)
    ok(scratch_stack.node.admin("POST", "/admin/goods", id=1, name=MARKUP, desc="W" * 80 + MARKUP))
    sale = scratch_stack.sale(goods=1)
    ok(scratch_stack.node.admin("POST", f"/admin/events/{sale.id}/codes", body=b"<i>code</i>\n"))

    def check_page(title):
        browser.see(MARKUP, title)
        assert browser.run("return document.querySelector('main img, main i')") is None
        assert browser.run("return document.documentElement.scrollWidth") == NARROWEST_PHONE[0]

    shopper.visit("/")
    check_page(".tile h2")
    shopper.claim(sale)
    assert shopper.code() == "<i>code</i>"
    check_page("h1")
    browser.click("My orders")
    check_page(".order h2")


def test_the_narrowest_phone_in_chinese(open_browser, stack):
    browser = open_browser(viewport=NARROWEST_PHONE, language="zh-CN")
    shopper = Shopper(browser, stack)
    distant = stack.sale(stock=1, effectOn=int(time.time() * 1000) + 9612 * HOUR_MS)
    sale = PaidSale(stack).create(stock=1, desc="茶壶", guard="captcha")

    shopper.visit_sale(distant)
    browser.see("400天")
    browser.see("年", ".counter button")
    shopper.visit_sale(sale)
    browser.see("立即抢购")
    button = browser.find(".counter .primary").rect
    assert button["y"] + button["height"] <= NARROWEST_PHONE[1]
    browser.fill("手机号", shopper.phone)
    browser.click("立即抢购")
    answer = shopper.captcha_answer(sale)
    captcha = browser.find(".captcha img")
    assert captcha.rect["width"] >= captcha.get_property("naturalWidth")
    browser.fill("计算结果", answer)
    browser.click("确认")
    browser.see("已为你保留")

    order = browser.text(".fine code")
    ok(sale.pay(order))
    console = open_console(open_browser, stack, f"orders/{order}", viewport=NARROWEST_PHONE,
                           language="zh-CN")
    console.see("操作人：支付平台", ".timeline")
    console.see("年", ".timeline")
    go(console, f"events/{distant.id}")
    console.see("400天")


def test_a_dark_desktop_in_chinese(open_browser, stack):
    browser = open_browser(viewport=DESKTOP, language="fr-FR,zh-CN,en", dark=True)
    shopper = Shopper(browser, stack)
    shopper.visit_sale(stack.sale(stock=1, desc="茶壶", price=990, currency="CNY"))

    browser.fill("手机号", shopper.phone)
    assert browser.accessibility_violations() == []
    browser.click("立即抢购")

    browser.see("支付 ¥9.90")
    assert browser.run("return document.documentElement.lang") == "zh-CN"
    assert browser.accessibility_violations() == []
