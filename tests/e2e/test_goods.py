"""The catalogue."""

import csv
from itertools import count

import pytest

from support.buyer import Buyer
from support.contract import assert_reason, ok
from support.logs import MYSQL_OUTAGE
from support.node import basic_auth
from support.rush import send_together
from support.sale import HOUR_MS, Sale, now_ms, tally
from support.wait import wait_until

TEA = {"name": "龙井 'tea'", "price": 12000, "currency": "CNY", "desc": "Green", "image": "/t.png"}

IDLE_STATEMENTS_PER_S = 20  # of a crew, which adds up when a busy machine draws the test out

_item_ids = count(7001)


def set_item(stack, **fields):
    return stack.node.admin("POST", "/admin/goods", **fields)


def new_item(stack):
    return ok(set_item(stack, id=next(_item_ids), **TEA))["id"]


def test_an_item_keeps_what_a_change_leaves_out_and_is_audited(stack):
    item = new_item(stack)

    changed = [ok(set_item(stack, id=item, price=9900)) for _ in range(2)]

    public = {"id": item, **TEA, "price": 9900}
    assert changed == [public | {"version": 2}] * 2
    assert changed[0] in ok(stack.node.admin("GET", "/admin/goods"))["goods"]
    assert public | {"events": []} in ok(stack.node.get("/goods"))["goods"]
    latest, _ = [entry for entry in ok(stack.node.admin("GET", "/admin/audit"))["audit"]
                 if entry["action"] == "goods" and entry["detail"]["goods"] == item]
    assert latest["detail"] == {"goods": item, "price": {"from": 12000, "to": 9900}}
    assert latest["user"] == stack.node.admin_login.partition(":")[0]


@pytest.mark.parametrize("fields, naming", [
    ({"id": 0}, "id"),
    ({"name": None}, "name"),
    ({"name": "n" * 256}, "name"),
    ({"price": "9.90"}, "price"),
    ({"price": -1}, "price"),
    ({"currency": None}, "currency"),
    ({"currency": "yuan"}, "currency"),
    ({"prize": 1}, "prize"),
], ids=lambda value: str(value)[:24])
def test_a_bad_item_is_refused_by_name(stack, fields, naming):
    item = next(_item_ids)

    assert_reason(set_item(stack, **{"id": item, **TEA, **fields}), "bad_request", naming)
    assert_reason(stack.node.get(f"/goods/{item}"), "not_found", "item")


def test_only_an_operators_post_changes_an_item(stack):
    item = new_item(stack)

    assert_reason(stack.node.admin("GET", "/admin/goods", id=item, price=1), "bad_request", "POST")
    assert_reason(stack.node.call("POST", "/admin/goods", id=item, price=1), "login_required")
    assert ok(stack.node.get(f"/goods/{item}"))["price"] == TEA["price"]


def test_an_item_lists_its_events_which_take_its_price_unless_they_have_one(stack):
    item, start = new_item(stack), now_ms() - 1000
    listed = stack.sale(stock=1, goods=item, effectOn=start)
    cheap = stack.sale(stock=1, goods=item, effectOn=start + HOUR_MS, price=100)
    stack.sale(stock=1, goods=item).end()
    stack.sale(stock=1, goods=new_item(stack))
    ok(cheap.set(goods=item))

    assert ok(stack.node.get(f"/goods/{item}")) == {"id": item, **TEA, "events": [
        {"id": listed.id, "effectOn": start, "duration": HOUR_MS, "price": 12000,
         "currency": "CNY", "state": "open"},
        {"id": cheap.id, "effectOn": start + HOUR_MS, "duration": HOUR_MS, "price": 100,
         "currency": "CNY", "state": "scheduled"}]}


def test_an_event_needs_a_real_item_and_a_price_in_its_own_currency(stack):
    sale, times = Sale(stack), {"effectOn": now_ms(), "duration": "1h"}

    assert_reason(sale.set(goods=next(_item_ids), **times), "bad_request", "goods")
    assert_reason(sale.set(goods=new_item(stack), currency="USD", **times), "bad_request", "price")
    assert_reason(sale.event(), "no_event")


