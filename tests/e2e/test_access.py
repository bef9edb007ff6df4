"""Only an operator changes an event, and only a request that somebody meant changes anything."""

import pytest

from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.node import basic_auth
from support.sale import Sale, now_ms

PREFETCHES = [{"Sec-Purpose": "prefetch"}, {"Sec-Purpose": "prefetch;prerender"},
              {"Purpose": "prefetch"}]
CROSS_SITE = [{"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"},
              {"Origin": "https://elsewhere.example"}, {"Origin": "null"}]


def admin_locations(*rules):
    return [line for location in ("/api/v1/setevent", "/api/v1/admin")
            for line in (f"<Location {location}>", *rules, "</Location>")]


def create_without_login(sale):
    return sale.stack.node.get("/setevent", id=sale.id, effectOn=now_ms(), duration="1h", stock=1)


def test_admin_routes_ask_for_the_operators_login(stack):
    stack.error_log.expect("AH01617", "AH01618")  # Apache's notes on a wrong password or user
    sale = stack.sale(stock=1)

    for headers in [{}, basic_auth("admin:wrong"), basic_auth("nobody:wrong")]:
        for route in [f"/setevent?id={sale.id}&stock=9", "/admin/events",
                      f"/admin/events/{sale.id}"]:
            assert stack.node.get(route, headers=headers).status == 401
    assert sale.totals()["stock"] == 1


def test_no_other_spelling_of_an_admin_route_avoids_the_login(stack):
    sale = stack.sale(stock=1)

    for route in ["/Setevent", "/setevent/", "/setevent;x", "//setevent", "/./setevent",
                  "/%73etevent", "/event/../setevent", "/Admin/events", "/admin;x/events",
                  "/admin//events"]:
        assert stack.node.get(route, id=sale.id, stock=9).status in (401, 404), route
    assert sale.totals()["stock"] == 1


def test_admin_routes_fail_closed_when_nobody_is_authenticated(scratch_stack):
    scratch_stack.error_log.expect("SeckillAdminAuth")
    scratch_stack.apache.restart(*admin_locations("Require all granted"))
    sale = Sale(scratch_stack)

    assert_reason(create_without_login(sale), "forbidden")
    assert_reason(scratch_stack.node.get("/admin/events"), "forbidden")
    assert_reason(sale.event(), "no_event")


def test_another_rule_can_stand_in_for_a_login(scratch_stack):
    scratch_stack.apache.restart(
        *admin_locations("Require ip 127.0.0.1", "SeckillAdminAuth other"))
    sale = Sale(scratch_stack)

    ok(create_without_login(sale))

    assert sale.totals()["stock"] == 1


def test_another_site_cannot_use_the_operators_browser(stack):
    sale = stack.sale(stock=1)

    for headers in CROSS_SITE + [{"Origin": stack.node.url + ".elsewhere.example"}]:
        for method in ("GET", "POST"):
            reply = stack.node.admin(method, "/setevent", headers=headers, id=sale.id, stock=9)
            assert_reason(reply, "forbidden")
    assert sale.totals()["stock"] == 1


def test_the_operators_own_pages_and_address_bar_are_let_in(stack):
    sale = stack.sale(stock=1)

    for headers in [{"Sec-Fetch-Site": "same-origin", "Origin": stack.node.url},
                    {"Sec-Fetch-Site": "none"}, {"Origin": stack.node.url}]:
        ok(sale.set(headers=headers))


def test_a_buyer_may_come_from_another_site(stack):
    sale = stack.sale(stock=1)

    ok(sale.claim(Buyer(), headers={"Sec-Fetch-Site": "cross-site"}))

    sale.check(sold=1)


@pytest.mark.both_mpms
def test_a_prefetch_changes_nothing(stack):
    sale = stack.sale(stock=1)

    for headers in PREFETCHES:
        assert_reason(sale.claim(Buyer(), headers=headers), "forbidden")
        assert_reason(sale.coupon(Buyer(), headers=headers), "forbidden")
        assert_reason(stack.node.admin("GET", "/setevent", headers=headers, id=sale.id, stock=9),
                      "forbidden")
    assert sale.totals()["stock"] == 1
    sale.check(sold=0)


@pytest.mark.both_mpms
def test_head_changes_nothing(stack):
    sale = stack.sale(stock=1)

    assert sale.claim(Buyer(), method="HEAD").status == 405
    assert sale.coupon(Buyer(), method="HEAD").status == 405
    assert stack.node.admin("HEAD", "/setevent", id=sale.id, stock=9).status == 405
    assert stack.node.call("HEAD", "/event", id=sale.id).status == 200
    assert sale.totals()["stock"] == 1
    sale.check(sold=0)
