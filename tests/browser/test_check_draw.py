"""The page that repeats a draw in the browser."""

from support.buyer import Buyer
from support.contract import ok
from support.line_sale import LineSale
from support.published_draw import id_list, store_entries

FIRST_BY_LOT = "return [...document.querySelectorAll('ol code')].map((code) => code.textContent)"


def test_a_buyer_checks_a_draw_and_then_a_tampered_one(open_browser, stack):
    sale = LineSale(stack).create_draw(stock=1)
    entry = ok(sale.enter(Buyer()))["entry"]
    store_entries(sale, 8999)
    address = f"{stack.node.url}/#/draws/{sale.id}/{entry}"
    browser = open_browser(viewport=(320, 568))
    browser.before_each_page("delete Crypto.prototype.subtle")  # as on plain HTTP
    browser.open(address)
    browser.see("The lot has not been drawn yet.")

    sale.draw_now()

    browser.see("Everything matches.")
    by_lot = sale.lot(id_list(sale, "entries"))
    browser.see(f"number {by_lot.index(entry) + 1:,} of 9,000 by lot")
    assert browser.run(FIRST_BY_LOT) == by_lot[:10]
    assert browser.accessibility_violations() == []
    assert browser.run("return document.documentElement.scrollWidth <= innerWidth")
    gone = next(each for each in by_lot if each != entry)
    for typed, answer in [(f" {gone.upper()} ", "It is skipped"), ("f" * 32, "not in the list"),
                          ("13800138000", "has 32 characters")]:
        browser.fill("Entry id", typed)
        browser.click("Find its rank")
        browser.see(answer)

    stack.mysql.query("UPDATE draw_pages SET ids = REPLACE(ids, %s, %s) WHERE event_id = %s",
                      entry, entry[:-1] + ("1" if entry[-1] == "0" else "0"), sale.id)
    stranger = open_browser(language="zh-CN")
    stranger.open(address)
    stranger.see("本次抽签未通过核验")
    stranger.see("报名名单与截止时封存的不一致", "li.bad")
    stranger.see("密钥与承诺值一致", "li.good")

    stack.mysql.query("UPDATE draws SET secret = REPEAT('0', 64) WHERE event_id = %s", sale.id)
    browser.wait(lambda: stack.node.get(f"/draws/{sale.id}")["secret"] == "0" * 64, "the change")
    browser.wait(lambda: browser.reload() or "saw earlier" in browser.wait(
        lambda: "The checks" in browser.text() and browser.text(), "the checks"), "the warning")
    browser.see("The seed does not follow")