@pytest.mark.both_mpms
def test_an_etag_holds_on_all_nodes_until_the_item_or_its_events_change(stack):
    item, (here, there) = new_item(stack), stack.nodes

    def revalidate(node, tag):
        return node.get(f"/goods/{item}", headers={"If-None-Match": tag})

    tag = here.get(f"/goods/{item}").headers["ETag"]
    wait_until(lambda: revalidate(there, tag).status == 304, "the item to spread", timeout_s=5)
    unchanged = revalidate(here, f'"other", W/{tag[:-1]}-gzip"')
    assert (unchanged.status, unchanged.body, unchanged.headers["ETag"]) == (304, b"", tag)

    ok(set_item(stack, id=item, name="Oolong"))
    renamed = revalidate(here, tag)
    assert ok(renamed)["name"] == "Oolong"
    wait_until(lambda: revalidate(there, tag).status == 200, "the change to spread", timeout_s=5)

    stack.sale(stock=1, goods=item)
    assert len(ok(revalidate(here, renamed.headers["ETag"]))["events"]) == 1


@pytest.mark.both_mpms
def test_a_crowd_on_a_new_node_or_for_unknown_ids_does_not_reach_mysql(scratch_stack):
    stack = scratch_stack
    item = new_item(stack)
    requests = [stack.node.request("GET", f"/goods/{each}")
                for unknown in range(1, 201) for each in (item, unknown)]
    stack.apache.stop()
    before, started = stack.mysql.statements_served(), now_ms()

    stack.apache.start(wait=False)
    replies = [reply for _, reply in send_together(requests, 32)]

    assert tally(replies) == {"ok": 200, "not_found": 200}
    statements = stack.mysql.statements_served() - before
    assert statements < 100 + IDLE_STATEMENTS_PER_S * ((now_ms() - started) // 1000)


def test_the_catalogue_follows_edits_by_hand_and_outlasts_mysql(scratch_stack):
    stack = scratch_stack
    stack.error_log.expect(MYSQL_OUTAGE)
    stack.apache.restart("SeckillGoodsRefresh 1s")
    item = new_item(stack)

    stack.mysql.query("UPDATE goods SET name = 'Oolong'")
    wait_until(lambda: stack.node.get(f"/goods/{item}")["name"] == "Oolong", "the time-out")
    stack.mysql.kill()
    wait_until(lambda: not stack.node.get("/health")["mysql"], "the outage")

    assert [each["name"] for each in ok(stack.node.get("/goods"))["goods"]] == ["Oolong"]
    assert_reason(stack.node.get("/goods/1"), "not_found")
    assert_reason(set_item(stack, id=item, price=1), "unavailable")


def test_operators_racing_for_the_last_place_do_not_pass_the_limit(scratch_stack):
    stack = scratch_stack
    stack.mysql.query("INSERT INTO goods VALUES " + ",".join(
        f"({each}, 1, 'Tea', 0, '', '', '')" for each in range(11, 1010)))
    login = basic_auth(stack.node.admin_login)
    requests = [stack.node.request("POST", "/admin/goods", headers=login, id=each, name="Last")
                for each in range(1, 5)]

    replies = [reply for _, reply in send_together(requests, 4)]

    assert tally(replies) == {"ok": 1, "conflict": 3}
    assert_reason(set_item(stack, id=5, name="More"), "conflict", "1000")
    ok(set_item(stack, id=11, name="Renamed"))
    assert len(ok(stack.node.get("/goods"))["goods"]) == 1000


def test_an_order_keeps_what_was_bought(stack):
    item, buyers = next(_item_ids), [Buyer() for _ in range(4)]
    ok(stack.node.admin("POST", "/admin/goods", id=item, name="Teapot", image="/teapot.png"))
    sale = stack.sale(stock=4, goods=item, desc="\nGift 礼物\nWhile they last", image="")
    changes = [("/admin/goods", {"id": item, "name": "Lamp", "image": "/lamp.png"}),
               ("/setevent", {"id": sale.id, "goods": 0}),
               ("/setevent", {"id": sale.id, "desc": "Mug"}),
               ("/admin/goods", {"id": item, "name": "Chair"})]
    orders = []
    for buyer, (route, fields) in zip(buyers, changes):
        orders.append(ok(sale.claim(buyer))["order"])
        ok(stack.node.admin("POST", route, **fields))

    bought = [("Teapot", "/teapot.png"), ("Lamp", "/lamp.png"), ("Gift 礼物", None), ("Mug", None)]
    for buyer, order, expected in zip(buyers, orders, bought):
        cookie = buyer.cookie_header()
        views = [ok(stack.node.get(f"/orders/{order}", headers=cookie)),
                 *ok(stack.node.get("/orders", headers=cookie))["orders"],
                 *ok(stack.node.admin("GET", "/admin/orders", order=order))["orders"]]
        assert [(view["title"], view.get("image")) for view in views] == [expected] * 3
    export = stack.node.admin("GET", f"/admin/events/{sale.id}/orders.csv").body.decode("utf-8-sig")
    rows = csv.DictReader(export.splitlines())
    assert [row["title"] for row in rows] == [title for title, _ in bought]
