"""Setting events, and reading them as a buyer and as an operator."""

import json
import re
from datetime import datetime, timezone
from pathlib import Path

import pytest

from support.buyer import Buyer, crowd
from support.client import JSON
from support.contract import assert_reason, ok
from support.recovery import poll_result
from support.sale import HOUR_MS, MINUTE_MS, Sale, now_ms
from support.wait import wait_until

NOON_UTC_MS = 4_071_556_800_000  # 2099-01-08T12:00:00Z


def listed(reply):
    return {event["id"]: event for event in reply["events"]}


def test_setevent_answers_with_the_event_and_all_the_others(stack):
    other, sale = stack.sale(stock=1), Sale(stack)

    reply = sale.set(effectOn=NOON_UTC_MS, duration=HOUR_MS, stock=1)

    assert (reply["id"], reply["effectOn"], reply["duration"]) == (sale.id, NOON_UTC_MS, HOUR_MS)
    assert {other.id, sale.id} <= listed(reply).keys()
    assert reply["time"] == pytest.approx(now_ms(), abs=5000)


def test_what_setevent_is_not_given_stays_as_it_is(stack):
    settings = {"effectOn": NOON_UTC_MS, "duration": HOUR_MS, "batch": 7, "stock": 3,
                "desc": 'Tea "茶" \\ 🍵\n<b>', "image": "/tea.png?a=1&b=2", "cid": "spring"}
    sale = stack.sale(**settings)

    ok(sale.set(node=1, batch=9))

    status = sale.status()
    assert {name: status[name] for name in settings} == settings | {"batch": 9}


def test_the_largest_values_survive_both_stores(stack):
    settings = {"batch": 10_000, "desc": "é" * 2048, "image": "i" * 1024, "cid": "c" * 64}
    sale = Sale(stack, event_id=2**53 - 1)
    body = json.dumps(settings, ensure_ascii=False).encode()

    sale.create(stock=1, headers={"Content-Type": JSON}, body=body)

    status = sale.status(node=1)
    assert {name: status[name] for name in settings} == settings
    assert listed(stack.nodes[1].get("/events"))[2**53 - 1]["desc"] == settings["desc"]
    ok(sale.claim(Buyer()))
    sale.check(sold=1)


