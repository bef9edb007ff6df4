"""DM_SK_UID, the token that makes a browser the owner of its orders."""

import re

import pytest

from support.accounts import LOGIN_COOKIE, me, member, post
from support.buyer import TOKEN_COOKIE, Buyer
from support.contract import assert_reason, ok

TOKEN = re.compile(r"[0-9a-f]{32}")


def test_event_issues_a_new_protected_token_to_each_browser(stack):
    sale = stack.sale(stock=1)

    cookies = {sale.event().headers["Set-Cookie"] for _ in range(20)}

    assert len(cookies) == 20
    pair, *attributes = cookies.pop().split("; ")
    assert TOKEN.fullmatch(pair.removeprefix(f"{TOKEN_COOKIE}="))
    assert {"HttpOnly", "SameSite=Lax"} <= set(attributes)


def test_a_token_is_kept_among_other_cookies(stack):
    sale, buyer, token = stack.sale(stock=1), Buyer(), "0123456789abcdef" * 2
    buyer.cookies = {f"NOT_{TOKEN_COOKIE}": "f" * 32, TOKEN_COOKIE: token, "theme": "dark"}

    replies = [stack.node.get("/event", id=sale.id, headers=buyer.cookie_header()),
               sale.claim(buyer)]

    assert [reply.headers["Set-Cookie"] for reply in replies] == [None, None]
    buyer.cookies = {TOKEN_COOKIE: token}
    assert ok(sale.result(buyer)) == ok(replies[1])
    sale.check(sold=1)


def test_a_parent_domains_cookie_of_the_same_name_does_not_hide_a_login(stack):
    buyer = member(stack.node)
    both = {"Cookie": f"{LOGIN_COOKIE}={'5e' * 16}; {buyer.cookie_header()['Cookie']}"}

    assert ok(stack.node.get("/me", headers=both))["phone"] == buyer.phone

    ok(post(stack.node, buyer, "/logout", headers=both))
    assert_reason(me(stack.node, buyer), "login_required")


def test_a_parent_domains_token_does_not_hide_an_order(stack):
    sale, buyer = stack.sale(stock=1), Buyer()
    win = ok(sale.claim(buyer))
    both = {"Cookie": f"{TOKEN_COOKIE}={'5e' * 16}; {TOKEN_COOKIE}={buyer.token}"}

    assert ok(stack.node.get("/result", id=sale.id, phone=buyer.phone, headers=both)) == win
    assert stack.node.get("/orders", headers=both)["orders"][0]["order"] == win["order"]


@pytest.mark.parametrize("malformed", ["", "a" * 31, "a" * 33, "A" * 32, "z" * 32, "a" * 4000],
                         ids=["empty", "short", "long", "upper-case", "not-hex", "huge"])
def test_a_malformed_token_is_replaced(stack, malformed):
    sale, buyer = stack.sale(stock=1), Buyer()
    buyer.cookies[TOKEN_COOKIE] = malformed

    win = ok(sale.claim(buyer))

    assert TOKEN.fullmatch(buyer.token)
    assert ok(sale.claim(buyer)) == win
    sale.check(sold=1)


def test_neither_store_holds_the_token(stack):
    sale, buyer = stack.sale(stock=1), Buyer()
    code = sale.claim(buyer)["coupon"]

    [row] = stack.mysql.query("SELECT owner FROM orders WHERE event_id = %s", sale.id)
    assert row["owner"] not in buyer.token
    assert stack.redis.client.hget(f"tr:{sale.id}:{code}", "uid") not in buyer.token


def test_a_second_click_without_the_cookie_does_not_replace_the_winning_token(stack):
    sale, buyer = stack.sale(stock=2), Buyer()
    ok(sale.claim(buyer))

    second_click = sale.claim(Buyer(buyer.phone))

    assert second_click["reason"] == "already_won"
    assert second_click.headers["Set-Cookie"] is None


@pytest.mark.parametrize("source", [{"Sec-Fetch-Site": "cross-site"},
                                    {"Origin": "http://other.example"}])
def test_another_sites_form_cannot_replace_the_token(stack, source):
    sale = stack.sale(stock=1)

    reply = sale.claim(Buyer(), method="POST", headers={"Accept": "text/html,*/*", **source})

    assert (reply["reason"], reply.headers["Set-Cookie"]) == ("forbidden", None)
    sale.check(sold=0)
