"""The buyer's page inside a shop's own, which is on another site: localhost, not 127.0.0.1."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.embedding import TOKEN_REFUSED, embed, recipe, sign_token
from support.shopper import Shopper

CALL = """
const [url, done] = arguments;
fetch(url, { credentials: "include", headers: { "Content-Type": "application/json" } })
  .then((reply) => reply.json()).then(done, () => done("refused"));
"""


class ShopHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        is_token = self.path == "/seckill-token"
        body = json.dumps({"token": self.server.next_token()}) if is_token else self.server.page
        self.send_response(200)
        self.send_header("Content-Type", "application/json" if is_token else "text/html")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def shop(browser):
    with ThreadingHTTPServer(("127.0.0.1", 0), ShopHandler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
    browser.devtools("Network.clearBrowserCookies")


def test_a_winner_in_a_frame_keeps_the_code_and_other_sites_get_nothing(
        scratch_stack, browser, shop, tmp_path):
    stack, origin = scratch_stack, f"http://localhost:{shop.server_port}"
    key = embed(stack, origin, tmp_path)
    stack.error_log.expect(TOKEN_REFUSED)
    shopper = Shopper(browser, stack)
    by_phone, members = stack.sale(stock=2), stack.sale(stock=2, buyer="apache", guard="captcha")
    orders = f"{stack.node.url}/api/v1/orders"

    def open_frame(html, sale, at=origin):
        shop.page = "<style>iframe { width: 100%; height: 700px }</style>" + html.replace(
            "https://sale.example", stack.node.url).replace("/sale/7", f"/sale/{sale.id}")
        browser.open(at)
        browser.driver.switch_to.frame(0)

    plain_frame = recipe("html", "example/#/sale")
    open_frame(plain_frame, by_phone)
    browser.fill("Mobile number", shopper.phone)
    browser.click("Claim mine")
    code = shopper.code()
    browser.reload()
    browser.driver.switch_to.frame(0)
    assert shopper.code() == code
    browser.driver.switch_to.default_content()
    assert [each["coupon"] for each in
            browser.driver.execute_async_script(CALL, orders)["orders"]] == [code]

    # The shop's first token has expired on its way.
    lives_s = [-60]
    shop.next_token = lambda: sign_token("u1", key, life_s=lives_s.pop() if lives_s else 300)
    open_frame(recipe("html", "login=parent"), members)
    browser.click("Claim mine")
    browser.fill("Result of the sum", str(shopper.captcha_answer(members)))
    browser.click("Confirm")
    code = shopper.code()
    assert [order["buyer"] for order in stack.mysql.query(
        "SELECT buyer FROM orders WHERE code = %s", code)] == [b"user:u1"]
    shop.next_token = lambda: sign_token("u1", key, life_s=4)
    browser.reload()
    browser.driver.switch_to.frame(0)
    assert shopper.code() == code
    # Only a renewal can tell the frame of this logout.
    shop.next_token = lambda: None
    browser.see("Log in to the site that sent you here")
    assert code not in browser.text() and browser.errors() == []

    open_frame(plain_frame, by_phone, at=f"http://127.0.0.1:{shop.server_port}")
    assert "My orders" not in browser.text()
    browser.driver.switch_to.default_content()
    assert browser.driver.execute_async_script(CALL, orders) == "refused"
    errors = "\n".join(browser.errors())
    assert "frame-ancestors" in errors and "CORS" in errors
