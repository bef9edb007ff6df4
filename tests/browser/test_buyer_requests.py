"""What the buyer's pages ask of the origin, and what they make of a cache's old replies."""

import pytest

from support.accounts import member
from support.buyer import Buyer
from support.contract import ok
from support.recovery import insist
from support.sale import HOUR_MS, MINUTE_MS, now_ms
from support.shopper import Shopper

# From now on, /state comes from a cache that has lost its origin.
FREEZE_STATE = """
const liveFetch = fetch;
const [url, ageMs, done] = arguments;
liveFetch(url).then((response) => response.text()).then((body) => {
  const headers = { Date: new Date(Date.now() - ageMs).toUTCString() };
  window.stalePolls = 0;
  window.fetch = async (url, options) => {
    if (!url.includes("/state")) return liveFetch(url, options);
    stalePolls++;
    return new Response(body, { headers });
  };
  done();
});
"""

# The next request for /state gets what a node of 1.0.0 answers.
MEET_AN_OLD_NODE = """
const liveFetch = fetch;
window.fetch = async (url, options) => {
  if (!url.includes("/state")) return liveFetch(url, options);
  window.fetch = liveFetch;
  return Response.json({ reason: "not_found", msg: "No such route." }, { status: 404 });
};
"""


@pytest.fixture
def shopper(browser, stack):
    return Shopper(browser, stack)


def asked_of_the_origin(shopper):
    return [route for route in shopper.routes_asked() if route != "state"]


def poll_again(shopper):
    polls = shopper.routes_asked().count("state")
    shopper.browser.wait(
        lambda: shopper.come_back() or shopper.routes_asked().count("state") > polls, "a poll")


def freeze_state(browser, sale, age_ms):
    browser.driver.execute_async_script(
        FREEZE_STATE, f"{sale.stack.node.url}/api/v1/state?id={sale.id}", age_ms)


def poll_the_frozen_state(shopper):
    shopper.browser.wait(lambda: shopper.come_back() or shopper.browser.run("return stalePolls"),
                         "a poll")


def test_a_winner_asks_the_origin_for_the_salt_and_the_claim(shopper, browser, stack):
    sale = stack.sale(stock=1, effectOn=now_ms() + HOUR_MS, desc="Jasmine", cid="winner")
    shopper.visit("/?cid=winner")
    browser.click("Jasmine")
    browser.fill("Mobile number", shopper.phone)
    poll_again(shopper)
    assert asked_of_the_origin(shopper) == []

    ok(sale.set(effectOn=now_ms() + 1500))
    shopper.see_on_return("Claim mine")
    browser.click("Claim mine")
    shopper.code()
    poll_again(shopper)

    # On a busy machine the claim is queued, and its result is asked for. The order itself is
    # looked at again only because poll_again returns to the page.
    asked = [route for route in asked_of_the_origin(shopper) if route != "result"]
    assert asked[:2] == ["event", "seckill"] and set(asked[2:]) <= {"orders"}


@pytest.mark.parametrize("buyer, asked", [("phone", []), ("account", ["result"])])
def test_a_latecomer_asks_only_for_an_accounts_order(shopper, browser, stack, buyer, asked):
    sale = stack.sale(stock=1, buyer=buyer)
    insist(sale, [Buyer() if buyer == "phone" else member(stack.node)])
    sale.wait_for_state("sold_out")

    shopper.visit_sale(sale)
    browser.see("They are all taken")
    poll_again(shopper)

    assert asked_of_the_origin(shopper) == asked


def test_a_sale_that_is_extended_after_its_end_opens_again(shopper, browser, stack):
    sale = stack.sale(stock=1)
    sale.end()
    shopper.visit_sale(sale)
    browser.see("This sale is not on")

    ok(sale.set(effectOn=now_ms(), duration=HOUR_MS))
    shopper.see_on_return("Claim mine")
    sale.end()
    shopper.see_on_return("This sale has ended")
    ok(sale.set(effectOn=now_ms(), duration=HOUR_MS))
    shopper.see_on_return("Claim mine")


def test_a_node_without_the_state_does_not_end_the_sale(shopper, browser, stack):
    stack.sale(stock=1, desc="Oolong", cid="upgrade")
    shopper.visit("/?cid=upgrade")
    browser.see("Oolong")

    browser.run(MEET_AN_OLD_NODE)
    browser.click("Oolong")

    def shown():
        page = browser.run("return document.body.innerText")
        return [text for text in ("Claim mine", "This sale is not on") if text in page]

    browser.wait(shown, "the sale's page")
    assert shown() == ["Claim mine"]


@pytest.mark.parametrize("ahead_ms", [2 * MINUTE_MS, HOUR_MS], ids=["exact clock", "rough clock"])
def test_an_old_reply_does_not_put_the_countdown_back(shopper, browser, stack, ahead_ms):
    start_ms = now_ms() + ahead_ms
    sale = stack.sale(stock=1, effectOn=start_ms)
    shopper.visit_sale(sale)
    browser.see("Starts in")

    freeze_state(browser, sale, age_ms=10 * MINUTE_MS)
    poll_the_frozen_state(shopper)
    shown = shopper.seconds_left()
    browser.wait(lambda: shopper.seconds_left() != shown, "the next second")

    assert abs(shopper.seconds_left() - (start_ms - now_ms()) / 1000) < 10