@pytest.mark.parametrize("effect_on, duration, duration_ms", [
    (NOON_UTC_MS, 90_000, 90_000),
    (NOON_UTC_MS // 1000, 90, 90_000),
    (NOON_UTC_MS // 1000, "10m", 600_000),
    ("2099-01-08T20:00+08:00", "90s", 90_000),
    ("2099-01-08T12:00:00Z", "2h", 7_200_000),
    ("2099-01-08T07:00-05:00", 90_000, 90_000),
])
def test_times_are_read_in_every_notation(stack, effect_on, duration, duration_ms):
    reply = Sale(stack).set(effectOn=effect_on, duration=duration)

    assert (reply["effectOn"], reply["duration"]) == (NOON_UTC_MS, duration_ms)


def test_a_bare_duration_alone_is_milliseconds(stack):
    sale = stack.sale(effectOn=NOON_UTC_MS // 1000, duration=90)

    assert sale.set(duration=120_000)["duration"] == 120_000


def test_the_servers_time_zone_does_not_move_a_sale(scratch_stack, monkeypatch):
    monkeypatch.setenv("TZ", "XST+7")
    scratch_stack.apache.restart()
    environment = Path(f"/proc/{scratch_stack.node.pid()}/environ").read_bytes()
    assert b"TZ=XST+7" in environment.split(b"\0")

    reply = Sale(scratch_stack).set(effectOn="2027-01-08T20:00+08:00", duration="1h")

    assert reply["effectOn"] == datetime(2027, 1, 8, 12, tzinfo=timezone.utc).timestamp() * 1000


def test_a_time_without_an_offset_is_refused(stack):
    sale = Sale(stack)

    assert_reason(sale.set(effectOn="2027-10-31 02:30", duration="1h"), "bad_request", "offset")
    assert_reason(sale.event(), "no_event")


def test_a_sale_opens_and_ends_by_the_clock(stack):
    sale, winner = stack.sale(stock=5), Buyer()
    start = now_ms() + 700
    ok(sale.set(effectOn=start))

    wait_until(lambda: sale.claim(winner).reason != "not_started", "the start")
    assert now_ms() >= start
    ok(poll_result(sale, winner))
    end = now_ms() + 700  # only now, or a busy machine could miss the whole sale
    ok(sale.set(duration=end - start))
    wait_until(lambda: sale.event().reason == "ended", "the end")
    assert now_ms() >= end - 50  # A node knows Redis's clock to within a round trip.
    wait_until(lambda: now_ms() > end, "the end by Redis's clock")

    assert_reason(sale.claim(Buyer()), "ended")
    sale.check(sold=1)


def test_the_salt_is_hidden_until_three_minutes_before_the_start(stack):
    start = now_ms() + 4 * MINUTE_MS
    sale = stack.sale(stock=1, effectOn=start)

    event = ok(sale.event())

    assert (event["state"], event["saltOn"]) == ("scheduled", start - 3 * MINUTE_MS)
    assert "salt" not in event
    assert "salt" not in listed(stack.node.get("/events"))[sale.id]
    assert_reason(sale.claim(Buyer()), "not_started")


def test_a_worker_that_has_shown_a_countdown_shows_each_change(scratch_stack):
    scratch_stack.error_log.expect("MaxRequestWorkers")
    scratch_stack.apache.restart("StartServers 1", "ThreadsPerChild 1", "MaxRequestWorkers 1",
                                 "SeckillSaltWindow 500ms")
    other = scratch_stack.sale(stock=1)
    sale = scratch_stack.sale(stock=1, effectOn=now_ms() + HOUR_MS)
    assert [ok(each.event())["id"] for each in (other, sale)] == [other.id, sale.id]

    ok(sale.set(effectOn=now_ms() + 1000))
    wait_until(lambda: "salt" in ok(sale.event()), "the salt")
    sale.wait_for_state("open")
    ok(sale.claim(Buyer()))

    sale.wait_for_state("sold_out")


def test_an_event_has_one_salt_on_all_nodes_and_keeps_it(stack):
    sale = stack.sale(stock=1, effectOn=now_ms() + 2 * MINUTE_MS)

    ok(sale.set(stock=2, desc="Changed"))

    assert re.fullmatch(r"[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}", sale.salt)
    assert sale.event(node=0)["salt"] == sale.event(node=1)["salt"] == sale.salt


@pytest.mark.both_mpms
def test_every_node_has_a_change_when_setevent_returns(stack):
    sale = stack.sale(stock=1)

    for hours in (2, 3, 4):
        ok(sale.set(node=hours % 2, duration=hours * HOUR_MS))
        assert [sale.event(node)["duration"] for node in (0, 1)] == [hours * HOUR_MS] * 2


def test_events_lists_a_campaigns_coming_and_running_events_by_id(stack):
    running, coming, over, gone = (Sale(stack) for _ in range(4))
    cid = f"campaign-{running.id}"
    coming.create(stock=1, cid=cid, effectOn=NOON_UTC_MS, desc="Soon", image="/soon.png")
    gone.create(stock=1, cid=cid)
    running.create(stock=1, cid=cid)
    over.create(stock=1, cid=cid).end()
    stack.sale(stock=1, cid="another")
    ok(gone.claim(Buyer()))
    gone.wait_for_state("sold_out")

    events = listed(stack.node.get("/events", cid=cid))

    assert [(event["id"], event["state"]) for event in events.values()] == [
        (running.id, "open"), (coming.id, "scheduled"), (gone.id, "sold_out")]
    assert events[coming.id].items() >= {
        "effectOn": NOON_UTC_MS, "duration": HOUR_MS, "desc": "Soon", "image": "/soon.png"}.items()
    assert_reason(stack.node.get("/events", cid="nobodys"), "no_event")


def test_a_new_installation_has_no_events(scratch_stack):
    assert_reason(scratch_stack.node.get("/events"), "no_event")
    assert scratch_stack.node.admin("GET", "/admin/events")["events"] == []


def test_the_1001st_event_is_refused_by_its_limit(scratch_stack):
    sale = scratch_stack.sale(stock=1)
    [row] = scratch_stack.mysql.query("SELECT * FROM events")
    copies = [tuple((row | {"id": copy_id}).values()) for copy_id in range(1, 1000)]
    scratch_stack.mysql.query("INSERT INTO events VALUES " + ", ".join(["%s"] * 999), *copies)

    refusal = Sale(scratch_stack).set(effectOn=NOON_UTC_MS, duration=HOUR_MS)

    assert_reason(refusal, "conflict", naming="1000")
    ok(sale.set(desc="An existing event can still be changed"))


def test_the_operators_list_has_the_totals_of_ended_events_too(stack):
    sale = stack.sale(stock=5)
    sale.rush(crowd(2))
    sale.end()

    event = listed(stack.nodes[1].admin("GET", "/admin/events"))[sale.id]

    assert event.items() >= {"state": "ended", "batch": 100, "stock": 5, "free": 3, "queued": 0,
                             "sold": 2, "void": 0}.items()
    assert event.items() <= sale.status().items()


def test_replies_are_json_that_no_cache_keeps(stack):
    sale, buyer = stack.sale(stock=1), Buyer()

    for reply in [stack.node.get("/events"), sale.event(), sale.result(buyer), sale.claim(buyer),
                  sale.result(buyer), sale.coupon(buyer), sale.claim(Buyer()), sale.set(),
                  stack.node.get("/health"), stack.node.admin("GET", "/admin/events")]:
        assert reply.headers.get_content_type() == JSON, reply
        assert reply.headers["Cache-Control"] == "no-store", reply
