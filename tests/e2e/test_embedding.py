"""SeckillAllowOrigin, and the tokens with which a shop vouches for its users."""

import jwt

from support.buyer import Buyer
from support.client import Request, send
from support.contract import assert_reason, ok
from support.embedding import TOKEN_REFUSED, embed, sign_token
from support.node import basic_auth
from support.wait import wait_until

SHOP = "https://shop.example"
FROM_SHOP = {"Origin": SHOP, "Sec-Fetch-Site": "cross-site"}
IN_FRAME = {"Seckill-Framed": "1", "Sec-Fetch-Site": "same-origin"}
PREFLIGHT = {"Access-Control-Request-Method": "POST"}
STRANGERS = ["https://other.example", f"{SHOP}.other.example", f"{SHOP}:8443",
             "http://shop.example", "null"]
PARTITIONED = "; HttpOnly; SameSite=None; Secure; Partitioned"
LAX = "; HttpOnly; SameSite=Lax"


def reader(reply):
    return reply.headers["Access-Control-Allow-Origin"]


def ancestors(stack, path):
    reply = send(Request(stack.node.url, "GET", path, basic_auth(stack.node.admin_login)))
    assert reply.status == 200
    [policy] = reply.headers.get_all("Content-Security-Policy")
    return policy.partition("frame-ancestors ")[2].partition(";")[0]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_without_the_directive_no_origin_is_let_in(stack):
    sale = stack.sale(stock=1)

    for headers in (FROM_SHOP, IN_FRAME):
        reply = stack.node.get("/event", id=sale.id, headers=headers)
        assert reply.headers["Set-Cookie"].endswith(LAX)
        assert reader(reply) is None and reply.headers["Vary"] is None
    assert_reason(stack.node.call("OPTIONS", "/seckill", headers=FROM_SHOP | PREFLIGHT),
                  "bad_method")
    assert ancestors(stack, "/") == "'none'"


def test_an_origin_that_no_browser_would_send_is_refused_at_the_start(stack):
    too_many = " ".join(f"https://s{number}.example" for number in range(33))
    for origin in ["*", "null", f"{SHOP}/", f"{SHOP}:443", "https://*.example", too_many]:
        trial = stack.apache.test_config(f"SeckillAllowOrigin {origin}")
        assert trial.returncode and "SeckillAllowOrigin: Give" in trial.stderr, origin
    assert stack.apache.test_config("SeckillAllowOrigin capacitor://localhost").returncode == 0


def test_only_the_allowed_origins_reach_only_the_buyers_side(scratch_stack):
    stack, node = scratch_stack, scratch_stack.node
    stack.apache.restart(f"SeckillAllowOrigin {SHOP} https://app.example",
                         "<Location /api/v1/path>", "AuthType Basic", "AuthName buyers",
                         "Require valid-user", "</Location>")
    sale, buyer = stack.sale(stock=1), Buyer()

    assert ancestors(stack, "/") == ancestors(stack, "/index.html") == f"{SHOP} https://app.example"
    assert ancestors(stack, "/admin/") == ancestors(stack, "/admin/index.html") == "'none'"

    for route in ("/seckill", "/path"):
        preflight = node.call("OPTIONS", route, headers=FROM_SHOP | PREFLIGHT)
        assert (preflight.status, reader(preflight)) == (204, SHOP)
        assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    assert reader(node.call("POST", "/path", headers=FROM_SHOP)) == SHOP
    won = sale.claim(buyer, method="POST", headers=FROM_SHOP)
    assert reader(won) == SHOP and won.headers["Access-Control-Allow-Credentials"] == "true"
    assert won.headers["Set-Cookie"].endswith(PARTITIONED)
    ok(node.call("POST", "/logout", headers=FROM_SHOP))
    assert "Origin" in node.get("/state").headers["Vary"]

    for headers, reach in [(IN_FRAME, PARTITIONED), ({"Sec-Fetch-Site": "same-origin"}, LAX),
                           (FROM_SHOP | {"Sec-Fetch-Site": "same-site"}, LAX),
                           ({"Origin": SHOP}, LAX), ({"Sec-Fetch-Site": "cross-site"}, LAX)]:
        assert node.get("/event", id=sale.id, headers=headers).headers["Set-Cookie"].endswith(reach)

    def code_shown(headers):
        return node.get("/coupon", phone=buyer.phone,
                        headers=buyer.cookie_header() | headers).json.get("coupon")

    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert code_shown(FROM_SHOP) == code_shown(IN_FRAME) == code_shown(link) == won["coupon"]
    assert code_shown(link | {"Sec-Fetch-Dest": "image"}) is None
    for origin in STRANGERS:
        foreign = FROM_SHOP | {"Origin": origin}
        assert code_shown(foreign) is None
        assert reader(node.get("/state", headers=foreign)) is None
        assert reader(node.call("OPTIONS", "/seckill", headers=foreign | PREFLIGHT)) is None
        assert_reason(node.call("POST", "/logout", headers=foreign), "forbidden")

    for route in ("/admin/events", "/setevent"):
        refused = node.admin("GET", route, headers=FROM_SHOP)
        assert (refused.reason, reader(refused)) == ("forbidden", None)
    for route in ("/admin/events", "/setevent", "/payments", "/health"):
        assert reader(node.call("OPTIONS", route, headers=FROM_SHOP | PREFLIGHT)) is None


def test_the_token_recipe_names_buyers_beside_a_sale_by_phone(scratch_stack, tmp_path):
    stack, node = scratch_stack, scratch_stack.node
    key = embed(stack, SHOP, tmp_path)
    stack.error_log.expect(TOKEN_REFUSED)
    members, by_phone = stack.sale(stock=5, buyer="apache"), stack.sale(stock=2)

    def ask(route, token, method="GET"):
        return node.call(method, route, id=members.id, salt=members.salt,
                         headers=FROM_SHOP | bearer(token))

    def accepted_brief_token():
        token = sign_token("u1", key, life_s=1)
        return ask("/result", token).json.get("coupon") == won["coupon"] and token

    good = sign_token("u1", key)
    won = ok(ask("/seckill", good, "POST"))
    brief = wait_until(accepted_brief_token)
    assert [each["order"] for each in ok(ask("/orders", good))["orders"]] == [won["order"]]
    assert_reason(ask("/result", sign_token("u2", key)), "no_order")

    bad = {"expired": sign_token("u3", key, life_s=-60), "forged": sign_token("u3", "f" * 64),
           "endless": jwt.encode({"sub": "u3"}, key, "HS256"), "garbled": "a.b.c",
           "unsigned": jwt.encode({"sub": "u3", "exp": 2 ** 31 - 1}, None, "none")}
    for kind, token in bad.items():
        refused = ask("/seckill", token, "POST")
        assert (refused.reason, reader(refused)) == ("login_required", SHOP), kind
        assert "WWW-Authenticate" in refused.headers
    assert_reason(members.claim(Buyer()), "login_required")
    assert members.totals()["sold"] == 1

    ok(by_phone.claim(Buyer()))
    ok(by_phone.claim(Buyer(), headers=bearer(good)))
    stack.error_log.expect("AH01614")
    for route in ("/admin/events", "/setevent", "/orders/../admin/events"):
        reply = send(Request(node.url, "GET", f"/api/v1{route}", bearer(good)))
        assert reply.status == 401

    wait_until(lambda: ask("/result", brief).reason == "login_required", "the token to expire")
    log = "\n".join(stack.error_log.lines())
    assert [secret for secret in (key, brief, bad["expired"], bad["forged"]) if secret in log] == []
