"""The check against docs/openapi.yaml must fail when it should."""

import json
from http.client import HTTPMessage
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from support.client import JSON, Reply, Request, send
from support.conformance import Mismatch, check_reply, check_webhook

ORDER_ID = "5f0c1e7ab2d94c6388a1f0e4d7b3c925"
WIN = {"coupon": "69221910-C1C2", "order": ORDER_ID, "state": "won"}
ORDER = WIN | {"event": 7, "unit": "sold", "version": 1, "time": 1898596800148}
EVENT = {"id": 7, "effectOn": 1898596800000, "duration": 60000, "state": "open", "reveal": "reply",
         "buyer": "phone", "guard": "none", "desc": "", "image": "", "cid": ""}
RETRY = {"Retry-After": "1"}


def error(reason):
    return {"code": 1, "reason": reason, "msg": "No."}


def without(fields, name):
    return {key: value for key, value in fields.items() if key != name}


def check(call, status, body, headers=None):
    method, route = call.split()
    message = HTTPMessage()
    for name, value in ({"Content-Type": JSON} | (headers or {})).items():
        message[name] = value
    text = body if isinstance(body, str) else json.dumps(body)
    check_reply(Request("", method, f"/api/v1{route}"), Reply(status, message, text.encode(), 0, 0))


@pytest.mark.parametrize("reply", [
    ("GET /seckill?id=7", 200, WIN),
    ("POST /seckill/abc", 409, error("sold_out")),
    ("GET /events", 503, error("unavailable"), RETRY),
    ("GET /health", 503, error("unavailable"), RETRY),
    ("GET /health", 503, error("unavailable") | {"redis": False, "mysql": True}, RETRY),
    ("GET /nothing", 404, error("not_found")),
    ("GET /admin/nothing", 401, error("login_required")),
    ("PUT /seckill", 405, error("bad_method"), {"Allow": "GET, POST"}),
    ("HEAD /event", 200, ""),
    ("GET /seckill", None, ""),
    ("GET /seckill", 502, "<html>", {"Content-Type": "text/html"}),
], ids=lambda reply: f"{reply[0]} {reply[1]}")
def test_a_described_reply_passes(reply):
    check(*reply)


@pytest.mark.parametrize("body, complaint", [
    (without(WIN, "order"), "'order' is a required"),
    (WIN | {"owner": "abc"}, "'owner' was unexpected"),
    (WIN | {"coupon": 69221910}, "not of type 'string'"),
    (WIN | {"state": "lost"}, "'lost' is not one of"),
    (WIN | {"order": ORDER_ID[1:]}, "does not match"),
    (WIN | {"price": 990, "payBy": 1}, "'currency' is a dependency"),
    ("{", "not JSON"),
])
def test_a_wrong_body_fails_even_after_a_right_one(body, complaint):
    check("GET /seckill", 200, WIN)

    for _ in range(2):
        with pytest.raises(Mismatch, match=complaint):
            check("GET /seckill", 200, body)


@pytest.mark.parametrize("reply, complaint", [
    (("GET /seckill", 410, error("sold_out")), "'sold_out' is not one of"),
    (("GET /events", 400, error("forbidden")), "'forbidden' is not one of"),
    (("GET /events", 409, error("sold_out")), "sold_out is not described"),
    (("GET /seckill", 409, error("sold_out") | {"coupon": "A"}), "'coupon' was unexpected"),
    (("POST /logout", 200, {"token": "abc"}), "'token' was unexpected"),
    (("POST /register", 200, {"sent": True, "verify": True, "code": "1"}), "body"),
    (("GET /nothing", 200, {}), "status 200 is not described"),
    (("GET /nothing", 409, error("conflict")), "conflict is not described"),
    (("POST /events", 200, {"time": 1, "events": [EVENT]}), "status 200 is not described"),
    (("GET /seckill", 202, error("queued")), "Retry-After is missing"),
    (("GET /seckill", 202, error("queued"), {"Retry-After": "0"}), "does not match"),
    (("GET /captcha", 200, {}), "application/json is not described"),
    (("GET /seckill", 500, "<html>", {"Content-Type": "text/html"}), "status 500"),
    (("GET /seckill", 503, "<html>", RETRY | {"Content-Type": "text/html"}), "text/html"),
])
def test_an_undescribed_reply_fails(reply, complaint):
    with pytest.raises(Mismatch, match=complaint):
        check(*reply)


def test_one_odd_element_in_a_long_list_fails():
    events = [EVENT | {"id": number} for number in range(1, 500)]
    check("GET /events", 200, {"time": 1, "events": events})
    events[250] |= {"secret": "abc"}

    with pytest.raises(Mismatch, match="'secret' was unexpected"):
        check("GET /events", 200, {"time": 1, "events": events})


def test_one_odd_line_in_an_export_fails():
    def check_export(orders):
        check("GET /admin/events/7/orders.jsonl", 200,
              "".join(json.dumps(order) + "\n" for order in orders),
              {"Content-Type": "application/jsonl", "Content-Disposition": "attachment; filename"})

    check_export([ORDER] * 50)
    with pytest.raises(Mismatch, match="'unit' is a required"):
        check_export([ORDER] * 25 + [without(ORDER, "unit")] + [ORDER] * 25)


def test_a_webhook_is_checked_too():
    headers = {"content-type": JSON, "webhook-id": "msg_1", "webhook-timestamp": "1898596800",
               "webhook-signature": f"v1,{'A' * 43}="}
    news = {"type": "order.won", "timestamp": "2030-03-01T12:00:00.153Z", "data": ORDER}
    check_webhook(headers, json.dumps(news).encode())

    with pytest.raises(Mismatch, match="webhook-signature is missing"):
        check_webhook(without(headers, "webhook-signature"), json.dumps(news).encode())
    with pytest.raises(Mismatch, match="'owner' was unexpected"):
        check_webhook(headers, json.dumps(news | {"data": ORDER | {"owner": "abc"}}).encode())


def test_the_client_checks_what_it_receives():
    class EmptyObject(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", JSON)
            self.end_headers()
            self.wfile.write(b"{}")

    with HTTPServer(("127.0.0.1", 0), EmptyObject) as server:
        Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(Mismatch, match="is a required"):
            send(Request(f"http://127.0.0.1:{server.server_port}", "GET", "/api/v1/health"))
