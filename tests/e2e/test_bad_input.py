"""Bad input gets the contract's error, naming the parameter, and changes nothing."""

from urllib.parse import quote

import pytest

from support.buyer import Buyer
from support.client import FORM, JSON
from support.contract import assert_reason, ok
from support.sale import HOUR_MS, Sale, now_ms

# As they go on the wire, so some are not even valid percent-encoding or UTF-8.
BAD_IDS = ["", "0", "-1", "abc", "1.5", "1e3", "0x10", "1%20", str(2**53), "9" * 40, "%zz", "1%00"]
BAD_PHONES = ["", "abc", "1990000000", "199000000012", "12900000001", "%2B", "%2B0123456789",
              "%2B" + "1" * 16, "1" * 5000, "19900000001%00", "19900000001x", "199%zz", "%ff%fe",
              quote("19900000001' OR '1'='1")]
BAD_SETTINGS = {
    "effectOn": ["", "soon", "-5", "9" * 30, "2099-02-30T12:00Z", "2099-01-08", "2099-01-08T12:00"],
    "duration": ["", "0", "-1", "long", "10x", "9" * 30, "9" * 17 + "h"],
    "batch": ["", "0", "-1", "10001", "many"],
    "stock": ["", "-1", "2000001", "1.5", "1e3", "ten", "9" * 30],
    "desc": ["d" * 4097, "%ff", "a%00b", "%zz"],
    "image": ["i" * 1025, "%c0%af"],
    "cid": ["c" * 65, "%ed%a0%80"],
}
BAD_JSON = [b"{", b"[]", b"7", b'"id"', b'{"id": 1} trailing', b'{"id": 1}\0', b"\xff\xfe",
            b"[" * 5000]


@pytest.fixture
def sale(stack):
    """An open sale, which must be exactly as it was when the test ends."""
    def snapshot():
        return (stack.mysql.query("SELECT * FROM events"),
                stack.redis.client.lrange("events", 0, -1), sale.ledger(), sale.totals())

    sale = stack.sale(stock=2)
    before = snapshot()
    yield sale
    assert snapshot() == before


def claim_params(sale, **changes):
    return {"id": sale.id, "phone": Buyer().phone, "salt": sale.salt, **changes}


@pytest.mark.parametrize("route", ["/event", "/seckill", "/result", "/coupon", "/setevent"])
def test_a_bad_id_is_named(stack, sale, route):
    others = {} if route == "/setevent" else claim_params(sale, id=None)

    for bad_id in BAD_IDS + [f"{sale.id}&id={sale.id + 1}"]:
        assert_reason(stack.node.admin("GET", f"{route}?id={bad_id}", **others),
                      "bad_request", naming="id")


@pytest.mark.parametrize("route", ["/seckill", "/result", "/coupon"])
def test_a_bad_phone_is_named(stack, sale, route):
    for bad_phone in BAD_PHONES + ["19900000001&phone=19900000002"]:
        reply = stack.node.get(f"{route}?phone={bad_phone}", **claim_params(sale, phone=None))
        assert_reason(reply, "bad_request", naming="phone")


def test_a_missing_parameter_is_named(stack, sale):
    required = {"/event": ["id"], "/seckill": ["id", "phone", "salt"], "/result": ["id", "phone"],
                "/coupon": ["phone"]}

    for route, names in required.items():
        for name in names:
            assert_reason(stack.node.get(route, **claim_params(sale, **{name: None})),
                          "bad_request", naming=name)
    assert_reason(stack.node.admin("POST", "/setevent", stock=5), "bad_request", naming="id")


def test_a_wrong_salt_is_refused(sale):
    for salt in ["wrong", sale.salt[:-1], sale.salt + "0", "0" * 36]:
        assert_reason(sale.claim(Buyer(), salt=salt), "bad_salt", naming="salt")


def test_outside_the_sale_the_time_is_the_reason_whatever_the_salt(stack):
    coming, over = stack.sale(stock=1, effectOn=now_ms() + HOUR_MS), stack.sale(stock=1)
    over.end()

    for salt in (None, "wrong"):
        assert_reason(coming.claim(Buyer(), salt=salt), "not_started")
        assert_reason(over.claim(Buyer(), salt=salt), "ended")


