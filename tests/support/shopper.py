"""A buyer at the shop's pages, and the bad luck that a phone can have."""

from support.accounts import PASSWORD
from support.buyer import Buyer

WON = "It’s yours!"

# `mishaps` maps a route to what befalls the page's requests for it.
NETWORK = """
const realFetch = fetch;
Object.assign(window, { mishaps: {}, routesAsked: [], headlines: [] });
window.fetch = async (url, options) => {
  const route = new URL(url, location).pathname.split("/")[3];
  const mishap = mishaps[route];
  routesAsked.push(route);
  if (mishap === "request lost") throw new TypeError("Failed to fetch");
  if (mishap === "busy") return Response.json({ code: 1, reason: "busy" }, { status: 429 });
  const response = await realFetch(url, options);
  if (mishap === "reply lost") throw new TypeError("Failed to fetch");
  return response;
};
new MutationObserver(() => {
  const headline = document.querySelector(".counter h2")?.textContent;
  if (headline && !headlines.includes(headline)) headlines.push(headline);
}).observe(document, { childList: true, subtree: true });
"""

CLOCK = """
const realNow = Date.now;
window.clockErrorMs = 0;
Date.now = () => realNow() + clockErrorMs;
"""


class Shopper:
    def __init__(self, browser, stack):
        self.browser = browser
        self.stack = stack
        self.phone = Buyer().phone
        browser.before_each_page(NETWORK + CLOCK)

    def visit(self, target):
        self.browser.open(self.stack.node.url + target)

    def visit_sale(self, sale):
        self.visit(f"/#/sale/{sale.id}")

    def claim(self, sale, button="Claim mine"):
        self.visit_sale(sale)
        self.browser.fill("Mobile number", self.phone)
        self.browser.click(button)

    def share_cookies_with(self, buyer):
        for name, value in buyer.cookies.items():
            self.browser.devtools("Network.setCookie", url=self.stack.node.url, name=name,
                                  value=value)

    def submit_login(self, button, password=PASSWORD):
        self.browser.find("[name=password]")
        self.browser.fill("Mobile number", self.phone)
        field = self.browser.find("[name=password]")
        field.clear()
        field.send_keys(password)
        self.browser.click(button)

    def captcha_answer(self, sale):
        """Waits for the picture, and reads its answer from Redis."""
        self.browser.wait(
            lambda: self.browser.run("const sum = document.querySelector('.captcha img');"
                                     "return sum?.complete && sum.naturalWidth"), "the captcha")
        redis = self.stack.redis.client
        [key] = redis.keys(f"sk:captcha:{sale.id}:*")
        return int(redis.get(key))

    def suffer(self, **mishaps):
        """Until the next call, or the next reload."""
        self.browser.run("window.mishaps = arguments[0]", mishaps)

    def come_back(self):
        """As after a look at another app. It saves waiting for the next poll."""
        self.browser.run("document.dispatchEvent(new Event('visibilitychange'))")

    def see_on_return(self, text):
        self.browser.wait(lambda: self.come_back() or text in self.browser.text(), repr(text))

    def code(self):
        self.browser.see(WON)
        return self.browser.text(".voucher code")

    def seconds_left(self):
        timer = self.browser.wait(lambda: self.browser.text("[role=timer]"), "a countdown")
        parts = reversed(timer.split()[-1].split(":"))
        return sum(int(part) * 60 ** place for place, part in enumerate(parts))

    def routes_asked(self):
        return self.browser.run("return routesAsked")

    def headlines(self):
        """Every outcome that this page has shown, however briefly."""
        return self.browser.run("return headlines")