def test_an_unknown_event_is_no_event(stack, sale):
    unknown = Sale(stack)

    for reply in [unknown.event(), unknown.claim(Buyer(), salt=sale.salt), unknown.result(Buyer()),
                  stack.node.admin("GET", f"/admin/events/{unknown.id}")]:
        assert_reason(reply, "no_event")


@pytest.mark.parametrize("name", BAD_SETTINGS)
def test_a_bad_setting_is_named_and_the_good_ones_beside_it_are_not_applied(stack, sale, name):
    good = {"stock": 9, "desc": "Changed"} | {name: None}

    for value in BAD_SETTINGS[name] + [f"1&{name}=2"]:
        reply = stack.node.admin("POST", f"/setevent?{name}={value}", id=sale.id, **good)
        assert_reason(reply, "bad_request", naming=name)


def test_a_new_event_needs_its_times(stack, sale):
    assert_reason(Sale(stack).set(stock=1, duration="1h"), "bad_request", naming="effectOn")
    assert_reason(Sale(stack).set(stock=1, effectOn=now_ms()), "bad_request", naming="duration")


def test_admin_routes_refuse_a_misspelt_parameter_but_not_the_cache_buster(stack, sale):
    assert_reason(sale.set(stock=9, efectOn=now_ms()), "bad_request", naming="efectOn")
    assert_reason(stack.node.admin("GET", "/admin/events", limit=1), "bad_request", naming="limit")
    ok(stack.node.admin("GET", "/admin/events", _=now_ms()))


def test_an_error_stays_valid_json_whatever_it_quotes(stack, sale):
    for name in ["%ff", "%22%5C%0A", quote("茶" * 500)]:
        assert_reason(stack.node.admin("POST", f"/setevent?{name}=1", id=sale.id), "bad_request")


def test_bad_json_is_refused(sale):
    for body in BAD_JSON:
        request = {"headers": {"Content-Type": JSON}, "body": body}
        assert_reason(sale.claim(Buyer(), method="POST", **request), "bad_request", naming="JSON")
        assert_reason(sale.set(stock=9, **request), "bad_request", naming="JSON")


def test_a_json_value_that_is_no_scalar_is_named(sale):
    for body in [b'{"phone": ["19900000001"]}', b'{"phone": {}}', b'{"phone": null}']:
        reply = sale.claim(Buyer(), method="POST", headers={"Content-Type": JSON}, body=body,
                           phone=None)
        assert_reason(reply, "bad_request", naming="phone")


def test_a_parameter_in_both_query_and_body_is_repeated(sale):
    reply = sale.set(stock=5, headers={"Content-Type": FORM}, body=b"stock=9")

    assert_reason(reply, "bad_request", naming="stock")


def test_a_body_of_another_type_is_refused(sale):
    reply = sale.set(headers={"Content-Type": "text/xml"}, body=b"<stock>9</stock>")

    assert_reason(reply, "bad_request", naming="Content-Type")


@pytest.mark.parametrize("chunked", [False, True], ids=["with-length", "chunked"])
def test_a_body_may_be_16_kib_and_no_more(sale, chunked):
    def post(size):
        body = b"padding=".ljust(size, b"x")
        return sale.claim(Buyer(), method="POST", headers={"Content-Type": FORM},
                          body=[body] if chunked else body, salt="wrong")

    assert_reason(post(16 * 1024), "bad_salt")
    assert_reason(post(16 * 1024 + 1), "too_large", naming="16")


def test_a_wrong_method_is_refused_with_the_right_ones(stack, sale):
    for method, route in [("PUT", "/seckill"), ("DELETE", "/seckill"), ("OPTIONS", "/seckill"),
                          ("PATCH", "/setevent"), ("POST", "/events"), ("POST", "/result"),
                          ("DELETE", f"/admin/events/{sale.id}")]:
        reply = stack.node.admin(method, route, **claim_params(sale))
        assert_reason(reply, "bad_method")
        assert "GET" in reply.headers["Allow"]


def test_an_unknown_route_is_not_found(stack, sale):
    for route in ["/", "/nothing", "/Seckill", "/seckillx", "/event/1", "/admin", "/admin/nothing",
                  f"/admin/events/{sale.id}/nothing"]:
        assert_reason(stack.node.admin("GET", route, **claim_params(sale)), "not_found")
